import { splitTools } from "../../syntax/tool_list.ts";
import { promptSize } from "../../tables/gates/prompt_size.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Agent } from "../agents/agent.ts";
import { bodyOf } from "../instructions/imports.ts";
import { fieldText, type Surroundings } from "../session/effective/context.ts";
import { fieldEffect } from "../session/effective/fields.ts";
import { effectivePlacement } from "../session/effective/placement.ts";
import { effectiveTools } from "../session/effective/tools.ts";
import { preloadsOf } from "../skills/preload.ts";
import { type Skill, skillBody } from "../skills/skill.ts";
import type { SessionSkills } from "../skills/skills.ts";
import { agentListing } from "./agent_listing.ts";
import type { ContextPartKind, LaterPart, LeftOut, Part, Parts } from "./part.ts";
import { skillListing } from "./skill_listing.ts";

/** The text that Claude Code itself puts into a conversation, apart from instruction files and the output of hooks. */
export interface ConversationText {
  readonly parts: Readonly<Record<Exclude<ContextPartKind, "hooks">, readonly Part[]>>;
  readonly later: readonly LaterPart[];
  readonly leftOut: readonly LeftOut[];
  /** The rough length of Claude Code's own prompt and tool definitions. */
  readonly builtInCharacters: number;
}

const NOTHING = { parts: [], later: [], leftOut: [] } as const;

/** What the main conversation, or a subagent, starts with on one release. */
export function conversationText(
  session: Surroundings,
  skills: SessionSkills,
  release: Release,
  subagent?: Agent,
): ConversationText {
  const agent = subagent ?? session.agents.find(({ id }) => id === session.main?.id);
  const { has, hasAll } = toolsOf(agent, !subagent, session, release);
  const listedSkills = has("Skill") ? skillListing(skills, session, release) : NOTHING;
  const listedAgents = !subagent && has("Agent") ? agentListing(session, release) : NOTHING;
  const preloaded = subagent ? preloadedSkills(subagent, skills.loaded, session, release) : NOTHING;
  const sizes = release.read(promptSize);
  const remembers = subagent && fieldEffect("memory", subagent, session, "foreground", release)?.applies;
  return {
    parts: {
      prompt: agent && agent.scope !== "builtin" ? [promptOf(agent)] : subagent ? [] : selectedStyle(session),
      preloaded: preloaded.parts,
      agents: listedAgents.parts,
      skills: listedSkills.parts,
    },
    later: listedSkills.later,
    leftOut: [preloaded, listedAgents, listedSkills].flatMap(({ leftOut }) => leftOut),
    builtInCharacters: sizes[!hasAll ? "fewTools" : subagent ? "allTools" : "main"] + (remembers ? sizes.memory : 0),
  };
}

function preloadedSkills(agent: Agent, skills: readonly Skill[], session: Surroundings, release: Release): Parts {
  const effect = fieldEffect("skills", agent, session, "foreground", release);
  if (effect && !effect.applies) {
    const reason = `not preloaded: ${effect.reason}`;
    return {
      parts: [],
      leftOut: [...new Set(splitTools(agent.fields.get("skills")))].map((name) => ({ name, reason })),
    };
  }
  const parts: Part[] = [];
  const leftOut: LeftOut[] = [];
  for (const { entry: name, outcome, skill } of preloadsOf(agent, skills, release)) {
    if (!skill) leftOut.push({ name, reason: "not counted: no skill in these files has that name" });
    else if (outcome === "preloaded") {
      parts.push({ name: skill.id, file: skill.file, text: skillBody(skill, release).trim() });
    } else leftOut.push({ name, file: skill.file, reason: "not preloaded: it has `disable-model-invocation: true`" });
  }
  return { parts, leftOut };
}

function selectedStyle(session: Surroundings): Part[] {
  const { loaded = [], selected } = session.outputStyles?.() ?? {};
  return loaded.filter(({ id }) => id === selected)
    .map(({ id, file }) => ({ name: `output style ${id}`, file, text: bodyOf(file).trim() }));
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
