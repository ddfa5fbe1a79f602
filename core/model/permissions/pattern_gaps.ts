import { code } from "../../base/text.ts";
import { parsePathPattern, type PathPattern } from "../../syntax/path_rule.ts";
import type { PermissionRule } from "../../syntax/permission.ts";
import { behaviour, type BehaviourName } from "../../tables/call_behaviours.ts";
import { driveLetterRules } from "../../tables/gates/windows.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import type { RuleFlaw } from "./flaw.ts";
import { parameterOf } from "./parameters.ts";

const SEPARATOR = /[|;]|&&/;

/** Why a pattern does not match what it seems to name. The rule is in effect, for text that matches it literally. */
export type PatternGap = Pick<RuleFlaw, "reason" | "help" | "meant">;

/** The gap in the pattern of a deny or ask rule that a release reads, if it has one. Default: on Linux. */
export function patternGap(rule: PermissionRule, release?: Release): PatternGap | undefined {
  const { tool, specifier } = rule;
  if (specifier === undefined || parameterOf(rule)) return undefined;
  if (tool === "Bash") return operatorGap(specifier) ?? spellingGap(specifier);
  return tool === "Read" || tool === "Edit" ? pathGap(tool, specifier, release) : undefined;
}

function write(reason: string, meant: string): PatternGap {
  return { reason, meant, help: `write ${code(meant)}` };
}

function operatorGap(command: string): PatternGap | undefined {
  const unquoted = withoutQuoted(command);
  const hasWildcard = command.includes("*") && !command.endsWith(":*");
  if (SEPARATOR.test(unquoted)) return undefined;
  if (!(hasWildcard ? unquoted.includes(">") : unquoted.startsWith(">"))) return undefined;
  const reason = "the pattern is compared with the command without its redirection";
  const [, writer, target] = /^([^>]*)>>?[\s*]*([\w~./-]\S*?)(?::\*)?$/.exec(command) ?? [];
  if (target === undefined) return { reason, help: "write an `Edit(path)` rule for the files to protect" };
  const meant = `Edit(${target.replace(/^\/(?!\/)/, "//").replace(/\/\*$/, "/**")})`;
  // An `Edit` rule stops every writer, which is the same only where the rule names none.
  return /^[\s*]*$/.test(writer) ? write(reason, meant) : { reason, help: `write ${code(meant)}` };
}

function spellingGap(command: string): PatternGap | undefined {
  const gap = (reason: string, meant: string): PatternGap => write(reason, `Bash(${meant})`);
  if (/^\s/.test(command)) return gap("the space at its start is part of the pattern", command.trim());
  if (/\s:\*$/.test(command)) {
    return gap("the space before `:*` is part of the prefix", `${command.slice(0, -2).trim()}:*`);
  }
  if (/^[\w-]+:(?!\*$)/.test(command)) {
    return gap("the colon after the program's name is an ordinary character", command.replace(/: ?/, " "));
  }
  if (command.endsWith(":*") && /^\*| \* /.test(command)) {
    return gap(
      "before a closing `:*`, another `*` is an ordinary character",
      `${command.slice(0, -2).replace(/\*$/, "")}*`,
    );
  }
  if (/:\*.*:\*$/.test(command)) {
    return {
      reason: "`:*` stands for the rest of the command only at the end, and is ordinary text before that",
      help: "use `*` alone for any text, the last one too",
    };
  }
  if (!/^\^|\w\.\*\w/.test(command)) return undefined;
  const glob = command.replace(/^\^|\$$/g, "").replaceAll(".*", "*");
  return {
    reason: "a pattern is not a regular expression",
    help: `use \`*\` for any text, as in ${code(`Bash(${glob})`)}`,
  };
}

/** The behaviour that a pattern needs if it is only an anchor and `**`, which some releases take for no path at all. */
export function behaviourForAll({ anchor, line }: PathPattern): BehaviourName | undefined {
  if (line !== "**" || anchor === "cwd") return undefined;
  return anchor === "root" ? "rootAloneMatches" : "anchorAloneMatches";
}

function pathGap(tool: string, path: string, release?: Release): PatternGap | undefined {
  const gap = (reason: string, meant: string): PatternGap => write(reason, `${tool}(${meant})`);
  const [start, braced, bare] = /^\$(?:\{(\w+)\}|(\w+))\//.exec(path) ?? [];
  if (start !== undefined) {
    const reason = "variables are not expanded in a rule";
    const anchor = new Map([["HOME", "~/"], ["CLAUDE_PROJECT_DIR", "/"], ["PWD", "./"]]).get(braced ?? bare);
    return anchor ? gap(reason, anchor + path.slice(start.length)) : { reason, help: "write the path itself" };
  }
  // A `\*` at the very end is a wildcard, so `keys\*` does match that folder.
  if (/\\[\w.]|[\w.*~:]\\\*./.test(path)) {
    const isAnchored = /^(?:[a-z]:|~|\\)\\/i.test(path);
    if (isAnchored && release && isOnWindows(release) && release.read(driveLetterRules)) return undefined;
    const meant = path.replace(/\\+/g, (run, at) => at === 0 && run.length > 1 ? "//" : "/").replace(
      /^([a-z]):\//i,
      (_, drive: string) => `//${drive.toLowerCase()}/`,
    );
    return gap("a backslash does not separate folders in a rule", meant);
  }
  const needed = release && path.endsWith("/**") && behaviourForAll(parsePathPattern(path));
  if (needed && release.read(behaviour(needed)) === false) {
    return gap("`**` with no folder before it matches nothing", path.slice(0, -1));
  }
  if (path.startsWith("../")) {
    const help = "start the path with `~/`, or with `//` if it is absolute";
    return { reason: "a pattern cannot leave its folder with `..`", help };
  }
  const eachOwn = "write one rule for each path";
  if (/\{[^{}]*,[^{}]*\}/.test(path)) return { reason: "braces are not expanded in a rule", help: eachOwn };
  return /, ?[*.~/]|\.\w+, /.test(path) ? { reason: "a rule takes one path, not a list", help: eachOwn } : undefined;
}

/** The gap of a Bash pattern with `*` that spans several commands, on a release that is not shown to match it. */
export function pipelineGap({ tool, specifier = "" }: PermissionRule, release: Release): PatternGap | undefined {
  const hasWildcard = tool === "Bash" && specifier.includes("*") && !specifier.endsWith(":*");
  if (!hasWildcard || !SEPARATOR.test(withoutQuoted(specifier))) return undefined;
  const spans = release.read(behaviour("denySpansCommands"));
  if (spans) return undefined;
  return {
    reason: `a rule with \`*\` ${
      spans === null ? "may be" : "is"
    } compared only with each command of a pipeline or list`,
    help: "write a rule for one of the commands, such as `Bash(curl:*)`",
  };
}

function withoutQuoted(command: string): string {
  return command.replace(/'[^']*'|"[^"]*"/g, "''");
}
