import { compareText } from "../../base/values.ts";
import type { Rule } from "../rule.ts";
import { AGENT_RULES } from "./agents/mod.ts";
import { fileUnreadable } from "./file_unreadable.ts";
import { HOOK_RULES } from "./hooks/mod.ts";
import { INSTRUCTION_RULES } from "./instructions/mod.ts";
import { keyRepeated } from "./key_repeated.ts";
import { LSP_RULES } from "./lsp/mod.ts";
import { MARKETPLACE_RULES } from "./marketplaces/mod.ts";
import { MCP_RULES } from "./mcp/mod.ts";
import { OUTPUT_STYLE_RULES } from "./output_styles/mod.ts";
import { PERMISSION_RULES } from "./permissions/mod.ts";
import { PLUGIN_RULES } from "./plugins/mod.ts";
import { SETTINGS_RULES } from "./settings/mod.ts";
import { SKILL_RULES } from "./skills/mod.ts";
import { SPEC_RULES } from "./spec/mod.ts";
import { WINDOWS_RULES } from "./windows/mod.ts";

const BY_COMPONENT = [
  AGENT_RULES,
  HOOK_RULES,
  INSTRUCTION_RULES,
  LSP_RULES,
  MARKETPLACE_RULES,
  MCP_RULES,
  OUTPUT_STYLE_RULES,
  PERMISSION_RULES,
  PLUGIN_RULES,
  SETTINGS_RULES,
  SKILL_RULES,
  SPEC_RULES,
  WINDOWS_RULES,
];

/** Every rule, in the order in which they run. */
export const RULES: readonly Rule[] = [
  ...[...BY_COMPONENT.flat(), keyRepeated].sort((a, b) => compareText(a.id, b.id)),
  // Last, since it reports what the others could not read.
  fileUnreadable,
];
