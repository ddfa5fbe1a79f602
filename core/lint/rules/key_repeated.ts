import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { jsonOf } from "../../model/parsed.ts";
import { readManifest } from "../../model/plugins/manifest.ts";
import type { Entry } from "../../source/entry.ts";
import { replacedMembers } from "../../syntax/json_repeats.ts";
import { lspMapsIn, mcpMapsIn } from "../../workspace/servers.ts";
import type { Rule } from "../rule.ts";
import { SETTINGS } from "./_examples.ts";

/** A JSON file that Claude Code reads. */
interface JsonFile {
  readonly file: Entry;
  /** Whether a lost value, given by its keys joined with `/`, was a restriction or a component. */
  readonly grave: RegExp;
}

// A hook's timeout or a server's environment is a detail. Without its command or URL, the component itself is gone.
const HOOK = String.raw`hooks(?:/[^/]+)?(?:/\d+/hooks)?$|hooks/.*/(?:matcher|command|prompt|url)$`;
const SERVER = String.raw`[^/]+/(?:command|args|url)$`;
const COMPONENT = String
  .raw`(?:agents|commands|skills|outputStyles|monitors|mcpServers|lspServers)$|commands/|(?:mcp|lsp)Servers/${SERVER}|${HOOK}`;

const IN_SETTINGS = new RegExp(
  String.raw`^(?:permissions/(?:deny|ask|disable)|sandbox/(?:enabled$|.*den[iy])|enabledPlugins/|agent$|` +
    String.raw`allowManaged|denied|disabled|blocked|strict|allowedMcpServers|availableModels|${HOOK})`,
);
const IN_PLUGIN = new RegExp(`^(?:${COMPONENT})`);
const IN_MARKETPLACE = new RegExp(String.raw`^plugins(?:$|/\d+/(?:name$|source|${COMPONENT}))`);
const IN_SERVERS = new RegExp(`(?:^|/)${SERVER}`);

const replacedIn = once((file: Entry) => {
  const json = jsonOf(file);
  // People write comments as keys, and repeat those on purpose.
  return json ? replacedMembers(json).filter(({ path }) => !/^[_$#/]/.test(String(path.at(-1)))) : [];
});

export const keyRepeated: Rule<JsonFile> = {
  id: "key-repeated",
  title: "JSON key written twice",
  severity: "error",
  summary: "A key that appears twice in one object of a JSON file, so that its earlier value is lost.",
  why: "The last value replaces the earlier one, with no merging. Pasting a second `permissions`, `hooks` or " +
    "`mcpServers` block therefore loses the first. It is an error when a restriction or a component is lost, and " +
    "otherwise a warning.",
  bad: { [SETTINGS]: '{\n  "permissions": { "deny": ["WebFetch"] },\n  "permissions": { "allow": ["Read"] }\n}\n' },
  good: { [SETTINGS]: '{\n  "permissions": { "deny": ["WebFetch"], "allow": ["Read"] }\n}\n' },
  subjects(workspace) {
    const { settingsFiles, plugins, marketplaces, hookFiles } = workspace;
    // Hooks and servers may be written inside a later file of this list, which then decides.
    const kinds: [readonly { readonly file: Entry }[], RegExp][] = [
      [[...mcpMapsIn(workspace), ...lspMapsIn(workspace)], IN_SERVERS],
      [[...hookFiles, ...plugins.map(({ folder }) => readManifest(folder))], IN_PLUGIN],
      [marketplaces, IN_MARKETPLACE],
      [[...settingsFiles, ...plugins.map(({ folder }) => ({ file: folder.at("settings.json") }))], IN_SETTINGS],
    ];
    const files = new Map(kinds.flatMap(([found, grave]) => found.map(({ file }) => [file, { file, grave }])));
    return [...files.values()].filter(({ file }) => replacedIn(file).length > 0);
  },
  check: ({ file, grave }) =>
    replacedIn(file).map(({ path, extent, lost }) => {
      const worst = lost.find((keys) => grave.test(keys.join("/")));
      const inner = worst && worst.length > path.length
        ? `, so ${code(worst.slice(0, path.length + 1).join("."))} is lost`
        : "";
      return {
        file,
        extent,
        severity: worst ? "error" : "warning",
        message: `This ${code(path.join("."))} has no effect: a later one replaces it${inner}`,
        help: "merge the two into one",
      };
    }),
};
