import { UsageError } from "../../base/errors.ts";
import { code, listed } from "../../base/text.ts";
import type { Agent } from "../../model/agents/agent.ts";
import { FORK } from "../../model/agents/fork.ts";
import { suggestId } from "../../model/agents/lookup.ts";
import { type Compaction, compactionOf } from "../../model/context/compaction.ts";
import { type ConversationText, conversationText } from "../../model/context/conversation.ts";
import type { ContextPartKind, Part } from "../../model/context/part.ts";
import { instructionsOf, type SearchOptions } from "../../model/instructions/instructions.ts";
import type { Instructions } from "../../model/instructions/types.ts";
import type { Surroundings } from "../../model/session/effective/context.ts";
import { subagentWithId } from "../../model/session/effective/fork.ts";
import { effectiveGitStatus } from "../../model/session/effective/git_status.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { resolveSession } from "../../model/session/session.ts";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import { startUpHookText } from "./hook_text.ts";
import { estimateTokens } from "./tokens.ts";

/** What one conversation is told on one release. */
export interface StartUp extends Pick<ConversationText, "later" | "leftOut"> {
  /** The subagent's full id. Absent for the main conversation. */
  readonly subagent?: string;
  readonly gitStatus: boolean;
  readonly instructions: Instructions;
  readonly compaction: Compaction;
  readonly parts: Readonly<Record<ContextPartKind, readonly Part[]>>;
  /** Files with SessionStart hooks whose output cannot be known without running them. */
  readonly unmeasured: readonly Entry[];
  /** The rough tokens of Claude Code's own prompt and tool definitions. */
  readonly builtIn: number;
}

/** The estimated tokens that every request of a conversation starts with. */
export interface FixedContext {
  /** From the user's files. */
  readonly files: number;
  /** Claude Code's own prompt and tool definitions, roughly. */
  readonly builtIn: number;
  readonly total: number;
}

const NO_HOOKS = { parts: [], leftOut: [], unmeasured: [] } as const;

// What `estimateTokens` makes of Claude Code's own text.
const CHARACTERS_PER_TOKEN = 4.2;

/** The fixed context of a session, or of one of its subagents. Throws a `UsageError` when there is no such agent. */
export function fixedContext(root: Entry, options: SessionOptions, release: Release, subagent?: string): FixedContext {
  const startUp = startUpOf(root, options, release, subagent);
  if (!startUp) throw unknownAgent(subagent!, resolveSession(root, options, release).agents.map(({ id }) => id));
  const { instructions, parts, builtIn } = startUp;
  const files = [...instructions.files, ...Object.values(parts).flat()]
    .reduce((sum, { text }) => sum + estimateTokens(text), 0);
  return { files, builtIn, total: files + builtIn };
}

/**
 * What the main conversation, or a subagent, is told at start-up. `subagent` is a full id, or a tail that only one
 * agent has; the result is `undefined` when the release has no such agent.
 */
export function startUpOf(
  root: Entry,
  options: SearchOptions,
  release: Release,
  subagent?: string,
): StartUp | undefined {
  const session = { ...resolveSession(root, options, release), env: options.env };
  const asked = subagent === undefined ? undefined : findAgent(subagent, session, release);
  if (subagent !== undefined && !asked) return undefined;
  // A fork starts with all that the main conversation was told.
  const agent = asked === FORK ? undefined : asked;

  const { parts, later, leftOut, builtInCharacters } = conversationText(session, session.skills(), release, agent);
  const hooks = agent ? NO_HOOKS : startUpHookText(session, release);
  return {
    subagent: asked?.id,
    gitStatus: effectiveGitStatus(agent, session, root.at(options.cwd ?? "."), release).value,
    instructions: instructionsOf(root, options, release, agent),
    compaction: compactionOf(asked !== undefined, release),
    parts: { ...parts, hooks: hooks.parts },
    later,
    leftOut: [...hooks.leftOut, ...leftOut],
    unmeasured: hooks.unmeasured,
    builtIn: Math.round(builtInCharacters / CHARACTERS_PER_TOKEN / 1000) * 1000,
  };
}

/** The error for a subagent that is none of `ids`. */
export function unknownAgent(asked: string, ids: readonly string[]): UsageError {
  const tails = ids.filter((id) => id.endsWith(`:${asked}`));
  const meant = tails.length > 0 ? tails : [suggestId(asked, ids) ?? []].flat();
  const hint = meant.length > 0
    ? `did you mean ${listed(meant.map(code), "or")}?`
    : "`muster agents` lists those that load";
  return new UsageError(`no agent has the id ${code(asked)}; ${hint}`);
}

function findAgent(asked: string, session: Surroundings, release: Release): Agent | undefined {
  const tails = session.agents.filter(({ id }) => id.endsWith(`:${asked}`));
  return subagentWithId(asked, session, release) ?? (tails.length === 1 ? tails[0] : undefined);
}
