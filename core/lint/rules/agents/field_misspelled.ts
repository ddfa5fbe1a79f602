import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { type Agent, loaded } from "../../../model/agents/agent.ts";
import { AGENT_KEYS, isIgnoredInPlugin, isSet } from "../../../model/agents/fields.ts";
import { writtenField, writtenFields } from "../../../model/written_fields.ts";
import { splitTools } from "../../../syntax/tool_list.ts";
import { toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";
import { keySpelledBy } from "./_agents.ts";

const LOSSES = new Map([
  ["tools", "has every tool"],
  ["disallowedTools", "keeps the tools that it should lose"],
  ["maxTurns", "has no limit on its turns"],
]);

const withKey = (key: string): Record<string, string> => ({
  ".claude/agents/a.md": markdown("name: reviewer", "description: Reviews a change.", `${key}: Read, Grep`),
});

export const fieldMisspelled: Rule<AgentSubject> = {
  id: "field-misspelled",
  title: "Agent field is misspelled",
  severity: "error",
  summary: "A key of an agent that is nearly one that Claude Code reads.",
  why: "Keys are exact, and an unknown one is silently ignored. `allowed-tools` belongs to skills: an agent " +
    "that uses it has every tool. Keys that resemble no field, such as `tags`, cost nothing and are not reported.",
  bad: withKey("allowed-tools"),
  good: withKey("tools"),
  subjects: agentSubjects,
  *check(subject, release) {
    const { file } = subject;
    for (const { key, keyExtent: extent } of writtenFields(file)) {
      if (AGENT_KEYS.includes(key)) continue;
      const spelled = keySpelledBy(key);
      const meant = spelled ?? nearest(key, AGENT_KEYS.filter((known) => known[0] === key[0].toLowerCase()));
      // Other rules say what a missing description costs.
      if (meant === undefined || meant === "description" || (meant === "name" && !spelled)) continue;
      const agent = loaded(subject, release);
      if (!agent || !isSet(agent, key)) continue;
      const ignored = `${code(key)} is not a field of agents`;
      if (writtenField(file, meant)) {
        if (!spelled) continue;
        const message = `${ignored}: only ${code(meant)} counts`;
        yield { file, extent, message, help: `take it out, and keep what matters in ${code(meant)}`, severity: "note" };
        continue;
      }
      const harmless = meant === "color" || (meant === "tools" && splitTools(agent.fields.get(key)).includes("*"));
      const loss = spelled && !harmless ? LOSSES.get(meant) : undefined;
      const obstacle = whenRenamingFails(agent, key, meant);
      const rivals = writtenFields(file).filter((field) => keySpelledBy(field.key) === meant);
      yield {
        file,
        extent,
        message: loss ? `${code(agent.id)} ${loss}: ${ignored}` : `${ignored}, and is ignored`,
        help: obstacle ?? (spelled ? `write ${code(meant)}` : `did you mean ${code(meant)}?`),
        severity: loss ? "error" : harmless ? "note" : "warning",
        fix: spelled && !obstacle && rivals.length === 1 ? unsafeFix(replace(extent, meant)) : undefined,
      };
    }
  },
};

/** What to do instead, where the right key would still not do what the author meant. */
function whenRenamingFails(agent: Agent, key: string, meant: string): string | undefined {
  if (isIgnoredInPlugin(agent, meant)) return `take it out: a plugin's agents cannot set ${code(meant)} either`;
  const entries = meant === "tools" ? splitTools(agent.fields.get(key)) : [];
  if (entries.every((entry) => !entry.includes("(") || toolOf(entry) === "Agent")) return undefined;
  const line = `tools: ${[...new Set(entries.map(toolOf))].join(", ")}`;
  return `write ${code(line)}; a pattern limits nothing there, so put those into \`permissions\` in settings`;
}
