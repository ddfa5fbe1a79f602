import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { isSet } from "../../../model/agents/fields.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import * as fields from "../../../tables/gates/agent_fields.ts";
import type { Gate } from "../../../tables/gates/gate.ts";
import { looseModelIds, opusOverridesEffort } from "../../../tables/gates/models.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { disallowedToolsField, pluginDisallowedTools } from "../../../tables/gates/tools.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule, Severity } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";

interface Need {
  readonly key: string;
  /** What a project's agent needs, and what a plugin's does. */
  readonly loose?: Gate<boolean>;
  readonly plugin?: Gate<boolean>;
  /** Default: any value needs the gate. */
  readonly when?: (value: unknown) => boolean;
  /** An error where a restriction or hook is lost. */
  readonly severity: Severity;
}

const both = (gate: Gate<boolean>) => ({ loose: gate, plugin: gate });
const FIRST_ALIASES: readonly unknown[] = ["sonnet", "opus", "haiku", "inherit"];

const NEEDS: readonly Need[] = [
  { key: "disallowedTools", loose: disallowedToolsField, plugin: pluginDisallowedTools, severity: "error" },
  { key: "maxTurns", plugin: fields.pluginEffortAndMaxTurns, severity: "error" },
  { key: "hooks", loose: fields.hooksField, severity: "error" },
  { key: "isolation", ...both(fields.isolationField), severity: "error" },
  { key: "permissionMode", loose: fields.permissionModeField, when: (mode) => mode !== "manual", severity: "error" },
  { key: "permissionMode", loose: fields.manualPermissionMode, when: (mode) => mode === "manual", severity: "note" },
  { key: "effort", plugin: fields.pluginEffortAndMaxTurns, severity: "warning" },
  { key: "model", loose: looseModelIds, when: (model) => !FIRST_ALIASES.includes(model), severity: "warning" },
  { key: "omitClaudeMd", ...both(fields.omitClaudeMdField), severity: "warning" },
  { key: "skills", ...both(fields.skillsField), severity: "warning" },
  { key: "memory", ...both(fields.memoryField), severity: "warning" },
  { key: "background", ...both(fields.backgroundField), severity: "warning" },
  { key: "initialPrompt", loose: fields.initialPromptField, severity: "warning" },
];

export const fieldUnsupported: Rule<AgentSubject> = {
  id: "field-unsupported",
  severity: "error",
  summary: "A field of an agent that a target release does not act on.",
  why: "The agent loads without it. Several fields reached plugins later than projects, and for a while Opus ran at " +
    "its own effort whatever the agent asked for.",
  bad: plugin({ "agents/a.md": agent("reviewer", "tools: '*'", "disallowedTools: Write, Edit") }),
  good: plugin({ "agents/a.md": agent("reviewer", "tools: Read, Grep") }),
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    const agent = loaded(subject, release);
    if (!agent) return;
    for (const { key, loose, plugin, when, severity } of NEEDS) {
      const gate = agent.plugin ? plugin : loose;
      if (!gate || !isSet(agent, key) || when?.(agent.fields.get(key)) === false || release.read(gate)) continue;
      const message = `${code(agent.id)} runs without its ${code(key)}: it is not read yet`;
      const instead = key === "disallowedTools"
        ? "list what it may use in `tools`"
        : key === "model"
        ? "write `sonnet`, `opus` or `haiku`"
        : "do without it";
      yield { file, extent: fieldExtent(file, key), message, help: orTarget(instead, gate), severity };
    }
    if (isSet(agent, "effort") && agent.fields.get("model") === "opus" && release.read(opusOverridesEffort)) {
      yield {
        file,
        extent: fieldExtent(file, "effort"),
        message: `${code(agent.id)} runs at the default effort of Opus, whatever its \`effort\``,
        help: "target later releases, or choose another model",
        severity: "warning",
      };
    }
  },
};
