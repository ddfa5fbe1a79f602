import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { disallowedEntries, offers, spawnLists } from "../../../model/agents/fields.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import { sessionWith } from "../../../model/session/effective/context.ts";
import { effectiveDepth } from "../../../model/session/effective/limits.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import { DEPTH_VARIABLE } from "../../../tables/gates/limits.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { toolOf } from "../../../tables/tools.ts";
import type { AgentTree } from "../../../workspace/agent_trees.ts";
import { type AgentSubject, agentSubjects, guardStopsNesting, isMainAgent } from "../../../workspace/agents.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { isDocumentation, keySpelledBy } from "./_agents.ts";

const FORBIDS = new RegExp(
  String.raw`\b(?:not|never|don['’]t|cannot|without|no)\b[^.\n]{0,40}?` +
    String.raw`(?:delegat|sub-?agents?\b|(?:spawn|launch|start)[^.\n]{0,24}agents?\b)`,
  "i",
);
const forbidsDelegating = once((file: Entry) => FORBIDS.test(findBlock(file.text ?? "")?.body ?? ""));

const withLines = (lines: string): Record<string, string> => ({
  ".claude/agents/a.md": `---\nname: reviewer\ndescription: Reviews a change.\n${lines}---\nReview the change.\n`,
});

export const agentMayDelegate: Rule<AgentSubject> = {
  id: "agent-may-delegate",
  title: "Agent can start further subagents",
  severity: "note",
  summary: "An agent that nothing keeps from handing its task to another.",
  why: "An agent without a `tools` list has `Agent`, and each layer of subagents pays for its context anew. A list " +
    "without `Agent`, a prompt in English that says not to delegate, or a depth limit of 1 in these files satisfies " +
    "the rule.",
  bad: withLines(""),
  good: withLines("tools: Read, Grep\n"),
  subjects: agentSubjects,
  *check(subject, release, workspace) {
    const { file, tree } = subject;
    if (isDocumentation(file) || forbidsDelegating(file)) return;
    const agent = loaded(subject, release);
    if (!agent || !offers(agent, "Agent") || isMainAgent(agent, workspace)) return;
    // Other rules report lost frontmatter, a misspelled `tools` and `Agent(a, b)`.
    const misspelled = [...agent.fields.keys()].some((key) => key !== "tools" && keySpelledBy(key) === "tools");
    if (misspelled || ["failed", "absent"].includes(frontmatterOf(file, release).reading)) return;
    if (spawnLists(subject, release).length > 0 || !canNest(tree, workspace, release)) return;
    if (disallowedEntries(agent, release).some((entry) => toolOf(entry) === "Agent")) return;
    yield {
      file,
      extent: fieldExtent(file, "tools") ?? fieldExtent(file, "name"),
      message: `${code(agent.id)} can hand its task on to further subagents`,
      help: "give it a `tools` list without `Agent`, or say in its prompt not to delegate",
    };
  },
};

function canNest({ folder, plugin }: AgentTree, { settingsFiles }: Workspace, release: Release): boolean {
  if (plugin && guardStopsNesting(plugin)) return false;
  // A plugin may be used in any project of the workspace, so the lowest limit among them counts.
  const limiting = settingsFiles.filter(({ project, json }) =>
    (plugin || !project || project === folder) && valueAt(json.value, "env", DEPTH_VARIABLE) !== undefined
  );
  const sessions = limiting.length > 0 ? limiting.map((settings) => [settings]) : [[]];
  return sessions.every((settings) => effectiveDepth(sessionWith(settings), release).value > 1);
}
