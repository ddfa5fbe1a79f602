import { code } from "../../../base/text.ts";
import type { Obstacle } from "../../../syntax/portability.ts";

/** Why a command fails, as a clause, and what to do. */
export interface Explanation {
  readonly reason: string;
  readonly help: string;
}

const PORTABLE = "move the work into a script for a runtime that every machine has, and start that, as in `node x.mjs`";

/** The obstacle to report: one that is sure to stop the command, else the first that holds in every PowerShell. */
export function gravest(obstacles: readonly Obstacle[]): Obstacle | undefined {
  return obstacles.find(({ isFatal }) => isFatal) ?? obstacles.find(({ cause }) => cause !== "chain") ?? obstacles[0];
}

/** Words an obstacle. `shell` is what runs the command, if anything does. */
export function explain({ cause, text }: Obstacle, shell = "PowerShell"): Explanation {
  const part = code(text);
  switch (cause) {
    case "syntax":
      return { reason: `${shell} runs it, and does not understand ${part}`, help: PORTABLE };
    case "assignment":
      return { reason: `${shell} runs it, and takes ${part} for the start of a program's name`, help: PORTABLE };
    case "posix-shell":
    case "posix-program":
      return { reason: `there is no ${part}`, help: PORTABLE };
    case "posix-path":
      return {
        reason: `there is no ${part}`,
        help: "name the program without its folder, so that it is found on `PATH`",
      };
    case "script":
      return {
        reason: `Windows does not read the \`#!\` line of ${part}`,
        help: text.endsWith("sh") ? PORTABLE : "put its interpreter before it, such as `node` or `python`",
      };
    case "quoted-program":
      return {
        reason: `${shell} runs it, and takes ${part} for text, not for a program`,
        help: "put its interpreter before it, such as `node`, or `&` if only PowerShell runs the command",
      };
    case "null-device":
      return { reason: `${shell} runs it, and cannot write to ${part}`, help: "take out the redirection" };
    case "tilde":
      return { reason: `${shell} runs it, and may pass ${part} on with its \`~\``, help: "give the path in full" };
    case "chain":
      return { reason: `Windows PowerShell 5.1, unlike PowerShell 7, does not understand ${part}`, help: PORTABLE };
    case "chained-exit":
      return {
        reason: `${shell} runs it, and fails with code 1 at ${part}`,
        help: "have the script exit with that code",
      };
    case "status":
      return {
        reason: `${shell} runs it, and ${part} there does not pass on an exit code`,
        help: "write `exit $LASTEXITCODE`, which keeps the code in a POSIX shell too",
      };
    case "block":
      return { reason: `${shell} runs it, and prints the commands in ${part} without running them`, help: PORTABLE };
    case "variable":
      return {
        reason: `${shell} runs it, and does not take ${part} from the environment`,
        help: "have the script read the variable itself",
      };
    case "split-word":
      return {
        reason: `${shell} runs it, and ends the path at the quote that closes ${part}`,
        help: "put the whole path inside the quotes",
      };
    case "single-quotes":
      return { reason: `${shell} does not expand ${part} in single quotes`, help: "use double quotes" };
  }
}
