import { compareText, isRecord } from "../../base/values.ts";
import * as agentFields from "./agent_fields.ts";
import * as agentFiles from "./agent_files.ts";
import * as background from "./background.ts";
import * as builtins from "./builtins.ts";
import * as compaction from "./compaction.ts";
import * as doctor from "./doctor.ts";
import * as forks from "./forks.ts";
import * as frontmatter from "./frontmatter.ts";
import type { Gate } from "./gate.ts";
import * as guard from "./guard.ts";
import * as hookAnswers from "./hook_answers.ts";
import * as hookEvents from "./hook_events.ts";
import * as hookFiles from "./hook_files.ts";
import * as hookHandlers from "./hook_handlers.ts";
import * as hookInput from "./hook_input.ts";
import * as hooksAndRules from "./hooks_and_rules.ts";
import * as install from "./install.ts";
import * as instructions from "./instructions.ts";
import * as limits from "./limits.ts";
import * as listings from "./listings.ts";
import * as lookup from "./lookup.ts";
import * as lsp from "./lsp.ts";
import * as mainAgent from "./main_agent.ts";
import * as manifest from "./manifest.ts";
import * as marketplace from "./marketplace.ts";
import * as matchers from "./matchers.ts";
import * as mcp from "./mcp.ts";
import * as memory from "./memory.ts";
import * as models from "./models.ts";
import * as outputStyles from "./output_styles.ts";
import * as permissions from "./permissions.ts";
import * as pluginSettings from "./plugin_settings.ts";
import * as prompts from "./prompts.ts";
import * as promptSize from "./prompt_size.ts";
import * as scopes from "./scopes.ts";
import * as settings from "./settings.ts";
import * as settingsKeys from "./settings_keys.ts";
import * as skills from "./skills.ts";
import * as toolNames from "./tool_names.ts";
import * as toolPatterns from "./tool_patterns.ts";
import * as tools from "./tools.ts";
import * as windows from "./windows.ts";
import * as yamlParser from "./yaml_parser.ts";

const TOPICS: readonly object[] = [
  agentFields,
  agentFiles,
  background,
  builtins,
  compaction,
  doctor,
  forks,
  frontmatter,
  guard,
  hookAnswers,
  hookEvents,
  hookFiles,
  hookHandlers,
  hookInput,
  hooksAndRules,
  install,
  instructions,
  limits,
  listings,
  lookup,
  lsp,
  mainAgent,
  manifest,
  marketplace,
  matchers,
  mcp,
  memory,
  models,
  outputStyles,
  permissions,
  pluginSettings,
  prompts,
  promptSize,
  scopes,
  settings,
  settingsKeys,
  skills,
  toolNames,
  toolPatterns,
  tools,
  windows,
  yamlParser,
];

/** Every gate, by id. */
export const GATES: readonly Gate[] = [...new Set(TOPICS.flatMap(gatesIn))].sort((a, b) => compareText(a.id, b.id));

/** The gate with this id, if there is one. */
export function findGate(id: string): Gate | undefined {
  return GATES.find((gate) => gate.id === id);
}

// A topic exports gates one by one, or as a table of them.
function gatesIn(value: unknown): Gate[] {
  if (isRecord(value) && "history" in value) return [value as unknown as Gate];
  if (value instanceof Map) return [...value.values()].flatMap(gatesIn);
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(gatesIn) : [];
}
