import { type Gate, observed } from "./gate.ts";

/** The variable that names a model for subagents. */
export const MODEL_VARIABLE = "CLAUDE_CODE_SUBAGENT_MODEL";

export const folderAgentModelIds: Gate<boolean> = {
  id: "model.looseFullId",
  summary: "A project or user agent's model can be a full id, or an alias in any case. Earlier those are ignored.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.74", value: true }],
  evidence: observed("agents/field-effects"),
};

export const modelVariableWins: Gate<boolean> = {
  id: "model.variableWins",
  summary: `${MODEL_VARIABLE} beats the call and the frontmatter. Later it comes after both, and Explore ignores it.`,
  history: [{ since: "2.0.77", value: true }, { since: "2.1.251", value: false }],
  evidence: observed("runtime/subagent-model"),
};

export const perCallModel: Gate<boolean> = {
  id: "model.perCall",
  summary: "The model named in a spawn beats the frontmatter.",
  history: [
    { since: "2.0.77", value: true },
    { since: "2.1.64", value: false },
    { since: "2.1.67", value: true },
    { since: "2.1.69", value: false },
    { since: "2.1.72", value: true },
  ],
  evidence: observed("runtime/subagent-model"),
};

export const modelVariableInherit: Gate<"sent" | "main" | "unset"> = {
  id: "model.variableInherit",
  summary: `What ${MODEL_VARIABLE}=inherit does: it is sent as a model's name, forces the main model, or is as unset.`,
  history: [
    { since: "2.0.77", value: "sent" },
    { since: "2.1.128", value: "main" },
    { since: "2.1.196", value: "unset" },
  ],
  evidence: observed("runtime/subagent-model"),
};

export const exploreInheritsModel: Gate<boolean> = {
  id: "model.exploreInherits",
  summary: "The built-in Explore runs on the main model. Earlier it runs on Haiku.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.198", value: true }],
  evidence: observed("runtime/subagent-model"),
};

export const availableModelsBindAgents: Gate<boolean> = {
  id: "model.availableModels",
  summary: "The availableModels setting also limits the model that a subagent asks for.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.172", value: true }],
  evidence: observed("runtime/subagent-request"),
};

export const opusOverridesEffort: Gate<boolean> = {
  id: "model.opusOverridesEffort",
  summary: "With model: opus and no saved effort setting, the model's default effort overrides the agent's.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.111", value: true }, { since: "2.1.219", value: false }],
  evidence: observed("agents/field-effects"),
};

export const perCallModelSurvivesResume: Gate<boolean> = {
  id: "model.perCallSurvivesResume",
  summary: "A resumed agent keeps the model that its spawn named.",
  history: [{ since: "2.1.198", value: false }, { since: "2.1.211", value: true }],
  evidence: observed("terminal/named-agents", "terminal"),
  informational: true,
};
