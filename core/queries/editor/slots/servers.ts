import { LSP_KEYS, LSP_TYPES, startFlaws } from "../../../model/lsp/config.ts";
import { keysOf, TRANSPORTS } from "../../../model/mcp/config.ts";
import { alwaysLoadChecked } from "../../../tables/gates/mcp.ts";
import { SERVER_MEANINGS } from "../meanings/plugins.ts";
import { OWN_SERVERS } from "../names/servers.ts";
import { commandLine } from "../prose.ts";
import { either, objectOf, oneOf, since, type Slot, SWITCH } from "../terms.ts";

const COMMAND: Slot = { read: commandLine };

const VALUES: Readonly<Record<string, Slot>> = {
  type: oneOf(TRANSPORTS, "A transport of MCP.", () => ({ page: "mcp" })),
  command: COMMAND,
  args: COMMAND,
  headersHelper: COMMAND,
  alwaysLoad: SWITCH,
};

/** One MCP server, whose keys depend on its `type`. */
export function mcpServer(valueOf: (key: string) => string | undefined): Slot {
  const type = valueOf("type");
  const isUndecided = type === undefined && valueOf("command") === undefined;
  const keys = (isUndecided ? TRANSPORTS : [type]).flatMap((type) => keysOf({ type }));
  return objectOf(keys, "mcp", SERVER_MEANINGS, (key) => ({
    slot: VALUES[key],
    has: since(key === "alwaysLoad" ? alwaysLoadChecked : undefined),
  }));
}

/** MCP servers by name. */
export const MCP_SERVERS: Slot = { keys: OWN_SERVERS, member: mcpServer };

/** A project's `.mcp.json`. */
export const MCP_FILE: Slot = objectOf(["mcpServers"], "mcp", SERVER_MEANINGS, () => ({ slot: MCP_SERVERS }));

/** A plugin's file of MCP servers, which may leave out `mcpServers`. */
export const PLUGIN_MCP_FILE: Slot = { keys: either(MCP_FILE.keys!, OWN_SERVERS), member: mcpServer };

/** Language servers by name. */
export const LSP_SERVERS: Slot = {
  member: objectOf(LSP_KEYS, "plugins-reference", SERVER_MEANINGS, (key) => ({
    slot: LSP_TYPES[key] === "a boolean" ? SWITCH : VALUES[key],
    has: (release) => startFlaws({ [key]: true }, release).length === 0,
  })),
};
