import { type Gate, observed } from "./gate.ts";

export const frontmatterIsYaml: Gate<boolean> = {
  id: "frontmatter.yaml",
  summary: "Frontmatter is parsed as YAML, not split line by line at the first colon.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.77", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const frontmatterBomDropped: Gate<boolean> = {
  id: "frontmatter.bom",
  summary: "A byte order mark before the frontmatter is dropped, instead of hiding it.",
  history: [{ since: "2.0.25", value: false }, { since: "2.1.239", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const duplicateKeysTolerated: Gate<boolean> = {
  id: "frontmatter.duplicateKeys",
  summary: "Of two equal YAML keys the last wins, instead of the parse failing.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const repairQuotesColons: Gate<boolean> = {
  id: "frontmatter.repair.colon",
  summary: "Repairing invalid YAML quotes values that hold a colon and a space.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.64", value: true }, { since: "2.1.67", value: false }, {
    since: "2.1.69",
    value: true,
  }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const repairSparesLists: Gate<boolean> = {
  id: "frontmatter.repair.sparesLists",
  summary: "Repairing invalid YAML leaves a valid [a, b] list as it is.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.146", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const repairExpandsTabs: Gate<boolean> = {
  id: "frontmatter.repair.tabs",
  summary: "Repairing invalid YAML turns leading tabs into spaces.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.163", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const repairHandlesCrlf: Gate<boolean> = {
  id: "frontmatter.repair.crlf",
  summary: "Repairing invalid YAML also works on lines that end in CRLF, if each value to quote can only be text.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.333", value: true }],
  evidence: observed("agents/frontmatter-syntax"),
};

export const repairSparesCommented: Gate<boolean> = {
  id: "frontmatter.repair.sparesCommented",
  summary: "Repairing invalid YAML leaves a quoted value or a list as it is when blanks or a comment follow it.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.339", value: true }],
  evidence: observed("agents/yaml-parser"),
};
