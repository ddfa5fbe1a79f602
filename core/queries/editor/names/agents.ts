import { once } from "../../../base/once.ts";
import { matchesStars } from "../../../base/stars.ts";
import { type Agent, type AgentFile, loaded } from "../../../model/agents/agent.ts";
import { FORK } from "../../../model/agents/fork.ts";
import { idsMeantBy, lookUpAgentFlag, lookUpSubagentType } from "../../../model/agents/lookup.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { builtinAgents, GUIDE_AGENT, guideAgent } from "../../../tables/gates/builtins.ts";
import { perRelease, type Release } from "../../../tables/releases/release.ts";
import { passes } from "../../../tables/releases/spans.ts";
import type { AgentTree } from "../../../workspace/agent_trees.ts";
import { BUILTIN_IDS, treeAgents } from "../../../workspace/agents.ts";
import { flawsOfPlugin } from "../../../workspace/plugins.ts";
import { type Context, seenFrom } from "../context.ts";
import { type Names, one, type Reader, type Term } from "../terms.ts";
import { definitionIn } from "./definition.ts";

/** The ids, among some, that a name selects on a release. */
export type Lookup = (
  name: string,
  ids: readonly string[],
  release: Release,
  context: Context,
) => readonly string[] | string | undefined;

/** The agents that a file can name on a release. */
interface Roster {
  /** Strongest first, the built-in ones last. */
  readonly ids: readonly string[];
  readonly agents: ReadonlyMap<string, { readonly agent: Agent; readonly tree: AgentTree }>;
}

/** The trees of agents that a file can name, strongest first. */
export const treesOf: (context: Context) => readonly AgentTree[] = once((context: Context) =>
  seenFrom(context, context.workspace.agentTrees, (tree) => ({ ...tree, scope: tree.files[0]?.scope }))
);

/** The agents that a file can name on a release. */
export const rosterOf: (context: Context, release: Release) => Roster = perRelease((context: Context, release) => {
  const agents = new Map<string, { agent: Agent; tree: AgentTree }>();
  for (const tree of treesOf(context)) {
    for (const agent of treeAgents(tree, release).agents) {
      if (!agents.has(agent.id)) agents.set(agent.id, { agent, tree });
    }
  }
  return { agents, ids: Object.freeze([...new Set([...agents.keys(), ...BUILTIN_IDS])]) };
});

function termsFor(context: Context, select: (ids: readonly string[], release: Release) => readonly string[]): Term[] {
  const terms = new Map<string, Term>();
  const found = passes(context.target, (release) => {
    const { ids, agents } = rosterOf(context, release);
    return select(ids, release).map((id) => ({ id, ...agents.get(id) }));
  });
  for (const { id, agent, tree } of [...found].reverse().flatMap(({ value }) => value)) {
    const key = `${id}\0${agent?.file?.path}`;
    if (!terms.has(key)) terms.set(key, agent ? agentTerm(agent, tree!) : builtinTerm(id));
  }
  return [...terms.values()];
}

function agentTerm({ id, scope, description, file }: Agent, { files, plugin }: AgentTree): Term {
  return {
    name: id,
    kind: "agent",
    what: `A ${scope} agent.`,
    description,
    definition: definitionIn(file!),
    has: (release, context) =>
      files.some((each: AgentFile) => each.file === file && loaded(each, release)?.id === id) &&
      pluginLoads(plugin, context, release),
  };
}

/** Whether a release loads a plugin. True of no plugin. */
export function pluginLoads(plugin: Plugin | undefined, { workspace }: Context, release: Release): boolean {
  return !plugin || flawsOfPlugin(plugin, workspace, release).length === 0;
}

function builtinTerm(name: string): Term {
  const term = { name, kind: "agent", what: "A built-in agent.", page: "sub-agents" } as const;
  if (name === FORK.id) {
    return { ...term, what: "A subagent that inherits the conversation.", isUndated: true, suits: () => false };
  }
  return {
    ...term,
    has: (release) => name === GUIDE_AGENT ? release.read(guideAgent) : release.read(builtinAgents).includes(name),
  };
}

/** Agents, as a lookup finds them. */
export function agentsBy(lookUp: Lookup): Names {
  return {
    all: (context) => termsFor(context, (ids) => ids),
    find: (name, context) => termsFor(context, (ids, release) => [lookUp(name, ids, release, context) ?? []].flat()),
    // Within a plugin, a name without its plugin or folders fails, and still belongs with the agent.
    meant(name, context) {
      const { plugin } = context;
      return !plugin ? [] : termsFor(context, (ids) => {
        const own = idsMeantBy(name, ids).filter((id) => id.startsWith(`${plugin.name}:`));
        return own.length === 1 ? own : [];
      });
    },
  };
}

/** Where only the exact id will do. */
export const AGENT_IDS: Names = agentsBy((name, ids) => ids.find((id) => id === name));

/** For a `subagent_type`. */
export const SUBAGENT_TYPES: Names = agentsBy(lookUpSubagentType);

/** For the `agent` setting. */
export const MAIN_AGENTS: Names = agentsBy(lookUpAgentFlag);

/** For `as` in a test, where the end of one id will do. */
export const AGENT_TAILS: Names = agentsBy((name, ids, _, { plugin }) => {
  // A plugin's tests run in a session that has no other plugin.
  const tails = ids.filter((id) => id.endsWith(`:${name}`) && (!plugin || id.startsWith(`${plugin.name}:`)));
  return ids.includes(name) ? name : tails.length === 1 ? tails : undefined;
});

/** The agent that the file itself defines, whatever the name. */
export const OWN_AGENT: Names = {
  all: () => [],
  find: (_, { workspace, file, target }) =>
    workspace.agentTrees.flatMap((tree) =>
      tree.files.filter((each) => each.file.path === file.path).flatMap((each) => {
        const agents = [...passes(target, (release) => loaded(each, release))].flatMap(({ value }) => value ?? []);
        return [...new Map(agents.reverse().map((agent) => [agent.id, agentTerm(agent, tree)])).values()];
      })
    ),
};

const AGENT_GLOBS = agentsBy((pattern, ids) => ids.filter((id) => matchesStars(pattern, id)));

/** Reads an id in `muster.yaml`, where `*` matches any text. */
export const agentGlob: Reader = (text, context) =>
  one(AGENT_GLOBS)(text, context).map((mention) =>
    mention.name.includes("*") ? { ...mention, pattern: { ...mention, matches: matchesStars } } : mention
  );
