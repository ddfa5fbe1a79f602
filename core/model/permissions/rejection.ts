import { code } from "../../base/text.ts";
import { parsePermissionRule, type PermissionRule } from "../../syntax/permission.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import * as gates from "../../tables/gates/permissions.ts";
import { settingsBashStarTolerated, settingsMalformedRuleTolerated } from "../../tables/gates/settings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { isMcpTool, isWholeServer } from "../../tables/tools.ts";
import { malformed, type RuleFlaw } from "./flaw.ts";
import { parameterOf } from "./parameters.ts";
import { shapeFlaw } from "./rule_shape.ts";
import type { RuleText } from "./written_rules.ts";

/** The flaws for which a release calls a rule invalid. It keeps a rule with any other flaw, which then matches nothing. */
export function rejection(entry: RuleText, release: Release): RuleFlaw | undefined {
  const rule = parsePermissionRule(entry.text);
  const flaw = invalidShape(entry.text, release) ?? (rule && invalidPattern(rule, entry.list, release));
  if (!flaw) return undefined;
  return { ...flaw, losesFile: flaw.kind === "too-new" || !release.read(settingsMalformedRuleTolerated) };
}

/** The flaw of a Bash rule whose `*` a release does not take as a wildcard. */
export function earlyWildcard(command: string): RuleFlaw {
  const prefix = /^([^*]*[^*: ]) ?\*$/.exec(command)?.[1];
  const meant = prefix && `Bash(${prefix}:*)`;
  return {
    kind: "too-new",
    reason: "only a closing `:*` is a wildcard",
    help: orTarget(`write ${meant ? code(meant) : "a prefix that ends in `:*`"}`, gates.bashRuleWildcards),
    meant,
    isSame: command.endsWith(" *"),
  };
}

/** The flaw of a rule that has an older spelling with the same meaning. */
export function respelled(reason: string, meant: string): RuleFlaw {
  return { kind: "too-new", reason, meant, isSame: true, help: `write ${code(meant)}, which every release reads` };
}

function until(gate: Gate<boolean>, release: Release, flaw: RuleFlaw): RuleFlaw | undefined {
  return release.read(gate) ? undefined : { ...flaw, help: orTarget(flaw.help, gate) };
}

function invalidShape(text: string, release: Release): RuleFlaw | undefined {
  if (/^$|^[a-z][^_(]*(\(|$)|^\w+\((\)|[^()]*)$/.test(text)) return shapeFlaw(text);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (count(/(?<!\\)\(/g) === count(/(?<!\\)\)/g)) return undefined;
  const flaw = malformed("its parentheses do not pair up", undefined, "write `*` in place of the unpaired one");
  return until(gates.ruleUnpairedParenthesis, release, flaw);
}

function invalidPattern(rule: PermissionRule, list: RuleText["list"], release: Release): RuleFlaw | undefined {
  const { tool, specifier } = rule;
  if (specifier === undefined) return undefined;
  if (isMcpTool(tool)) {
    const flaw = malformed("a rule for an MCP tool takes no pattern", tool);
    if (list === "allow" || isWholeServer(tool) || !parameterOf(rule)) return flaw;
    return until(gates.mcpRuleParameters, release, malformed(flaw.reason, undefined, `write ${code(tool)}`));
  }
  if (tool === "Bash") return invalidCommand(specifier, release);
  if (specifier === "*") return undefined;
  if (tool === "WebFetch" && (!specifier.startsWith("domain:") || specifier.includes("://"))) {
    const host = /^(?:(?:domain|url):)?(?:[\w*]+:\/\/)?([\w*-]+(?:\.[\w*-]+)+|localhost)(?:[:/]|$)/.exec(specifier)
      ?.[1];
    const meant = host && `WebFetch(domain:${host})`;
    return malformed(
      "`WebFetch` takes `domain:` and a host name",
      meant,
      "write `WebFetch(domain:HOST)` or `WebFetch`",
    );
  }
  if (tool === "WebSearch" && /[*?]/.test(specifier)) {
    return malformed("`WebSearch` takes no wildcards", undefined, "write `WebSearch`, which covers every search");
  }
  return tool === "Read" || tool === "Edit" || tool === "Write" ? invalidPath(tool, specifier, release) : undefined;
}

function invalidCommand(command: string, release: Release): RuleFlaw | undefined {
  if (command === ":*") return malformed("it has no command before `:*`", "Bash");
  if (command === "*") {
    return release.read(settingsBashStarTolerated) ? undefined : respelled("a lone `*` is not accepted yet", "Bash");
  }
  if (command.includes(":*") && !command.endsWith(":*")) {
    // After the program's name a space was meant. Later the colon is part of an argument, which `*` covers.
    const meant = `Bash(${command.replace(/^(\S+?):\*/, "$1 *").replaceAll(":*", "*")})`;
    return until(gates.bashColonStarInside, release, malformed("`:*` is allowed only at the end", meant));
  }
  const prefix = command.replaceAll(":*", "");
  const isRefused = prefix.includes(" * ") || (prefix.includes("*") && !prefix.includes("/"));
  if (!isRefused || release.read(gates.bashRuleWildcards)) return undefined;
  const isSpared = prefix.includes("*.") && !prefix.includes(" * ") && release.read(gates.bashStarBeforeDot);
  return isSpared ? undefined : earlyWildcard(command);
}

function invalidPath(tool: string, path: string, release: Release): RuleFlaw | undefined {
  if (path.endsWith(":*")) {
    const stem = path.slice(0, -2);
    const meant = /^\**$/.test(stem) ? tool : `${tool === "Read" ? tool : "Edit"}(${stem.replace(/[^*]$/, "$&*")})`;
    return malformed("`:*` belongs in Bash rules only", meant);
  }
  if (!path.includes("*") || /^\*|\*$|\*\*|\/\*|\*\./.test(path)) return undefined;
  const help = "put the `*` at the start or end of the path, after a `/` or before a `.`";
  return until(gates.pathStarInsideName, release, malformed("it has a `*` in the middle of a name", undefined, help));
}
