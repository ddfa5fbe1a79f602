import { once } from "../base/once.ts";
import { textAt, valueAt } from "../base/values.ts";
import { type Agent, type AgentFile, loadAll, type LoadedAgents } from "../model/agents/agent.ts";
import { FORK } from "../model/agents/fork.ts";
import { jsonOf } from "../model/parsed.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import { builtinAgents, GUIDE_AGENT } from "../tables/gates/builtins.ts";
import { perRelease, type Release } from "../tables/releases/release.ts";
import type { AgentTree } from "./agent_trees.ts";
import type { Workspace } from "./workspace.ts";

/** An agent file, with the tree that it belongs to. */
export interface AgentSubject extends AgentFile {
  readonly tree: AgentTree;
}

/** Every agent file of a workspace, but for those in `node_modules`, which are not the author's. */
export const agentSubjects: (workspace: Workspace) => readonly AgentSubject[] = once(({ agentTrees }: Workspace) =>
  agentTrees.flatMap(subjectsIn)
);

const subjectsIn = once((tree: AgentTree): AgentSubject[] =>
  tree.files.filter(({ file }) => !/\/node_modules\//i.test(file.path.slice(tree.folder.path.length)))
    .map((file) => ({ ...file, tree }))
);

/** Every name that was ever a built-in agent. */
export const BUILTIN_IDS: readonly string[] = [
  ...new Set(builtinAgents.history.flatMap(({ value }) => value)),
  GUIDE_AGENT,
  FORK.id,
];

/** The ids that a reference may name: those of the whole workspace, and the built-in ones. */
export const knownIds: (workspace: Workspace, release: Release) => readonly string[] = perRelease((
  workspace: Workspace,
  release,
) => {
  const loadedIds = workspace.agentTrees.flatMap((tree) => treeAgents(tree, release).agents).map(({ id }) => id);
  const ids = [...new Set([...loadedIds, ...BUILTIN_IDS])];
  // Most spans have the same ids, and the same list keeps its indexes.
  const last = lastIds(workspace);
  if (last.ids.length !== ids.length || last.ids.some((id, at) => id !== ids[at])) last.ids = Object.freeze(ids);
  return last.ids;
});

const lastIds = once((_: Workspace): { ids: readonly string[] } => ({ ids: [] }));

/** What a release loads from one tree, supposing that its plugin loads. */
export const treeAgents: (tree: AgentTree, release: Release) => LoadedAgents = perRelease((tree: AgentTree, release) =>
  loadAll(tree.files, release)
);

const SAYS_MAIN = /\b(?:as|runs) the main (?:agent|conversation|thread|session)\b|--agent\b/i;

const mainAgentNames = once(({ settingsFiles, plugins }: Workspace) =>
  [...settingsFiles.map(({ json }) => json), ...plugins.map(({ folder }) => jsonOf(folder.at("settings.json")))]
    .flatMap((json) => textAt(json?.value, "agent") ?? [])
);

/** Whether the files show that an agent is meant to run the main conversation. */
export function isMainAgent(agent: Agent, workspace: Workspace): boolean {
  return agent.fields.has("initialPrompt") || SAYS_MAIN.test(agent.description) ||
    mainAgentNames(workspace).some((name) => agent.id === name || agent.id.endsWith(`:${name}`));
}

/** Whether a plugin ships Muster's guard, set to refuse every Agent call that a subagent makes. */
export function guardStopsNesting({ folder }: Plugin): boolean {
  return valueAt(jsonOf(folder.at("hooks/guard.json"))?.value, "depth") === 1;
}
