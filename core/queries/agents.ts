import { displayPath } from "../base/path.ts";
import { compareText } from "../base/values.ts";
import { type Agent, declaredTools } from "../model/agents/agent.ts";
import { type Scope, SCOPES } from "../model/scope.ts";
import type { SessionOptions } from "../model/session/options.ts";
import { type MainAgent, resolveSession, type Session } from "../model/session/session.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import type { Where } from "../tables/releases/platforms.ts";
import { flattened, type ReleaseRange, spans } from "../tables/releases/spans.ts";
import type { Target } from "../tables/releases/target.ts";

/** An agent, as plain data. */
export interface ListedAgent {
  /** The `subagent_type` that starts it. */
  readonly id: string;
  /** Where it is defined, which decides its precedence. */
  readonly scope: Scope;
  /** Relative to the working directory when inside it, else absolute. `null` when no file defines the agent. */
  readonly file: string | null;
  /** What the model is told about when to use it. */
  readonly description: string;
  /** The entries of its `tools` field. `null` when it has every tool, and for built-in agents. */
  readonly tools: readonly string[] | null;
}

/** A run of releases that load the same agents. */
export interface AgentSpan extends ReleaseRange, Where {
  /** By scope, strongest first, then by id. */
  readonly agents: readonly ListedAgent[];
  /** Files that give no agent, those that another shadows included. */
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
  /** The agent that runs the main conversation, when a flag or setting names one. */
  readonly main?: MainAgent;
}

/**
 * The agents that a session gets, for each run of releases with the same answer.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, parseTarget } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude/agents/a.md": "---\nname: team:lead\ndescription: Leads.\n---\n" });
 * const [before, after] = resolveAgents(source, parseTarget(">=2.1.200"));
 * deepStrictEqual([before.to, before.agents[0].id], ["2.1.217", "team:lead"]);
 * deepStrictEqual(after.skipped, [{ file: ".claude/agents/a.md", reason: "its name contains a colon" }]);
 * ```
 */
export function resolveAgents(source: Source, target: Target, options: SessionOptions = {}): AgentSpan[] {
  const root = Entry.open(source);
  return spans(target, (release) => listAgents(resolveSession(root, options, release), root.at(options.cwd ?? ".")))
    .map(flattened);
}

/** A session's agents as plain data, with paths from `cwd`. */
export function listAgents(session: Session, cwd: Entry): Omit<AgentSpan, keyof ReleaseRange> {
  const shown = (file: Entry): string => displayPath(cwd.path, file.path);
  const describe = (agent: Agent): ListedAgent => ({
    id: agent.id,
    scope: agent.scope,
    file: agent.file ? shown(agent.file) : null,
    description: agent.description,
    tools: declaredTools(agent) ?? null,
  });
  const agents = session.agents.map(describe)
    .sort((a, b) => SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope) || compareText(a.id, b.id));
  const shadowed = session.shadowed.flatMap(({ id, file }) => {
    const winner = agents.find((agent) => agent.id === id)!;
    return file ? [{ file, reason: `${id} from ${winner.file ?? "--agents"} takes its place` }] : [];
  });
  const skipped = [...session.skipped, ...shadowed].map(({ file, reason }) => ({ file: shown(file), reason }));
  return {
    agents,
    skipped: skipped.sort((a, b) => compareText(a.file, b.file)),
    ...(session.main && { main: session.main }),
  };
}
