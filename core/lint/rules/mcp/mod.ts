import type { Rule } from "../../rule.ts";
import { agentMcpServerSkipped } from "./agent_mcp_server_skipped.ts";
import { mcpCredentialCommitted } from "./mcp_credential_committed.ts";
import { mcpFileUnread } from "./mcp_file_unread.ts";
import { mcpKeyIgnored } from "./mcp_key_ignored.ts";
import { mcpListUnmatched } from "./mcp_list_unmatched.ts";
import { mcpNameMisses } from "./mcp_name_misses.ts";
import { mcpServerNotGranted } from "./mcp_server_not_granted.ts";
import { mcpServerSkipped } from "./mcp_server_skipped.ts";
import { serverCannotStart } from "./server_cannot_start.ts";
import { serverVariableUnexpanded } from "./server_variable_unexpanded.ts";

/** The rules about MCP servers, and those that language servers share with them. */
export const MCP_RULES: readonly Rule[] = [
  agentMcpServerSkipped,
  mcpCredentialCommitted,
  mcpFileUnread,
  mcpKeyIgnored,
  mcpListUnmatched,
  mcpNameMisses,
  mcpServerNotGranted,
  mcpServerSkipped,
  serverCannotStart,
  serverVariableUnexpanded,
];
