import { extensionsOf } from "../../model/lsp/config.ts";
import { loadLspMap } from "../../model/lsp/servers.ts";
import { endpointOf } from "../../model/mcp/config.ts";
import { loadMcpMap } from "../../model/mcp/servers.ts";
import { loadStyles } from "../../model/output_styles/styles.ts";
import type { LoadedServers } from "../../model/servers/not_loaded.ts";
import { type ServerMap, serversIn } from "../../model/servers/written.ts";
import type { Release } from "../../tables/releases/release.ts";
import { styleSetsIn } from "../../workspace/output_styles.ts";
import { lspMapsIn, mcpMapsIn } from "../../workspace/servers.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

/** A row for each MCP server, language server and output style. */
export function serverAndStyleRows(workspace: Workspace): Subject[] {
  return [
    ...mcpMapsIn(workspace).flatMap((map) => serverRows("mcp", map, loadMcpMap)),
    ...lspMapsIn(workspace).flatMap((map) => serverRows("lsp", map, loadLspMap)),
    ...styleSetsIn(workspace).flatMap(({ files }) =>
      files.map(({ file, plugin }): Subject => ({
        kind: "style",
        name: file.name.slice(0, -".md".length),
        file,
        plugin,
        at(release) {
          const { loaded, notLoaded } = loadStyles(files, release);
          const style = loaded.find((each) => each.file === file);
          if (style) return { active: true, status: "loads", facts: { id: style.id } };
          return inactive(`skipped: ${notLoaded.find((each) => each.file === file)!.reason}`);
        },
      }))
    ),
  ];
}

function serverRows(
  kind: "mcp" | "lsp",
  map: ServerMap,
  load: (map: ServerMap, release: Release) => LoadedServers,
): Subject[] {
  return serversIn(map).filter(({ config }) => typeof config === "object").map((
    { name, file, json, path, plugin, config },
  ) => ({
    kind,
    name,
    file,
    extent: { start: json.keyExtent(path).start, end: json.valueExtent(path).end },
    plugin,
    at(release) {
      const { loaded, notLoaded } = load(map, release);
      if (loaded.some((server) => server.name === name)) {
        // A URL's query is left out, since a credential there may have any name.
        const runs = endpointOf(config).map((part) => part.replace(/^(\w+:\/\/[^?]*)\?.*/s, "$1")).join(" ");
        return {
          active: true,
          status: "loads",
          facts: { runs, ...kind === "lsp" && { extensions: extensionsOf(config) } },
        };
      }
      const own = notLoaded.find(({ server, kind }) => server?.name === name && kind === "invalid");
      return own ? inactive(`skipped: ${own.reason}`) : lostWith("file");
    },
  }));
}
