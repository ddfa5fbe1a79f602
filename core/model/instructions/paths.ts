import ignore from "ignore";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import { frontmatterOf } from "../parsed.ts";

// Claude Code's documented budget for the braces of one rule.
const MAX_EXPANSIONS = 1000;

/** The patterns that hold a rule back until a file is read, or `undefined` when it loads at start-up. */
export function pathsOf(rule: Entry, release: Release): string[] | undefined {
  if (!rule.text?.includes("paths")) return undefined;
  const patterns = [frontmatterOf(rule, release).fields.get("paths")].flat()
    .flatMap((value) => typeof value === "string" ? value.match(/(?:\{[^{}]*\}|[^,])+/g) ?? [] : [])
    .map((pattern) => pattern.trim()).filter(Boolean);
  return patterns.every((pattern) => pattern === "**") ? undefined : patterns;
}

/** Tests a relative path against a rule's patterns. They work like the lines of a `.gitignore`, with braces added. */
export function pathsMatcher(patterns: readonly string[]): (path: string) => boolean {
  return gitignoreMatcher(patterns.flatMap(expandBraces).map((pattern) => pattern.replace(/(?<=.)\/\*\*$/, "")));
}

/** Tests a relative path against the lines of a `.gitignore`. A line that is no valid pattern matches nothing. */
export function gitignoreMatcher(lines: readonly string[]): (path: string) => boolean {
  const matcher = ignore().add(lines.filter(isValid));
  return (path) => ignore.isPathValid(path) && matcher.ignores(path);
}

/** What a `.gitignore` says of a relative path: that it is ignored, that it is included again, or nothing. */
export function gitignoreVerdicts(lines: readonly string[]): (path: string) => boolean | undefined {
  const matcher = ignore({ ignorecase: false }).add(lines.filter((line) => /^[^#]/.test(line) && isValid(line)));
  return (path) => {
    const result = ignore.isPathValid(path) ? matcher.test(path) : undefined;
    return result?.ignored || (result?.unignored ? false : undefined);
  };
}

function isValid(line: string): boolean {
  try {
    ignore().add(line).ignores("a");
    return true;
  } catch {
    return false;
  }
}

function expandBraces(pattern: string): string[] {
  let expanded = [""];
  for (const [index, piece] of pattern.split(/\{([^{}]+)\}/).entries()) {
    const choices = index % 2 ? piece.split(",").map((choice) => choice.trim()) : [piece];
    if (expanded.length * choices.length > MAX_EXPANSIONS) return [pattern];
    expanded = expanded.flatMap((start) => choices.map((choice) => start + choice));
  }
  return expanded;
}
