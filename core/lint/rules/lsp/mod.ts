import type { Rule } from "../../rule.ts";
import { lspServerSkipped } from "./lsp_server_skipped.ts";
import { lspServerUnused } from "./lsp_server_unused.ts";

/** The rules about language servers. */
export const LSP_RULES: readonly Rule[] = [
  lspServerSkipped,
  lspServerUnused,
];
