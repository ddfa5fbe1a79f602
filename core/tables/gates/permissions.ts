import { type Evidence, type Gate, observed } from "./gate.ts";

export const agentRuleSpelling: Gate<boolean> = {
  id: "permissions.agentSpelling",
  summary: "A deny rule written Agent(x) blocks the agent x. Task(x) does so on every release.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.63", value: true }],
  evidence: observed("runtime/deny-rules"),
};

export const bashRuleWildcards: Gate<boolean> = {
  id: "permissions.bashWildcards",
  summary: "In a Bash rule, * is any text. Earlier only a closing :* works, and any other * can make the file invalid.",
  history: [{ since: "2.0.25", value: false }, { since: "2.0.77", value: true }],
  evidence: observed("runtime/bash-rule-wildcards"),
};

function arrival(id: string, summary: string, since: string, evidence: Evidence): Gate<boolean> {
  return { id, summary, history: [{ since: "2.0.12", value: false }, { since, value: true }], evidence };
}

const accepted = (id: string, summary: string, since: string): Gate<boolean> =>
  arrival(id, summary, since, observed("settings/invalid-rules"));
const matched = (id: string, summary: string, since: string): Gate<boolean> =>
  arrival(id, summary, since, observed("permissions/rule-forms"));

export const bashStarBeforeDot: Gate<boolean> = accepted(
  "permissions.bashStarBeforeDot",
  "A Bash rule with *. in it, such as Bash(cat *.md), is valid.",
  "2.0.71",
);

export const pathStarInsideName: Gate<boolean> = accepted(
  "permissions.pathStarInsideName",
  "A path rule with * in the middle of a name, such as Read(id*key), is valid.",
  "2.1.172",
);

export const ruleUnpairedParenthesis: Gate<boolean> = accepted(
  "permissions.unpairedParenthesis",
  "A rule with an unpaired parenthesis inside its pattern is valid.",
  "2.1.260",
);

export const bashColonStarInside: Gate<boolean> = accepted(
  "permissions.bashColonStarInside",
  "A Bash rule with :* before its end is valid. The colon is then an ordinary character.",
  "2.1.282",
);

export const mcpRuleParameters: Gate<boolean> = accepted(
  "permissions.mcpParameters",
  "A deny or ask rule mcp__server__tool(parameter:value) is valid.",
  "2.1.352",
);

export const toolNameWildcards: Gate<boolean> = matched(
  "permissions.toolNameWildcards",
  "In a deny or ask rule, * in the tool's name is any text.",
  "2.1.166",
);

export const ruleParameters: Gate<boolean> = matched(
  "permissions.parameters",
  "A deny or ask rule Tool(parameter:value) matches the calls with that input.",
  "2.1.178",
);

export const mcpAllowPatterns: Gate<boolean> = {
  id: "permissions.mcpAllowPatterns",
  summary: "An allow rule with * after the start of an MCP tool's name, such as mcp__server__get*, is valid.",
  history: [{ since: "2.1.166", value: false }, { since: "2.1.169", value: true }],
  evidence: observed("settings/invalid-rules"),
};

export const mcpServerStar: Gate<boolean> = matched(
  "permissions.mcpServerStar",
  "The rule mcp__server__* covers every tool of the server, as mcp__server does.",
  "2.0.70",
);
