import { type Command, Option } from "commander";

export { Argument, Command, CommanderError, InvalidArgumentError, Option } from "commander";

/** What a file under `commands/` exports. An action reports failure by setting `process.exitCode` or throwing. */
export interface CommandModule {
  /** Adds the command's arguments, options, examples and action. */
  define(command: Command, wholeProgram: () => Promise<Command>): void;
}

/** `--target`, with what holds without it. */
export function targetOption(fallback = "the target in muster.yaml, or engines in plugin.json, or latest"): Option {
  return new Option(
    "-t, --target <query>",
    `Claude Code releases: a version, a semver range, "latest", "last 30" or "installed" (default: ${fallback})`,
  );
}

/** `--format`, with `pretty` as the default. */
export function formatOption(...others: string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(["pretty", "json", ...others])
    .default("pretty");
}

/** The last line of a dry run, whose list reads like that of a real one. */
export const DRY_RUN_NOTE = "Dry run: nothing was written.";

/** `--dry-run`. */
export function dryRunOption(): Option {
  return new Option("--dry-run", "list what would be written, and write nothing");
}

/** The parser for an option that may be given several times. */
export function repeatable(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

/** The closing part of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  muster ${line}`).join("\n")}`;
}
