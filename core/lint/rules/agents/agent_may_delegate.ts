import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { declaredTools, loaded } from "../../../model/agents/agent.ts";
import { sessionWith } from "../../../model/session/effective/context.ts";
import { effectiveDepth } from "../../../model/session/effective/limits.ts";
import { fieldExtent, writtenFields } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import { splitTools } from "../../../syntax/tool_list.ts";
import { DEPTH_VARIABLE } from "../../../tables/gates/limits.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { toolOf } from "../../../tables/tools.ts";
import type { AgentTree } from "../../../workspace/agent_trees.ts";
import { type AgentSubject, agentSubjects, guardStopsNesting, isMainAgent } from "../../../workspace/agents.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { keySpelledBy } from "./_agents.ts";

const FORBIDS = new RegExp(
  String.raw`\b(?:not|never|don['’]t|cannot|without|no)\b[^.\n]{0,40}?` +
    String.raw`(?:delegat|sub-?agents?\b|(?:spawn|launch|start)[^.\n]{0,24}agents?\b)`,
  "i",
);
const forbidsDelegating = once((file: Entry) => FORBIDS.test(findBlock(file.text ?? "")?.body ?? ""));

const withDisallowed = (tools: string): Record<string, string> => ({
  ".claude/agents/a.md":
    `---\nname: reviewer\ndescription: Reviews a change.\ndisallowedTools: ${tools}\n---\nReview it.\n`,
});

export const agentMayDelegate: Rule<AgentSubject> = {
  id: "agent-may-delegate",
  title: "Restricted agent can start an unrestricted one",
  severity: "note",
  summary: "An agent that loses tools through `disallowedTools`, but keeps the Agent tool.",
  why: "A subagent does not inherit the `disallowedTools` of the agent that starts it, so a read-only agent can have " +
    "another one write. A `tools` list, a prompt in English that says not to delegate, or a depth limit of 1 in these " +
    "files satisfies the rule. An agent that nothing restricts is not reported.",
  bad: withDisallowed("Write, Edit"),
  good: withDisallowed("Write, Edit, Agent"),
  subjects: agentSubjects,
  *check(subject, release, workspace) {
    const { file, tree } = subject;
    // A misspelled key or tool counts too, so that correcting it brings no new finding.
    const key = writtenFields(file).findLast(({ key }) => keySpelledBy(key) === "disallowedTools")?.key;
    const agent = key !== undefined && !forbidsDelegating(file) && loaded(subject, release);
    if (!agent || declaredTools(agent) || isMainAgent(agent, workspace)) return;
    const removed = splitTools(agent.fields.get(key)).map(toolOf).filter((tool) => tool !== "*");
    if (removed.length === 0 || removed.some((tool) => /^(agent|task)$/i.test(tool))) return;
    if (!canNest(tree, workspace, release)) return;
    yield {
      file,
      extent: fieldExtent(file, "tools") ?? fieldExtent(file, "name"),
      message: `${code(agent.id)} can start a subagent that has the tools which its ${code(key)} takes away`,
      help: `add \`Agent\` to ${code(key)}`,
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
