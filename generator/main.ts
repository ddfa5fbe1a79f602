import process from "node:process";
import { printable, UsageError } from "../core/base/mod.ts";
import { CommanderError } from "./command.ts";
import { buildProgram } from "./program.ts";
import { palette, tell } from "./terminal.ts";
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
  const expected = error instanceof UsageError || error instanceof WriteError ||
    (error instanceof Error && "syscall" in error);
  const message = expected
    ? error.message
    : `${error}\nThis is a fault in Muster. MUSTER_DEBUG=1 shows where it arose.`;
  tell(`${palette(process.stderr).red("error:")} ${message.split("\n").map(printable).join("\n")}`);
  if (process.env.MUSTER_DEBUG && error instanceof Error) tell(error.stack ?? "");
  process.exitCode = error instanceof WriteError ? 1 : 2;
}
