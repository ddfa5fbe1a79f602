import { type Agent, loadAll } from "../model/agents/agent.ts";
import { builtinAgents } from "../tables/gates/builtins.ts";
import { perRelease, type Release } from "../tables/releases/release.ts";
import type { AgentTree, Workspace } from "./workspace.ts";

/** Every name that was ever a built-in agent. The documentation adds those that a run with `-p` never has. */
export const BUILTIN_IDS: readonly string[] = [
  ...new Set(builtinAgents.history.flatMap(({ value }) => value)),
  "claude-code-guide",
  "fork",
];

/** The agents of one tree on a release, supposing that its plugin loads. */
const agentsOf: (tree: AgentTree, release: Release) => readonly Agent[] = perRelease((
  tree: AgentTree,
  release,
) => loadAll(tree.files, release).agents);

/** The ids that a reference may name: those of the whole workspace, and the built-in ones. */
export const knownIds: (workspace: Workspace, release: Release) => readonly string[] = perRelease((
  workspace: Workspace,
  release,
) =>
  Object.freeze([
    ...new Set([
      ...workspace.agentTrees.flatMap((tree) => agentsOf(tree, release)).map(({ id }) => id),
      ...BUILTIN_IDS,
    ]),
  ])
);
