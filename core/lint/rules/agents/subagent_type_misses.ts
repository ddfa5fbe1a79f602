import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import { lookUpSubagentType } from "../../../model/agents/lookup.ts";
import type { Skill } from "../../../model/skills/skill.ts";
import type { Entry } from "../../../source/entry.ts";
import { agentSubjects, knownIds } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";
import { diagnoseName, missFix, missHelp } from "./_references.ts";

const withCall = (type: string): Record<string, string> =>
  plugin({
    "agents/review/sec.md": agent("sec"),
    "commands/audit.md": `Start an agent with subagent_type: "${type}".\n`,
  });

export const subagentTypeMisses: Rule<Pick<Skill, "file" | "plugin">> = {
  id: "subagent-type-misses",
  title: "subagent_type matches no agent",
  severity: "warning",
  summary: "A prompt that tells the model to start an agent by less than its full id.",
  why: "`subagent_type` needs the full id, even for an agent of the same plugin. A call made as written fails; the " +
    "model may find the right id by itself, so this is a warning.",
  bad: withCall("sec"),
  good: withCall("kit:review:sec"),
  subjects: (workspace) => [
    ...workspace.skillFiles,
    ...agentSubjects(workspace).map(({ file, tree }) => ({ file, plugin: tree.plugin })),
  ],
  *check({ file, plugin }, release, workspace) {
    for (const { 0: call, 1: name, index } of callsIn(file)) {
      if (lookUpSubagentType(name, knownIds(workspace, release), release) !== undefined) continue;
      const miss = diagnoseName(name, plugin, workspace, release);
      // Prose is full of examples, so only a name that plainly stands for an agent here counts.
      if (miss?.severity !== "error") continue;
      // The id will change: a plugin whose name has a space does not load, which is reported as such.
      if (plugin?.name.includes(" ") && miss.meant?.startsWith(`${plugin.name}:`)) continue;
      const end = index + call.length;
      const message = `A call with the \`subagent_type\` ${code(name)} fails: no agent has that id`;
      const extent = { start: end - name.length, end };
      yield {
        file,
        extent,
        message,
        help: missHelp(miss),
        fix: missFix(miss, extent, (id) => id),
        isAbsence: miss.isAbsence,
      };
    }
  },
};

const callsIn = once(({ text = "" }: Entry): RegExpExecArray[] =>
  text.includes("subagent_type") ? [...text.matchAll(/subagent_type["']? ?[:=] ?["'`]([\w:-]+)(?=["'`])/g)] : []
);
