import { nearest } from "../../../base/nearest.ts";
import { code, listed } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { MANUAL_MODE, PERMISSION_MODES } from "../../../tables/permission_modes.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

interface Choice {
  readonly values: readonly string[];
  /** What else the key takes, and its name for people. */
  readonly also?: readonly [RegExp, string];
}

const SWITCH = { values: ["true", "false"] };
const MODELS = ["sonnet", "opus", "haiku", "fable", "inherit"];
// Providers and gateways name models freely, so any one word with a digit, dash or path passes.
const MODEL_ID = new RegExp(`^(?:${MODELS.join("|")}|default|best|opusplan|[^\\s\\d/:-]*[\\d/:-]\\S*)$`, "i");

// `color` is left out: an odd one costs nothing.
const CHOICES: Readonly<Record<string, Choice>> = {
  model: { values: MODELS, also: [MODEL_ID, "a full model id"] },
  permissionMode: { values: [...PERMISSION_MODES, MANUAL_MODE] },
  effort: { values: ["low", "medium", "high", "xhigh", "max"], also: [/^\d+$/, "a number"] },
  maxTurns: { values: [], also: [/^[1-9]\d*$/, "a whole number above zero"] },
  memory: { values: ["user", "project", "local"] },
  isolation: { values: ["worktree", "remote"] },
  background: SWITCH,
  omitClaudeMd: SWITCH,
};

export const fieldValueUnknown: Rule<AgentSubject> = {
  id: "field-value-unknown",
  severity: "warning",
  summary: "A value that a field of an agent is not known to take.",
  why: "The agent loads all the same, and nothing says that the value was not understood. An unknown model is sent " +
    "to the API as it is written.",
  bad: { ".claude/agents/a.md": agent("reviewer", "model: sonet") },
  good: { ".claude/agents/a.md": agent("reviewer", "model: sonnet") },
  subjects: agentSubjects,
  *check(subject, release) {
    const agent = loaded(subject, release);
    if (!agent) return;
    for (const [key, { values, also }] of Object.entries(CHOICES)) {
      const value = agent.fields.get(key) ?? "";
      // A plugin's `permissionMode` is ignored whatever its value.
      if (value === "" || value === false || (key === "permissionMode" && agent.plugin)) continue;
      const text = typeof value === "object" ? undefined : String(value);
      if (text !== undefined && (values.includes(text) || also?.[0].test(text))) continue;
      const meant = text && nearest(text, values);
      yield {
        file: subject.file,
        extent: fieldExtent(subject.file, key),
        message: `${text === undefined ? "A list or map" : code(text)} is no known value of ${code(key)}`,
        help: meant
          ? `did you mean ${code(meant)}?`
          : `write ${listed([...values.map(code), ...also ? [also[1]] : []], "or")}`,
      };
    }
  },
};
