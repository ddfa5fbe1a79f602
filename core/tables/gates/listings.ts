import { type Gate, observed } from "./gate.ts";

export const agentsListedAtStart: Gate<boolean> = {
  id: "listing.agentsAtStart",
  summary: "The first request carries the descriptions of agents.",
  history: [{ since: "2.1.62", value: true }, { since: "2.1.69", value: false }, { since: "2.1.70", value: true }],
  evidence: observed("context/listings"),
};

export const undescribedSkillsListed: Gate<boolean> = {
  id: "listing.undescribedSkills",
  summary: "A user's or project's skill with no description is listed by its first line. A plugin's is never listed.",
  history: [
    { since: "2.1.62", value: false },
    { since: "2.1.64", value: true },
    { since: "2.1.67", value: false },
    { since: "2.1.69", value: true },
  ],
  evidence: observed("context/listings"),
};

export const twinSkillsListed: Gate<boolean> = {
  id: "listing.twinSkills",
  summary: "A user's and a project's skill of one name are both listed. Otherwise only the user's is.",
  history: [{ since: "2.1.62", value: true }, { since: "2.1.216", value: false }],
  evidence: observed("context/listings"),
};

export const scopedSkillsWait: Gate<boolean> = {
  id: "listing.scopedSkillsWait",
  summary: "A skill with paths is left out of the listing at start-up.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("context/listings"),
};

export const skillDescriptionCap: Gate<number | null> = {
  id: "listing.skillDescriptionCap",
  summary: "The characters of a skill's description that the listing keeps, or null for all.",
  history: [{ since: "2.1.62", value: null }, { since: "2.1.86", value: 250 }, { since: "2.1.105", value: 1536 }],
  evidence: observed("context/listings"),
};

export const descriptionCapSetting: Gate<boolean> = {
  id: "listing.descriptionCapSetting",
  summary: "The skillListingMaxDescChars setting replaces the cap on a skill's description.",
  history: [{ since: "2.1.86", value: false }, { since: "2.1.105", value: true }],
  evidence: observed("context/listing-cap-setting"),
};

export const skillOverridesSetting: Gate<boolean> = {
  id: "listing.skillOverrides",
  summary: "The skillOverrides setting hides a skill from the model, or lists only its name.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.129", value: true }],
  evidence: observed("context/listings"),
};

export const pluginTextEscaped: Gate<boolean> = {
  id: "listing.pluginTextEscaped",
  summary: "In the list of agents, a plugin's < becomes &lt; (but for <example> tags), and an id with one is left out.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.339", value: true }],
  evidence: observed("agents/yaml-parser"),
};

export const skillListingBudget: Gate<number> = {
  id: "listing.skillBudget",
  summary: "The share of the context window that the listing of skills may take, at four characters a token.",
  history: [{ since: "2.1.62", value: 0.02 }, { since: "2.1.86", value: 0.01 }],
  evidence: observed("skills/invoking"),
};
