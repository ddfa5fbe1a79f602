// What hook_outcome.ts does with a few shell lines, for Windows without Git Bash.
import recorder from "../../../templates/record_hook.mjs" with { type: "text" };
import { itemsOf } from "../../base/values.ts";
import { programObstacle } from "../../syntax/portability.ts";

/** A hook as it is written. */
export type Handler = Readonly<Record<string, unknown>>;

/** What {@link recordedOnWindows} needs in the sandbox. */
export const RECORDER_FILES: Readonly<Record<string, string>> = { "probe/record.mjs": recorder };

/** In exec form these do not start even where they are installed, as they are batch files. */
const BATCH_FILES = /^(?:npm|npx|pnpm|yarn)$|\.(?:cmd|bat)$/i;

/** The handler under a name by which its end is recorded. The probe inside PowerShell looks for the comment. */
export function recordedOnWindows(handler: Handler, name: string, isExecForm: boolean): unknown {
  if (!isExecForm) return { ...handler, command: `<#muster:${name}#>${handler.command}` };
  const args = ["Z:/case/probe/record.mjs", name, handler.command, ...itemsOf(handler.args)];
  return { ...handler, command: "node", args };
}

/** Why a hook that ran starts nothing on any Windows without Git Bash, by its command and the lines of its errors. */
export function whyNotOnWindows({ command, args }: Handler, errors: readonly string[]): string | undefined {
  if (!args && /^\s*(?:"[^"]*"|'[^']*')\s*$/.test(String(command))) {
    return "PowerShell prints a command that is only a quoted path, and does not run it";
  }
  for (const line of errors) {
    const [, name] = /The term '(.+?)' is not/.exec(line) ?? /Program '(.+?)' failed to run/.exec(line) ?? [];
    if (name === undefined) continue;
    // Any other program may be installed on a user's machine, though the sandbox lacks it.
    const cause = programObstacle(name)?.cause;
    if (cause === "posix-shell" || cause === "posix-program") {
      return `it needs \`${name}\`, which Windows has only with Git Bash`;
    }
    if (cause || /[\\/=]/.test(name) || (args && BATCH_FILES.test(name))) return `Windows cannot start \`${name}\``;
  }
}
