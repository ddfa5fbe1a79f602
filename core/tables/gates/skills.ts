import { documented, type Gate, observed } from "./gate.ts";

export const pluginSkillsFork: Gate<boolean> = {
  id: "skills.pluginFork",
  summary: "A plugin's skill or command with context: fork runs in a subagent. Earlier it runs in the conversation.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.101", value: true }],
  evidence: observed("plugins/skill-agent"),
};

export const skillAgentNeedsExactId: Gate<boolean> = {
  id: "skills.agentExactId",
  summary: "The agent key of a skill or command selects an agent only by its exact, full id.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("plugins/skill-agent"),
};

export const manualSkillsPreload: Gate<boolean> = {
  id: "skills.manualPreload",
  summary: "A skill with disable-model-invocation: true can be preloaded through an agent's skills.",
  history: [{ since: "2.1.62", value: false }],
  evidence: observed("agents/skill-preload"),
};

export const declaredSkillsAdd: Gate<boolean> = {
  id: "skills.declaredAdd",
  summary: "A plugin's skills/ is searched although its manifest has skills. Earlier that key replaces the folder.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.136", value: true }],
  evidence: documented("changelog"),
};

export const rootSkillLoads: Gate<boolean> = {
  id: "skills.pluginRoot",
  summary: "A SKILL.md in the folder of a plugin that has no skills/ and no skills key loads as a skill.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.142", value: true }],
  evidence: documented("changelog"),
};

export const skillIdsNormalised: Gate<boolean> = {
  id: "skills.idsNormalised",
  summary: "In a plugin skill's id, any character but a letter, a digit, _ or - becomes -, and a skill that the " +
    "manifest names by its own folder takes its id from name.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.94", value: true }],
  evidence: documented("changelog"),
};

export const skillBooleanWords: Gate<boolean> = {
  id: "skills.booleanWords",
  summary: "In a project's or user's skill, yes, on, 1 and true in any letter case count as true.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.218", value: true }],
  evidence: documented("changelog"),
};

export const displayNameKeepsPrefix: Gate<boolean> = {
  id: "skills.displayNamePrefix",
  summary: "The / menu shows a plugin skill's name after the plugin's prefix. Earlier it shows the name alone.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.216", value: true }],
  evidence: documented("skills"),
};
