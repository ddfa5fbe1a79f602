import { fragmentIndex } from "../../base/fragment_index.ts";
import { once } from "../../base/once.ts";
import { groupBy } from "../../base/values.ts";
import { type CommandPattern, parseCommandPattern } from "../../syntax/command_rule.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import { parsePathPattern, type PathPattern } from "../../syntax/path_rule.ts";
import { matchesPieces, matchesWildcard } from "../../syntax/wildcard.ts";
import { isMcpTool, toolOf } from "../../tables/tools.ts";
import { gitignoreMatcher } from "../instructions/paths.ts";
import { parameterOf } from "./parameters.ts";
import { type WrittenRule, writtenRules } from "./written_rules.ts";

/** A Bash rule with its pattern. */
export interface CommandRule extends CommandPattern {
  readonly rule: WrittenRule;
}

/** A rule for paths with its pattern. */
export interface PathRule extends PathPattern {
  readonly rule: WrittenRule;
}

/**
 * The rules of one settings file, each parsed once and filed by what it can match. Nothing here depends on the release,
 * so a look-up is remembered, and only the few rules that it finds have to be checked against one.
 */
export class Policy {
  readonly #byTool: Map<string, WrittenRule[]>;
  readonly #toolPatterns: readonly WrittenRule[];
  readonly #byProgram: Map<string | undefined, CommandRule[]>;
  readonly #paths: readonly PathRule[];
  readonly #commandsIn: (text: string) => CommandRule[];
  readonly #pathsIn: (path: string) => PathRule[];
  readonly #domainsIn: (specifier: string) => WrittenRule[];
  readonly #found = new Map<string, Map<string, readonly unknown[]>>();

  constructor(rules: readonly WrittenRule[]) {
    const hasPattern = (rule: WrittenRule): boolean => !isForWholeTool(rule) && !parameterOf(rule);
    const commands = rules.filter((rule) => rule.tool === "Bash" && hasPattern(rule));
    const paths = rules.filter((rule) => PATH_TOOLS.includes(rule.tool) && hasPattern(rule));
    const filed = new Set([...commands, ...paths]);
    this.#byTool = groupBy(rules.filter((rule) => !filed.has(rule)), ({ tool }) => toolOf(tool));
    this.#toolPatterns = rules.filter(({ tool }) => tool.includes("*"));
    const commandRules = commands.map((rule) => ({ ...parseCommandPattern(rule.specifier!), rule }));
    this.#byProgram = groupBy(commandRules, ({ program }) => program);
    this.#paths = paths.map((rule) => ({ ...parsePathPattern(rule.specifier!), rule }));
    this.#commandsIn = fragmentIndex(commandRules, ({ pieces }) => pieces.join(" ").split(/\s/));
    this.#pathsIn = fragmentIndex(this.#paths, ({ fragments }) => fragments);
    const domains = this.forTool("WebFetch").filter(hasPattern);
    this.#domainsIn = fragmentIndex(domains, ({ specifier }) => specifier!.split(/[*.]/));
  }

  /** The rules that name a tool, its MCP server or a pattern of names, except those for commands and paths. */
  forTool(tool: string): readonly WrittenRule[] {
    return this.#remembered("tool", tool, () => [
      ...this.#byTool.get(tool) ?? [],
      ...isMcpTool(tool) && this.#byTool.get(tool.split("__", 2).join("__")) || [],
      ...this.#toolPatterns.filter((rule) => matchesWildcard(rule.tool, tool)),
    ]);
  }

  /** Those of a tool's rules that are about all its uses, or the uses with some parameter. */
  forEveryArgument(tool: string): readonly WrittenRule[] {
    return this.#remembered(
      "any",
      tool,
      () => this.forTool(tool).filter((rule) => isForWholeTool(rule) || parameterOf(rule)),
    );
  }

  /** The `WebFetch` rules with a pattern that might match a host. */
  forHost(host: string): readonly WrittenRule[] {
    return this.#remembered("host", host, () => this.#domainsIn(`domain:${host}`));
  }

  /** The Bash rules that start with a program's name. */
  forProgram(program: string): readonly CommandRule[] {
    return this.#byProgram.get(program) ?? [];
  }

  /** The Bash rules that match the text of a command on some release. */
  forCommand(text: string): readonly CommandRule[] {
    return this.#remembered("command", text, () => {
      const spaced = singleSpaced(text);
      return this.#commandsIn(text)
        .filter((pattern) =>
          matchesCommand(pattern, text) || matchesCommand(pattern, spaced) || isBare(pattern, spaced)
        );
    });
  }

  /** Every rule of a tool that has a path. */
  withPaths(tool: string): readonly WrittenRule[] {
    return this.#remembered(
      "paths",
      tool,
      () => this.#paths.map(({ rule }) => rule).filter((rule) => rule.tool === tool),
    );
  }

  /** The path rules that might match an absolute path. */
  forPath(path: string): readonly PathRule[] {
    return this.#remembered("path", path, () => this.#pathsIn(path));
  }

  #remembered<T>(question: string, key: string, find: () => readonly T[]): readonly T[] {
    const found = this.#found.get(question) ?? this.#found.set(question, new Map()).get(question)!;
    return (found.get(key) ?? found.set(key, find()).get(key)) as readonly T[];
  }
}

const PATH_TOOLS = ["Read", "Edit", "Write", "MultiEdit", "NotebookEdit", "Glob", "Grep"];

/** The rules of a settings file, ready for look-ups. */
export const policyOf: (json: JsonDocument) => Policy = once((json: JsonDocument) => new Policy(writtenRules(json)));

/** Whether a rule is about every use of a tool. */
export function isForWholeTool({ specifier = "*" }: WrittenRule): boolean {
  return specifier === "*";
}

/** Whether a pattern matches a command's text as it stands. */
export function matchesCommand({ kind, pieces }: CommandPattern, text: string): boolean {
  if (kind === "prefix" && text.startsWith(pieces[0]) && text[pieces[0].length] === " ") return true;
  return matchesPieces(pieces, text);
}

/**
 * False when no release matches a Bash rule with a command, which is far cheaper to see than deciding the call. Of a
 * command in plain words, a rule is only ever compared with an end: what is left after wrappers, or a program's folder.
 */
export function mayMatchCommand(rule: WrittenRule, text: string): boolean {
  if (isForWholeTool(rule) || parameterOf(rule) || /[^\w ./:+-]|^ | {2}| $/.test(text)) return true;
  const pattern = parseCommandPattern(rule.specifier!);
  return [...text.matchAll(/^|[ /]/g)].map(({ 0: before, index }) => text.slice(index + before.length))
    .some((end) => matchesCommand(pattern, end) || isBare(pattern, end));
}

/** Whether a command is a pattern such as `ls *` without arguments. */
export function isBare({ pieces }: CommandPattern, text: string): boolean {
  return pieces.length === 2 && pieces[1] === "" && pieces[0] === `${text} `;
}

/** A command with each run of spaces and tabs as one space. */
export function singleSpaced(text: string): string {
  return text.replace(/[ \t]+/g, " ");
}

/** Tests a path, relative to the rule's folder, as the rule would on its own. */
export const pathTest: (rule: PathRule) => (path: string) => boolean = once(({ line }: PathRule) =>
  gitignoreMatcher([line.replace(/^!/, "")])
);
