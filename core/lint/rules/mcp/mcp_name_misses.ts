import { replace, unsafeFix } from "../../../base/edit.ts";
import type { Extent } from "../../../base/position.ts";
import { code } from "../../../base/text.ts";
import { writtenGroups } from "../../../model/hooks/hooks.ts";
import { writtenRules } from "../../../model/permissions/written_rules.ts";
import { serverMentions } from "../../../model/mcp/tool_names.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { fieldSpan } from "../../../model/written_fields.ts";
import { containing } from "../../../model/parsed.ts";
import type { Entry } from "../../../source/entry.ts";
import { pluginServersScoped } from "../../../tables/gates/mcp.ts";
import { agentSubjects } from "../../../workspace/agents.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { agent, json, plugin } from "../_examples.ts";
import { suggestServer } from "./_mcp.ts";

/** A stretch of a file that names tools. */
interface Place {
  readonly file: Entry;
  readonly plugin?: Plugin;
  readonly extent: Extent;
  /** What a name that matches no tool fails to do there. */
  readonly verb: "grants" | "removes" | "approves" | "restricts" | "fires for";
}

const withTool = (tool: string): Record<string, string> =>
  plugin({
    ".mcp.json": json({ mcpServers: { db: { command: "db-server" } } }),
    "agents/a.md": agent("analyst", `tools: Read, ${tool}`),
  });

export const mcpNameMisses: Rule<Place> = {
  id: "mcp-name-misses",
  title: "MCP tool name matches no tool",
  severity: "error",
  summary: "An `mcp__` name that matches none of the tools of a plugin's MCP server.",
  why: "A plugin's server `db` gives tools named `mcp__plugin_PLUGIN_db__TOOL`. `mcp__db__TOOL` matches none of them " +
    "in an agent's lists, in `allowed-tools`, in a permission rule or in a hook's matcher. Outside the plugin this " +
    "is a warning, since a person may have a server of that name.",
  bad: withTool("mcp__db__query"),
  good: withTool("mcp__plugin_kit_db__query"),
  subjects: places,
  *check({ file, plugin, extent: { start, end }, verb }, release, workspace) {
    const text = file.text!.slice(start, end);
    const mentions = serverMentions(text).filter(({ index }) => !/(?:^|\s)#[^\n]*$/.test(text.slice(0, index)));
    for (const server of new Set(mentions.map(({ server }) => server))) {
      const suggestion = suggestServer(server, plugin, workspace);
      if (!suggestion || !release.read(pluginServersScoped)) continue;
      // Both spellings side by side serve people with the plugin's server and people with their own.
      const isBare = !server.startsWith("plugin_");
      if (isBare && (file.name.endsWith(".json") ? file.text! : text).includes("mcp__plugin_")) {
        if (file.text!.includes(suggestion.meant) || /mcp__plugin_[\w-]*[.*]/.test(text)) continue;
      }
      const extents = mentions.filter((mention) => mention.server === server)
        .map(({ index }) => ({ start: start + index, end: start + index + server.length }));
      yield {
        file,
        extent: extents[0],
        message: `${code(`mcp__${server}`)} ${verb} no tool of the ${
          suggestion.meant.startsWith("plugin_") ? "plugin" : "project"
        }'s MCP server`,
        help: `write the server as ${code(suggestion.meant)}${
          suggestion.own ? "" : ", unless another server is meant"
        }`,
        severity: suggestion.own && verb !== "approves" ? "error" : "warning",
        fix: suggestion.own ? unsafeFix(...extents.map((extent) => replace(extent, suggestion.meant))) : undefined,
      };
    }
  },
};

const hasMcpName = containing("mcp__");

function places(workspace: Workspace): Place[] {
  const namesMcp = ({ file }: { file: Entry }): boolean => hasMcpName(file);
  const field = (file: Entry, plugin: Plugin | undefined, key: string, verb: Place["verb"]): Place[] => {
    const extent = fieldSpan(file, key);
    return extent ? [{ file, plugin, extent, verb }] : [];
  };
  return [
    // An agent outside a plugin can bring servers of its own.
    ...agentSubjects(workspace).filter(namesMcp).filter(({ file, tree }) =>
      tree.plugin || !fieldSpan(file, "mcpServers")
    )
      .flatMap(({ file, tree: { plugin } }) => [
        ...field(file, plugin, "tools", "grants"),
        ...field(file, plugin, "disallowedTools", "removes"),
      ]),
    ...workspace.skillFiles.filter(namesMcp).flatMap(({ file, plugin }) =>
      field(file, plugin, "allowed-tools", "approves")
    ),
    ...workspace.settingsFiles.filter(namesMcp).flatMap(({ file, json }) =>
      writtenRules(json).filter(({ tool }) => tool.startsWith("mcp__"))
        .map(({ list, extent }): Place => ({
          file,
          extent: extent(),
          verb: list === "allow" ? "approves" : "restricts",
        }))
    ),
    ...workspace.hookFiles.filter(namesMcp).flatMap(({ file, json, plugin, inlineAt }) =>
      writtenGroups({ json, inlineAt }).filter(({ matcher }) => matcher?.includes("mcp__"))
        .map(({ path }): Place => ({ file, plugin, extent: json.valueExtent([...path, "matcher"]), verb: "fires for" }))
    ),
  ];
}
