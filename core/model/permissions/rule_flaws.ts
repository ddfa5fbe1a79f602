import { code } from "../../base/text.ts";
import { formatPermissionRule, parsePermissionRule, type PermissionRule } from "../../syntax/permission.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import * as gates from "../../tables/gates/permissions.ts";
import type { Release } from "../../tables/releases/release.ts";
import { isWholeServer } from "../../tables/tools.ts";
import { malformed, type RuleFlaw } from "./flaw.ts";
import { parameterOf, type RuleParameter } from "./parameters.ts";
import { earlyWildcard, rejection, respelled } from "./rejection.ts";
import { shapeFlaw } from "./rule_shape.ts";
import type { RuleText } from "./written_rules.ts";

/** For each tool whose own path rules have no effect, the tool that a path rule must name. */
export const TOOL_FOR_PATHS = new Map([["Write", "Edit"], ["MultiEdit", "Edit"], ["NotebookEdit", "Edit"], [
  "Glob",
  "Read",
]]);

/** The one answer to whether a release reads a rule: `undefined` when it does. */
export function ruleFlaw(entry: RuleText, release: Release): RuleFlaw | undefined {
  const flaw = rejection(entry, release) ?? shapeFlaw(entry.text);
  const rule = parsePermissionRule(entry.text);
  if (flaw || !rule) return flaw;
  if (rule.tool.includes("*")) return toolPatternFlaw(rule.tool, entry.list, release);
  const parameter = parameterOf(rule);
  if (parameter) return parameterFlaw(rule, parameter, entry.list, release);
  return tooNew(rule, release) ?? unusedPath(rule);
}

function toolPatternFlaw(tool: string, list: RuleText["list"], release: Release): RuleFlaw | undefined {
  if (isWholeServer(tool)) {
    if (release.read(gates.mcpServerStar)) return undefined;
    return respelled("`*` is not a wildcard in a tool's name yet", tool.replace(/__\*$/, ""));
  }
  if (list === "allow" && !/^mcp__[^*]+__/.test(tool)) {
    const reason = "an allow rule takes `*` in a tool's name only after `mcp__server__`";
    return malformed(reason, undefined, "name each tool or MCP server");
  }
  const gate = list === "allow" ? gates.mcpAllowPatterns : gates.toolNameWildcards;
  if (release.read(gate)) return undefined;
  const help = orTarget("name each tool or MCP server", gate);
  return { kind: "too-new", reason: "`*` is not a wildcard in a tool's name yet", help };
}

function parameterFlaw(
  { tool }: PermissionRule,
  { name, value, isMain }: RuleParameter,
  list: RuleText["list"],
  release: Release,
): RuleFlaw | undefined {
  if (isMain) {
    const checked = tool === "Grep" ? "Read" : TOOL_FOR_PATHS.get(tool) ?? tool;
    const pattern = name === "command" ? value : value.replace(/^\/(?!\/)/, "//");
    return malformed(`a rule cannot name ${code(name)} as a parameter`, `${checked}(${pattern})`);
  }
  if (list === "allow") {
    return malformed("only deny and ask rules can match a parameter", undefined, "remove it, or allow the whole tool");
  }
  if (release.read(gates.ruleParameters)) return undefined;
  const help = orTarget("check the parameter in a PreToolUse hook", gates.ruleParameters);
  return { kind: "too-new", reason: "rules cannot match a parameter yet", help };
}

function tooNew({ tool, specifier }: PermissionRule, release: Release): RuleFlaw | undefined {
  if (tool === "Agent" && !release.read(gates.agentRuleSpelling)) {
    const meant = formatPermissionRule({ tool: "Task", specifier: specifier === "*" ? undefined : specifier });
    return respelled("the Agent tool is still called `Task`", meant);
  }
  const hasWildcard = tool === "Bash" && specifier !== "*" && specifier?.includes("*") && !specifier.endsWith(":*");
  return hasWildcard && !release.read(gates.bashRuleWildcards) ? earlyWildcard(specifier!) : undefined;
}

function unusedPath({ tool, specifier }: PermissionRule): RuleFlaw | undefined {
  const checked = TOOL_FOR_PATHS.get(tool);
  if (!checked || specifier === undefined || specifier === "*") return undefined;
  const meant = `${checked}(${specifier})`;
  const reason = "paths are checked only against `Read` and `Edit` rules";
  return { kind: "unused-path", reason, meant, help: `write ${code(meant)}` };
}
