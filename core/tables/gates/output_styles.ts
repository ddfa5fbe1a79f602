import { type Gate, observed } from "./gate.ts";

export const conciseStyleBuiltIn: Gate<boolean> = {
  id: "outputStyles.concise",
  summary: "Concise is a built-in output style.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.237", value: true }],
  evidence: observed("settings/late-forms"),
};

export const pluginStylesLoad: Gate<boolean> = {
  id: "outputStyles.inPlugins",
  summary: "A plugin can bring output styles.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.42", value: true }],
  evidence: observed("plugins/style-and-option"),
};

export const pluginStyleKeepsCoding: Gate<boolean> = {
  id: "outputStyles.keepCodingInPlugins",
  summary: "`keep-coding-instructions` works in a plugin's output style.",
  history: [{ since: "2.0.42", value: false }, { since: "2.1.94", value: true }],
  evidence: observed("plugins/style-and-option"),
};
