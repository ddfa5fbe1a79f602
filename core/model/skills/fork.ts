import { pluginSkillsFork, skillAgentNeedsExactId } from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type SkillSource, skillText } from "./skill.ts";

/** Where a skill's text runs. */
export interface Fork {
  /** `unsupported`: the skill has `context: fork`, and the release runs it in the main conversation anyway. */
  readonly outcome: "forked" | "not-asked" | "unsupported";
  /** Its `agent`, as written. */
  readonly agent?: string;
}

/** Whether a release runs a skill in a subagent. */
export function forkOf(skill: SkillSource, release: Release): Fork {
  const agent = skillText(skill, "agent", release);
  if (skillText(skill, "context", release) !== "fork") return { outcome: "not-asked", agent };
  return { outcome: skill.plugin && !release.read(pluginSkillsFork) ? "unsupported" : "forked", agent };
}

/** Whether a forked skill's `agent` selects one of these ids. If not, a built-in agent runs the skill. */
export function selectsAgent(name: string, ids: readonly string[], release: Release): boolean {
  return ids.includes(name) || !release.read(skillAgentNeedsExactId);
}
