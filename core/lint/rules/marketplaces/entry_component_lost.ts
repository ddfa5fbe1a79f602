import { code, listed } from "../../../base/text.ts";
import { entriesOf, valueAt } from "../../../base/values.ts";
import { pluginHookFiles, writtenGroups } from "../../../model/hooks/hooks.ts";
import { pluginMcpMaps } from "../../../model/mcp/servers.ts";
import { entryReplacesHooks, whyEntryKeyIgnored } from "../../../model/plugins/entry_components.ts";
import { ownFlaws } from "../../../model/plugins/load.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { serversIn } from "../../../model/servers/written.ts";
import type { Problem, Rule } from "../../rule.ts";
import { json } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "../plugins/_plugins.ts";
import { marketplaceExample } from "./_marketplaces.ts";

const SERVERS = { mcpServers: { db: { command: "db-server" } } };

export const entryComponentLost: Rule<PluginSubject> = {
  id: "entry-component-lost",
  title: "Marketplace entry loses hooks or MCP servers",
  severity: "error",
  summary: "Hooks or MCP servers in a marketplace entry that are not read, or that replace the plugin's own hooks.",
  why: "An entry's agents, commands and skills add to the plugin's, but these two differ. `mcpServers` is read only " +
    "when the plugin has no `plugin.json`. `hooks` is read only as an object, and then replaces the plugin's own: " +
    "those on the same events if there is a `plugin.json`, else all of `hooks/hooks.json`.",
  bad: marketplaceExample({ plugins: [{ name: "kit", source: "./kit", ...SERVERS }] }),
  good: { ...marketplaceExample(), "kit/.mcp.json": json(SERVERS) },
  subjects: (workspace) => pluginSubjects(workspace).filter(({ plugin }) => plugin.entry),
  *check({ plugin }, release) {
    const { file, json, path, value } = plugin.entry!;
    if (!valueAt(value, "hooks") && !valueAt(value, "mcpServers") || ownFlaws(plugin, release).length > 0) return;
    const at = (key: string): Pick<Problem, "file" | "extent"> => ({ file, extent: json.keyExtent([...path, key]) });

    const serversIgnored = whyEntryKeyIgnored(plugin, "mcpServers");
    if (serversIgnored && !hasServersAnyway(plugin)) {
      const help = "move them to the plugin's .mcp.json";
      yield { ...at("mcpServers"), message: `These MCP servers never start: ${serversIgnored}`, help };
    }

    const ownFiles = pluginHookFiles(plugin).filter((hookFile) => hookFile.file !== file);
    const help = "keep all of the plugin's hooks in its hooks/hooks.json, and remove `hooks` from the entry";
    const hooksIgnored = whyEntryKeyIgnored(plugin, "hooks");
    if (hooksIgnored && !namesOnly(plugin, "hooks", ownFiles.map((each) => each.file.path))) {
      yield { ...at("hooks"), message: `These hooks never run: ${hooksIgnored}`, help };
    }
    const lost = ownFiles.flatMap((hookFile) =>
      writtenGroups(hookFile).filter(({ event, path }) => {
        // A group that the entry repeats still runs.
        const repeated = JSON.stringify(valueAt(value, "hooks", event) ?? []);
        return entryReplacesHooks(plugin, event, release) &&
          !repeated.includes(JSON.stringify(valueAt(hookFile.json.value, ...path)));
      })
    );
    if (lost.length === 0) return;
    const events = listed([...new Set(lost.map(({ event }) => code(event)))]);
    const message = `The plugin's own hooks on ${events} never run: \`hooks\` in its marketplace entry replaces them`;
    yield { ...at("hooks"), message, help };
  },
};

function hasServersAnyway(plugin: Plugin): boolean {
  const own = pluginMcpMaps(plugin).flatMap(serversIn);
  const written = valueAt(plugin.entry!.value, "mcpServers");
  if (typeof written === "string" || Array.isArray(written)) {
    return namesOnly(plugin, "mcpServers", own.map(({ file }) => file.path));
  }
  return entriesOf(written).every(([name]) => own.some((server) => server.name === name));
}

/** Whether all that an entry has under a key is paths of these files. */
function namesOnly({ folder, entry }: Plugin, key: string, paths: readonly string[]): boolean {
  return [valueAt(entry!.value, key)].flat()
    .every((item) => typeof item === "string" && paths.includes(folder.at(item).path));
}
