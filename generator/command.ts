import { type Command, InvalidArgumentError, Option } from "commander";
import { type Platform, PLATFORMS } from "../core/tables/mod.ts";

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

/** `--target`, `--platform` and `--headless`, as parsed. */
export interface TargetFlags {
  readonly target?: string;
  readonly platform?: Platform[];
  readonly headless?: boolean;
}

/** `--platform`, with what holds without it. */
export function platformOption(fallback = "the platforms in muster.yaml, or linux"): Option {
  return new Option(
    "--platform <platform>",
    `where the team works; Windows facts come from Wine, and macOS facts from documentation alone (repeatable; default: ${fallback})`,
  ).choices(PLATFORMS).argParser((name: string, previous: string[] | undefined) => {
    if (PLATFORMS.includes(name as Platform)) return repeatable(name, previous);
    throw new InvalidArgumentError(`Allowed choices are ${PLATFORMS.join(", ")}. Repeat --platform to give several.`);
  });
}

/** `--headless`. */
export function headlessOption(): Option {
  return new Option("--headless", "answer for claude -p, where that differs from a terminal");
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
