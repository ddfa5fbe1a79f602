import { type Fix, replace } from "../../base/edit.ts";
import { code } from "../../base/text.ts";
import { formatPermissionRule, parsePermissionRule, type PermissionRule } from "../../syntax/permission.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { agentRuleSpelling, bashRuleWildcards } from "../../tables/gates/permissions.ts";
import { settingsBashStarTolerated, settingsMalformedRuleTolerated } from "../../tables/gates/settings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { KNOWN_TOOLS } from "../../tables/tools.ts";
import type { RuleEntry, RuleText } from "./written_rules.ts";

/** Why a release does not read a permission rule as it was meant. */
export interface RuleFlaw {
  /** `too-new`: a later release reads it. `unused-path`: no release looks at a path on this tool. */
  readonly kind: "malformed" | "too-new" | "unused-path";
  /** The release ignores the whole settings file for it, unless that is managed settings and the release spares those. */
  readonly losesFile?: boolean;
  /** A clause, such as `it has empty parentheses`. */
  readonly reason: string;
  readonly help: string;
  /** The rule to write in its place. */
  readonly meant?: string;
  /** `meant` means exactly the same on the newest release. */
  readonly isSame?: boolean;
}

/** For each tool whose own path rules have no effect, the tool that a path rule must name. */
export const TOOL_FOR_PATHS = new Map([["Write", "Edit"], ["MultiEdit", "Edit"], ["NotebookEdit", "Edit"], [
  "Glob",
  "Read",
]]);

/** The one answer to whether a release reads a rule: `undefined` when it does. */
export function ruleFlaw(entry: RuleText, release: Release): RuleFlaw | undefined {
  const rule = parsePermissionRule(entry.text);
  return rejection(entry, release) ?? (rule && (tooNew(rule, release) ?? unusedPath(rule)));
}

/** The flaws for which a release calls a rule invalid. It keeps a rule with any other flaw, which then matches nothing. */
export function rejection({ text }: RuleText, release: Release): RuleFlaw | undefined {
  const malformed = malformation(text);
  if (malformed) return { ...malformed, losesFile: !release.read(settingsMalformedRuleTolerated) };
  if (text === "Bash(*)" && !release.read(settingsBashStarTolerated)) {
    return { ...respelled("a lone `*` is not accepted yet", "Bash"), losesFile: true };
  }
  const command = /^Bash\(([^*]+ \* [^*]+)\)$/.exec(text)?.[1];
  return command && !release.read(bashRuleWildcards) ? { ...earlyWildcard(command), losesFile: true } : undefined;
}

/** The edit that writes the rule that was meant. A fix never grants what was not granted. */
export function ruleFix({ list, extent }: RuleEntry, { meant, isSame = false }: Partial<RuleFlaw>): Fix | undefined {
  if (meant === undefined || (list === "allow" && !isSame)) return undefined;
  return { safe: isSame, edits: [replace(extent(), JSON.stringify(meant))] };
}

function malformation(text: string): RuleFlaw | undefined {
  const flaw = (reason: string, meant?: string): RuleFlaw => ({
    kind: "malformed",
    reason,
    meant,
    help: meant ? `write ${code(meant)}` : "write `Tool` or `Tool(pattern)`",
  });
  if (/^\w+\([^()]*$/.test(text)) {
    return flaw("it has no closing parenthesis", text.endsWith("(") ? undefined : `${text})`);
  }
  if (/^\w+\(\)$/.test(text)) return flaw("it has empty parentheses");
  const name = /^[a-z][A-Za-z]*(?=\(|$)/.exec(text)?.[0];
  if (name === undefined) return undefined;
  const tool = KNOWN_TOOLS.find((known) => known.toLowerCase() === name.toLowerCase());
  return flaw("it starts with a lowercase letter", tool && tool + text.slice(name.length));
}

function tooNew({ tool, specifier }: PermissionRule, release: Release): RuleFlaw | undefined {
  if (tool === "Agent" && !release.read(agentRuleSpelling)) {
    const meant = formatPermissionRule({ tool: "Task", specifier: specifier === "*" ? undefined : specifier });
    return respelled("the Agent tool is still called `Task`", meant);
  }
  const hasWildcard = tool === "Bash" && specifier !== "*" && specifier?.replace(/:\*$/, "").includes("*");
  return hasWildcard && !release.read(bashRuleWildcards) ? earlyWildcard(specifier!) : undefined;
}

function respelled(reason: string, meant: string): RuleFlaw {
  return { kind: "too-new", reason, meant, isSame: true, help: `write ${code(meant)}, which every release reads` };
}

function earlyWildcard(command: string): RuleFlaw {
  const prefix = /^([^*]*[^*: ]) ?\*$/.exec(command)?.[1];
  const meant = prefix && `Bash(${prefix}:*)`;
  return {
    kind: "too-new",
    reason: "only a closing `:*` is a wildcard",
    help: orTarget(`write ${meant ? code(meant) : "a prefix that ends in `:*`"}`, bashRuleWildcards),
    meant,
    isSame: command.endsWith(" *"),
  };
}

function unusedPath({ tool, specifier }: PermissionRule): RuleFlaw | undefined {
  const checked = TOOL_FOR_PATHS.get(tool);
  if (!checked || specifier === undefined || specifier === "*") return undefined;
  const meant = `${checked}(${specifier})`;
  const reason = "paths are checked only against `Read` and `Edit` rules";
  return { kind: "unused-path", reason, meant, help: `write ${code(meant)}` };
}
