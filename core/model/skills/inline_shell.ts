// The shell commands in a skill's text, which run before Claude sees it.
import type { Extent } from "../../base/position.ts";
import type { Entry } from "../../source/entry.ts";
import { parsePermissionRule, type PermissionRule } from "../../syntax/permission.ts";
import { splitTools } from "../../syntax/tool_list.ts";
import { inlineShellNeedsApproval, shellSkipsCodeSpans } from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import { skillField, type SkillSource } from "./skill.ts";
import { matchesInBody } from "./substitution.ts";

/** A shell command whose output takes its place. */
export interface InlineCommand extends Extent {
  readonly command: string;
  /** `block` opens with three backticks and `!`. `span-end` is a `!` that ends a code span, and the text after it. */
  readonly form: "inline" | "block" | "span-end";
}

// Commands that write or run other code, so that no release takes them for read-only. Of all others nothing is said.
const NOT_READ_ONLY = new RegExp(
  "^(?:(?:ba|z)?sh|python3?|node|ruby|deno|bun|npx|uvx?|make|curl|wget|touch|mkdir|rm|mv|cp|pytest|" +
    "(?:npm|pnpm|yarn|cargo|go) (?:run|test|build|install|ci)|git (?:add|commit|push|pull|fetch|checkout|merge|rebase)|" +
    '[^\\s=]*/\\S+\\.(?:sh|py|[cm]?js)"?)(?:\\s|$)',
);

/** The shell commands that a release runs. Code blocks do not protect them. */
export function inlineCommands(file: Entry, release: Release): InlineCommand[] {
  const { text = "" } = file;
  if (!text.includes("!`") && !text.includes("```!")) return [];
  return [...matchesInBody(file, /```!([^]*?)```/g), ...matchesInBody(file, /(?<=^|\s)!`([^`]+)`/g)]
    .map(({ 0: whole, 1: command, index: start }): InlineCommand => ({
      start,
      end: start + whole.length,
      command: command.trim(),
      form: whole[0] === "`" ? "block" : endsCodeSpan(text, start) ? "span-end" : "inline",
    }))
    .filter(({ command, form }) => command !== "" && (form !== "span-end" || !release.read(shellSkipsCodeSpans)));
}

/** Why the permission check is sure to stop a command, given the skill's `allowed-tools` and these allow rules. */
export function whyRefused(
  { command }: InlineCommand,
  skill: SkillSource,
  allowed: readonly PermissionRule[],
  release: Release,
): "substitution" | "not-allowed" | undefined {
  // Nothing is sure about an entry for Bash that does not parse, so it counts as allowing all.
  const rules = [
    ...splitTools(skillField(skill, "allowed-tools", release)).map((entry): PermissionRule =>
      parsePermissionRule(entry) ?? { tool: entry.includes("Bash") ? "Bash" : entry }
    ),
    ...allowed,
  ].filter(({ tool }) => tool === "Bash" || tool === "PowerShell" || tool === "*");
  const program = (text: string): string => /^[\w-]*/.exec(text)![0];
  const prefixes = rules.map(({ specifier = "*" }) => specifier);
  if (prefixes.some((prefix) => prefix.startsWith("*"))) return undefined;
  const isUnapproved = NOT_READ_ONLY.test(command) && !/ (--version|-[vV]|--help)\b/.test(command) &&
    !prefixes.some((prefix) => program(prefix) === program(command));
  const hasSubstitution = /\$\((?!\()/.test(command.replace(/'[^']*'/g, "")) && !prefixes.includes(command);
  const cause = hasSubstitution ? "substitution" : isUnapproved ? "not-allowed" : undefined;
  return cause && release.read(inlineShellNeedsApproval) ? cause : undefined;
}

function endsCodeSpan(text: string, offset: number): boolean {
  const before = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return (before.match(/(?<!`)`(?!`)/g)?.length ?? 0) % 2 === 1;
}
