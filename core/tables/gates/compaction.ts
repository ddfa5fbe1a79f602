import { type Gate, observed } from "./gate.ts";

export const instructionsReread: Gate<boolean> = {
  id: "compaction.instructions",
  summary: "After a compaction, CLAUDE.md and the rules without paths are read again from disk.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const recentInstructionsResent: Gate<boolean> = {
  id: "compaction.recentInstructions",
  summary:
    "After a compaction, a subfolder's CLAUDE.md and a rule with paths are sent again if a recent Read brought them in.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const skillListingResent: Gate<boolean> = {
  id: "compaction.skillListing",
  summary: "After a compaction, the descriptions of skills are sent again.",
  history: [{ since: "2.1.62", value: true }, { since: "2.1.84", value: false }, { since: "2.1.304", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const agentListingResent: Gate<boolean> = {
  id: "compaction.agentListing",
  summary: "After a compaction, Claude still has the descriptions of agents.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const invokedSkillsResent: Gate<boolean> = {
  id: "compaction.invokedSkills",
  summary: "After a compaction, the skills that were invoked are sent again, in a subagent too.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const sessionStartHooksRerun: Gate<boolean> = {
  id: "compaction.sessionStartHooks",
  summary: "After a compaction, what SessionStart hooks printed is gone, and those that match compact print again.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const subagentInstructionsReread: Gate<boolean> = {
  id: "compaction.subagent.instructions",
  summary:
    "After a subagent's compaction, CLAUDE.md is read again from disk. Otherwise it keeps the text that it started with.",
  history: [{ since: "2.1.62", value: false }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const subagentSkillListingResent: Gate<boolean> = {
  id: "compaction.subagent.skillListing",
  summary: "After a subagent's compaction, the descriptions of skills are sent again.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.304", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const preloadedSkillsResent: Gate<boolean> = {
  id: "compaction.subagent.preloadedSkills",
  summary: "After a subagent's compaction, the skills in its skills field are sent again.",
  history: [{ since: "2.1.62", value: false }],
  evidence: observed("terminal/compaction", "terminal"),
};

export const subagentGetsSessionStartText: Gate<boolean> = {
  id: "compaction.subagent.sessionStartHooks",
  summary: "After a subagent's compaction, it is sent what SessionStart hooks print, which it did not start with.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
  informational: true,
};
