import { UsageError } from "../../base/errors.ts";
import { code, listed } from "../../base/text.ts";
import type { Agent } from "../../model/agents/agent.ts";
import { suggestId } from "../../model/agents/lookup.ts";
import { bodyOf } from "../../model/instructions/imports.ts";
import { instructionsOf } from "../../model/instructions/instructions.ts";
import type { Instructions } from "../../model/instructions/types.ts";
import { fieldText, type Surroundings } from "../../model/session/effective/context.ts";
import { fieldEffect } from "../../model/session/effective/fields.ts";
import { effectivePlacement } from "../../model/session/effective/placement.ts";
import { effectiveTools } from "../../model/session/effective/tools.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { resolveSession } from "../../model/session/session.ts";
import { sessionSkills } from "../../model/skills/skills.ts";
import type { Entry } from "../../source/entry.ts";
import { promptSize } from "../../tables/gates/prompt_size.ts";
import type { Release } from "../../tables/releases/release.ts";
import { startUpHookText } from "./hook_text.ts";
import { agentListing, preloadedSkills, skillListing } from "./listings.ts";
import type { LaterPart, LeftOut, Part } from "./part.ts";
import { estimateTokens } from "./tokens.ts";

/** The kinds of text, besides instruction files, that a conversation starts with. */
export const PART_KINDS = ["prompt", "preloaded", "hooks", "agents", "skills"] as const;

/** The agent's own prompt, preloaded skills, the text of hooks, and the listings of agents and of skills. */
export type PartKind = typeof PART_KINDS[number];

/** What one conversation is told on one release. */
export interface StartUp {
  /** The subagent's full id. Absent for the main conversation. */
  readonly subagent?: string;
  readonly instructions: Instructions;
  readonly parts: Readonly<Record<PartKind, readonly Part[]>>;
  readonly later: readonly LaterPart[];
  readonly leftOut: readonly LeftOut[];
  /** Files with start-up hooks whose output cannot be known without running them. */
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

const NOTHING = { parts: [], later: [], leftOut: [], unmeasured: [] } as const;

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
  options: SessionOptions,
  release: Release,
  subagent?: string,
): StartUp | undefined {
  const session = { ...resolveSession(root, options, release), env: options.env };
  const isMain = subagent === undefined;
  const agent = isMain ? session.agents.find(({ id }) => id === session.main?.id) : findAgent(subagent, session.agents);
  if (!isMain && !agent) return undefined;

  const { skills, shadowed } = sessionSkills(root.at(options.cwd ?? "."), options, session.plugins, release);
  const { has, hasAll } = toolsOf(agent, isMain, session, release);
  const listedSkills = has("Skill") ? skillListing(skills, session, release) : NOTHING;
  const listedAgents = isMain && has("Agent") ? agentListing(session, release) : NOTHING;
  const preloaded = isMain ? NOTHING : preloadedSkills(agent!, skills, session, release);
  const hooks = isMain ? startUpHookText(session, release) : NOTHING;
  const sizes = release.read(promptSize);
  const remembers = !isMain && fieldEffect("memory", agent!, session, "foreground", release)?.applies;
  const characters = sizes[!hasAll ? "fewTools" : isMain ? "main" : "allTools"] + (remembers ? sizes.memory : 0);
  return {
    subagent: isMain ? undefined : agent!.id,
    instructions: instructionsOf(root, options, release, isMain ? undefined : agent),
    parts: {
      prompt: agent && agent.scope !== "builtin" ? [promptOf(agent)] : [],
      preloaded: preloaded.parts,
      hooks: hooks.parts,
      agents: listedAgents.parts,
      skills: listedSkills.parts,
    },
    later: listedSkills.later,
    leftOut: [
      ...[preloaded, hooks, listedAgents, listedSkills].flatMap(({ leftOut }) => leftOut),
      ...has("Skill") ? shadowed : [],
    ],
    unmeasured: hooks.unmeasured,
    builtIn: Math.round(characters / CHARACTERS_PER_TOKEN / 1000) * 1000,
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

function findAgent(asked: string, agents: readonly Agent[]): Agent | undefined {
  const tails = agents.filter(({ id }) => id.endsWith(`:${asked}`));
  return agents.find(({ id }) => id === asked) ?? (tails.length === 1 ? tails[0] : undefined);
}

function promptOf(agent: Agent): Part {
  return {
    name: agent.id,
    file: agent.file,
    text: agent.file ? bodyOf(agent.file).trim() : fieldText(agent, "prompt") ?? "",
  };
}

function toolsOf(
  agent: Agent | undefined,
  isMain: boolean,
  session: Surroundings,
  release: Release,
): { has: (tool: string) => boolean; hasAll: boolean } {
  if (!agent) return { has: () => true, hasAll: true };
  const mode = isMain ? "main" : effectivePlacement(agent, session, release).value;
  const { value, removed } = effectiveTools(agent, session, mode, release);
  return {
    has: (tool) => value ? value.includes(tool) : !removed.some((entry) => entry.value === tool),
    hasAll: value === null,
  };
}
