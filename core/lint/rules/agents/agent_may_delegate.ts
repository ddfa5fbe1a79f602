import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { disallowedEntries, offers, spawnLists } from "../../../model/agents/fields.ts";
import { frontmatterOf, jsonOf } from "../../../model/parsed.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import { findBlock } from "../../../syntax/frontmatter_block.ts";
import { defaultDepth, DEPTH_VARIABLE, depthVariable } from "../../../tables/gates/limits.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects, isMainAgent } from "../../../workspace/agents.ts";
import type { AgentTree, Workspace } from "../../../workspace/workspace.ts";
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
  const limits = settingsFiles.filter(({ project }) => plugin || !project || project === folder)
    .map(({ json }) => Number(valueAt(json.value, "env", DEPTH_VARIABLE) ?? NaN)).filter((depth) => depth >= 1);
  if (limits.length > 0 && release.read(depthVariable)) return Math.min(...limits) > 1;
  const guardDepth = plugin && valueAt(jsonOf(folder.at("hooks/guard.json"))?.value, "depth");
  return guardDepth !== 1 && release.read(defaultDepth) > 1;
}
