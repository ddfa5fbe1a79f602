import implementer from "../../templates/agents/build/implementer.md" with { type: "text" };
import investigator from "../../templates/agents/research/investigator.md" with { type: "text" };
import reviewer from "../../templates/agents/review/reviewer.md" with { type: "text" };
import security from "../../templates/agents/review/security.md" with { type: "text" };
import tests from "../../templates/agents/review/tests.md" with { type: "text" };
import type { Files } from "./files.ts";

/** The name of a set of agents to start from. */
export type PresetName = "team" | "review" | "minimal" | "orchestrator";

const RESEARCH = { "agents/research/investigator.md": investigator };
const REVIEW = { "agents/review/reviewer.md": reviewer, "agents/review/security.md": security };
const TEAM = { ...RESEARCH, "agents/build/implementer.md": implementer, ...REVIEW };

/** A set of agents to start from. */
export interface Preset {
  readonly summary: string;
  readonly agents: Files;
  /** Adds a lead agent for the main conversation, which may spawn only these agents. */
  readonly lead?: boolean;
}

/** The sets of agents to start from. */
export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  team: {
    summary: "an investigator, an implementer and two reviewers",
    agents: TEAM,
  },
  review: {
    summary: "reviewers of code, security and tests, who only read",
    agents: { ...REVIEW, "agents/review/tests.md": tests },
  },
  minimal: { summary: "one investigator, to build on", agents: RESEARCH },
  orchestrator: { summary: "the team, and a lead who runs the main conversation", agents: TEAM, lead: true },
};
