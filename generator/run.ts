import process from "node:process";
import { CommanderError, type CommandModule } from "./command.ts";
import { buildProgram } from "./program.ts";
import { tellError } from "./terminal.ts";
import { WriteError } from "./write_error.ts";

/** Runs this process's command line. `loaded` is the code of the command that it names, if that is already there. */
export function runCommandLine(loaded?: CommandModule): void {
  // The reader has what it wanted, as with `muster agents | head`.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(error);
    process.exit();
  });
  // What cannot be told must not stop the work.
  process.stderr.on("error", () => {});

  const args = process.argv.slice(2);
  buildProgram(args, loaded).then((program) => program.parseAsync(args, { from: "user" })).catch((error) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else fail(error);
  });
}

function fail(error: unknown): void {
  tellError(error);
  process.exitCode = error instanceof WriteError ? 1 : 2;
}
