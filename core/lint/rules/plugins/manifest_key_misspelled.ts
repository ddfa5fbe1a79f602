import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { entriesOf, valueAt } from "../../../base/values.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import { COMPONENT_KEYS } from "../../../model/plugins/manifest_edit.ts";
import type { Entry } from "../../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../../syntax/json.ts";
import { unknownManifestKeysTolerated } from "../../../tables/gates/manifest.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";

/** A plugin.json, or one entry of a marketplace. */
interface Manifest {
  readonly file: Entry;
  readonly json: JsonDocument;
  readonly path: JsonPath;
}

/** The same for spellings that differ in case, separators or number. */
const stemOf = (key: string): string => key.toLowerCase().replace(/[-_]/g, "").replace(/(ies|y|s)$/, "");

const MEANT: ReadonlyMap<string, string> = new Map([
  ...[...COMPONENT_KEYS, "userConfig", "dependencies", "defaultEnabled"].map((key) => [stemOf(key), key] as const),
  ["mcp", "mcpServers"],
  ["lsp", "lspServers"],
  ["subagent", "agents"],
  ["slashcommand", "commands"],
]);

const withServersUnder = (key: string): Record<string, string> => ({
  [MANIFEST]: json({ name: "kit", [key]: { db: { command: "db-server" } } }),
});

export const manifestKeyMisspelled: Rule<Manifest> = {
  id: "manifest-key-misspelled",
  title: "Misspelled key in plugin.json",
  severity: "warning",
  summary: "A key of `plugin.json` or of a marketplace entry that is another spelling of one that loads something.",
  why: "Claude Code ignores a key that it does not know, so the plugin loads without what the key names.",
  bad: withServersUnder("mcp_servers"),
  good: withServersUnder("mcpServers"),
  subjects: ({ plugins, marketplaces }) => [
    ...plugins.map(({ folder }) => readManifest(folder)).flatMap(({ file, json }) =>
      json ? { file, json, path: [] } : []
    ),
    ...marketplaces.flatMap(({ entries }) => entries),
  ],
  *check({ file, json, path }, release) {
    for (const [key] of entriesOf(valueAt(json.value, ...path))) {
      const meant = MEANT.get(stemOf(key));
      if (!meant || valueAt(json.value, ...path, meant) !== undefined) continue;
      // Earlier releases refuse the whole file, which is reported as such.
      if (!release.read(unknownManifestKeysTolerated)) continue;
      const extent = json.keyExtent([...path, key]);
      yield {
        file,
        extent,
        message: `${code(key)} has no effect: Claude Code ignores a key that it does not know`,
        help: `write ${code(meant)}`,
        fix: unsafeFix(replace(extent, JSON.stringify(meant))),
      };
    }
  },
};
