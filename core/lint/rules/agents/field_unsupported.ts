import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { AGENT_KEYS, closedGate, isSet } from "../../../model/agents/fields.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { opusOverridesEffort } from "../../../tables/gates/models.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";

/** Losing one of these loses a restriction or a hook. */
const RESTRICTIONS = ["disallowedTools", "maxTurns", "hooks", "isolation", "permissionMode"];

const INSTEAD: Readonly<Record<string, string>> = {
  disallowedTools: "take it out and list what the agent may use in `tools`",
  model: "write `sonnet`, `opus` or `haiku`",
};

export const fieldUnsupported: Rule<AgentSubject> = {
  id: "field-unsupported",
  title: "Agent field is too new for the target",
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
    for (const key of AGENT_KEYS) {
      const gate = isSet(agent, key) && closedGate(agent, key, release);
      if (!gate) continue;
      // `manual` is another name for the mode that the agent has anyway.
      const isManual = key === "permissionMode" && agent.fields.get(key) === "manual";
      yield {
        file,
        extent: fieldExtent(file, key),
        message: `${code(agent.id)} runs without its ${code(key)}: it is not supported yet`,
        help: orTarget(isManual ? "write `default`" : INSTEAD[key] ?? "take it out", gate),
        severity: isManual ? "note" : RESTRICTIONS.includes(key) ? "error" : "warning",
      };
    }
    if (isSet(agent, "effort") && agent.fields.get("model") === "opus" && release.read(opusOverridesEffort)) {
      yield {
        file,
        extent: fieldExtent(file, "effort"),
        message: `${code(agent.id)} runs at the default effort of Opus, whatever its \`effort\``,
        help: "take `effort` out, choose another model, or target later releases",
        severity: "warning",
      };
    }
  },
};
