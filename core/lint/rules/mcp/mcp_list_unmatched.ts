import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { itemsOf, textAt, valueAt } from "../../../base/values.ts";
import { isListed } from "../../../model/mcp/policy.ts";
import { projectMcpMaps } from "../../../model/mcp/servers.ts";
import { serverId, serversIn } from "../../../model/servers/written.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { mcpServersOf } from "../../../workspace/servers.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Problem, Rule } from "../../rule.ts";
import { json, SETTINGS } from "../_examples.ts";
import { withServer } from "./_servers.ts";

const disabling = (name: string): Record<string, string> => ({
  ...withServer({ command: "notes-server" }),
  [SETTINGS]: json({ disabledMcpjsonServers: [name] }),
});

export const mcpListUnmatched: Rule<SettingsFile> = {
  id: "mcp-list-unmatched",
  title: "Listed MCP server matches none",
  severity: "warning",
  summary: "A name in a list of approved, rejected, allowed or denied MCP servers that does not do what was meant.",
  why: "Names match exactly, with no wildcards. `enabledMcpjsonServers` and `disabledMcpjsonServers` cover only " +
    "servers in a project's `.mcp.json`, and the second wins. In `deniedMcpServers`, a plugin's server is " +
    "`plugin:PLUGIN:SERVER`. A name that resembles no server here is not reported: people have servers of their own.",
  bad: disabling("note"),
  good: disabling("notes"),
  subjects: ({ settingsFiles }) => settingsFiles.filter(({ file }) => /Mcp(json)?Servers"/.test(file.text!)),
  *check(settings, _release, workspace) {
    yield* approvals(settings, workspace);
    yield* policies(settings, workspace);
  },
};

function* approvals(settings: SettingsFile, workspace: Workspace): Generator<Problem> {
  const { file, json, project } = settings;
  const names = [...project?.upwards() ?? []].flatMap(projectMcpMaps).flatMap(serversIn).map(({ name }) => name);
  for (const [key, verb] of [["enabledMcpjsonServers", "approves"], ["disabledMcpjsonServers", "rejects"]]) {
    for (const [index, name] of itemsOf(valueAt(json.value, key)).entries()) {
      if (typeof name !== "string") continue;
      const extent = json.valueExtent([key, index]);
      const place = { file, extent, message: `${code(name)} ${verb} no server` };
      if (verb === "approves" && isListed([settings], "disabledMcpjsonServers", name)) {
        const message = `${place.message}: it is also in \`disabledMcpjsonServers\`, which wins`;
        yield { ...place, message, help: "remove it from one of the lists" };
      }
      if (names.includes(name)) continue;
      const inPlugin = mcpServersOf(workspace).find((server) =>
        server.plugin && [server.name, serverId(server)].includes(name)
      );
      const meant = nearest(name, names.filter((each) => !isListed([settings], key, each)));
      if (name.includes("*")) {
        const help = verb === "approves" ? "name each server, or set `enableAllProjectMcpServers`" : "name each server";
        yield { ...place, message: `${place.message}: this list has no wildcards`, help };
      } else if (inPlugin && verb === "rejects") {
        const help = `add \`{ "serverName": "${serverId(inPlugin)}" }\` to \`deniedMcpServers\``;
        yield { ...place, message: `${place.message}: this list does not cover a plugin's servers`, help };
      } else if (meant !== undefined) {
        const fix = unsafeFix(replace(extent, JSON.stringify(meant)));
        yield { ...place, message: `${place.message} in .mcp.json`, help: `did you mean ${code(meant)}?`, fix };
      }
    }
  }
}

function* policies({ file, json }: SettingsFile, workspace: Workspace): Generator<Problem> {
  for (const [key, verb] of [["allowedMcpServers", "allows"], ["deniedMcpServers", "blocks"]]) {
    const names = itemsOf(valueAt(json.value, key)).map((entry) => textAt(entry, "serverName"));
    for (const [index, name] of names.entries()) {
      if (name === undefined) continue;
      const place = { file, extent: json.valueExtent([key, index, "serverName"]) };
      const namesakes = mcpServersOf(workspace).filter((server) => server.name === name);
      if (name.includes("*") && verb === "blocks") {
        const message = `${code(name)} blocks no server: \`serverName\` has no wildcards`;
        yield { ...place, message, help: "name each server, or match addresses with `serverUrl`" };
      } else if (namesakes.length > 0 && namesakes.every(({ plugin }) => plugin)) {
        const id = serverId(namesakes[0]);
        if (names.includes(id)) continue;
        yield {
          ...place,
          message: `${code(name)} ${verb} no server of a plugin: this one is named ${code(id)}`,
          help: verb === "blocks" ? `write ${code(id)}` : "match it with `serverCommand` or `serverUrl`",
        };
      }
    }
  }
}
