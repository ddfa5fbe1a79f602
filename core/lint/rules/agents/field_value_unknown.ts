import { nearest } from "../../../base/nearest.ts";
import { code, listed } from "../../../base/text.ts";
import { scalarText } from "../../../base/values.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { AGENT_FIELDS, hasKnownValue, isIgnoredInPlugin } from "../../../model/agents/fields.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

export const fieldValueUnknown: Rule<AgentSubject> = {
  id: "field-value-unknown",
  title: "Agent field has an unknown value",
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
    for (const [key, { values = [], also }] of AGENT_FIELDS) {
      const value = agent.fields.get(key) ?? "";
      if (value === "" || value === false || isIgnoredInPlugin(agent, key) || hasKnownValue(agent, key)) continue;
      const text = scalarText(value);
      const meant = text && nearest(text, values);
      yield {
        file: subject.file,
        extent: fieldExtent(subject.file, key),
        message: `${text === undefined ? "A list or map" : code(text)} is not a known value of ${code(key)}`,
        help: meant
          ? `did you mean ${code(meant)}?`
          : `write ${listed([...values.map(code), ...also ? [also.name] : []], "or")}`,
      };
    }
  },
};
