import { RULES } from "../../core/lint/mod.ts";
import type { Command } from "../command.ts";

/** What may follow: one of some words, a path, or text that cannot be guessed. */
export type Values = readonly string[] | "folder" | "file";

/** A word with what it means. */
export interface Described {
  readonly name: string;
  readonly summary: string;
}

/** A command or subcommand, with all that can be typed after it. */
export interface Place {
  /** The words that lead here, such as `add agent`. Empty at the top. */
  readonly path: string;
  readonly commands: readonly Described[];
  /** `values` is absent for a flag that takes none. */
  readonly flags: readonly (Described & { readonly short?: string; readonly values?: Values })[];
  /** Words that one of its arguments takes. */
  readonly words: readonly string[];
  /** Set when one of its arguments is a path. */
  readonly paths?: "folder" | "file";
}

const RULE_IDS = RULES.map(({ id }) => id).sort();

/** Every place of a command line, read from its definition, so that completion and help cannot differ. */
export function placesOf(command: Command, path: readonly string[] = []): Place[] {
  const flags = command.createHelp().visibleOptions(command).map(({ long, short, description, flags, argChoices }) => {
    const placeholder = /[<[](.+)[>\]]/.exec(flags)?.[1];
    return { name: long!, short, summary: description, values: argChoices ?? valuesFor(placeholder) };
  });
  const args = command.registeredArguments;
  const place: Place = {
    path: path.join(" "),
    commands: command.commands.map((each) => ({ name: each.name(), summary: each.description() })),
    flags,
    words: path[0] === "rules" ? RULE_IDS : args.flatMap(({ argChoices }) => argChoices ?? []),
    paths: path[0] === "check"
      ? "file"
      : args.some((argument) => ["dir", "project"].includes(argument.name()))
      ? "folder"
      : undefined,
  };
  return [place, ...command.commands.flatMap((each) => placesOf(each, [...path, each.name()]))];
}

function valuesFor(placeholder: string | undefined): Values | undefined {
  if (placeholder === undefined) return undefined;
  if (placeholder === "dir") return "folder";
  if (placeholder === "file" || placeholder === "json") return "file";
  return placeholder === "query" ? ["latest", "installed"] : placeholder === "rule-id" ? RULE_IDS : [];
}
