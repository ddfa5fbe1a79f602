import process from "node:process";
import { CommanderError } from "./command.ts";
import { buildProgram } from "./program.ts";
import { tellError } from "./terminal.ts";
import { WriteError } from "./write_error.ts";

// The reader has what it wanted, as with `muster agents | head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
  process.exit();
});
// What cannot be told must not stop the work.
process.stderr.on("error", () => {});

const args = process.argv.slice(2);
// No top-level await: the package bundles this as CommonJS too.
buildProgram(args).then((program) => program.parseAsync(args, { from: "user" })).catch((error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else fail(error);
});

function fail(error: unknown): void {
  tellError(error);
  process.exitCode = error instanceof WriteError ? 1 : 2;
}
