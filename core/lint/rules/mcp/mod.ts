import type { Rule } from "../../rule.ts";
import { mcpNameMisses } from "./mcp_name_misses.ts";
import { mcpServerNotGranted } from "./mcp_server_not_granted.ts";

/** The rules about MCP servers. */
export const MCP_RULES: readonly Rule[] = [
  mcpNameMisses,
  mcpServerNotGranted,
];
