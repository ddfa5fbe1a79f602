import process from "node:process";
import { UsageError } from "../core/base/errors.ts";
import type { Command } from "../generator/command.ts";
import { tell } from "../generator/terminal.ts";

/** Runs a task's command line. A mistake in its use is a message and exit code 2, as in the CLI. */
export async function runTool(program: Command): Promise<void> {
  try {
    await program.parseAsync(process.argv.slice(2), { from: "user" });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    tell(`error: ${error.message}`);
    process.exitCode = 2;
  }
}

/** The parser of an option that takes a whole number. */
export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new UsageError(`${JSON.stringify(text)} is no whole number`);
  return Number(text);
}
