import { code } from "../../../base/text.ts";
import { lspServersOf, pluginLspMaps, unreadLspFiles } from "../../../model/lsp/servers.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import type { Entry } from "../../../source/entry.ts";
import type { Rule } from "../../rule.ts";
import { json, plugin } from "../_examples.ts";

/** A file that is never read or, with `plugin`, the first of a plugin's files that are. */
interface Subject {
  readonly file: Entry;
  readonly plugin?: Plugin;
}

const SERVERS = json({ go: { command: "gopls", extensionToLanguage: { ".go": "go" } } });

export const lspServerUnused: Rule<Subject> = {
  id: "lsp-server-unused",
  title: "Language server is never used",
  severity: "warning",
  summary: "A language server in a file that Claude Code does not read, or whose file extensions another one handles.",
  why: "Language servers come only from plugins: from `.lsp.json` in the plugin's folder, or from `lspServers`. " +
    "Each file extension goes to the first server that names it.",
  bad: plugin({ "lsp.json": SERVERS }),
  good: plugin({ ".lsp.json": SERVERS }),
  subjects: ({ plugins, configFolders }) => [
    ...unreadLspFiles(plugins, configFolders).map((file) => ({ file })),
    ...plugins.flatMap((plugin) => pluginLspMaps(plugin).slice(0, 1).map(({ file }) => ({ file, plugin }))),
  ],
  *check({ file, plugin }, release) {
    if (!plugin) {
      const help = "move it to `.lsp.json` in a plugin's folder";
      return yield { file, message: "Claude Code does not read language servers from this file", help };
    }
    for (const { kind, file, extent, server, reason } of lspServersOf([plugin], release).notLoaded) {
      if (kind !== "shadowed") continue;
      const message = `The language server ${code(server!.name)} is never used: ${reason}`;
      yield { file, extent, message, help: "keep one server for each name and file extension" };
    }
  },
};
