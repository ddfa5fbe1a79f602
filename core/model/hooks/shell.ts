import { textAt, valueAt } from "../../base/values.ts";
import { splitDualCommand } from "../../syntax/dual_command.ts";
import { type Placeholders, programObstacle, withoutBash } from "../../syntax/portability.ts";
import { guardExecForm } from "../../tables/gates/guard.ts";
import { powerShellKeepsStatus, powerShellPlaceholders } from "../../tables/gates/windows.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import { lacksBash } from "../session/effective/shells.ts";

/** Whether a release starts a command handler with no shell. */
export function isExecForm(handler: unknown, release: Release): boolean {
  return Array.isArray(valueAt(handler, "args")) && release.read(guardExecForm);
}

/** Whether PowerShell runs a handler's command: because its `shell` says so, or because the machine has no Bash. */
export function runsInPowerShell(handler: unknown, release: Release): boolean {
  const shell = textAt(handler, "shell");
  return !isExecForm(handler, release) && (shell ? shell === "powershell" : lacksBash(release));
}

/** What a release makes of `${NAME}` in a command that PowerShell runs. */
export function placeholdersOf(isInPlugin: boolean, release: Release): Placeholders {
  return (name) => {
    if (!/^CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)$/.test(name)) return undefined;
    return release.read(powerShellPlaceholders) ? "variable" : isInPlugin ? "text" : undefined;
  };
}

/** Whether a command handler that works in a POSIX shell `fails` or `may fail` on the release's machine. */
export function fateOnWindows(
  handler: unknown,
  isInPlugin: boolean,
  release: Release,
): "fails" | "may fail" | undefined {
  const [command, shell] = ["command", "shell"].map((key) => textAt(handler, key));
  if (!command || shell === "powershell") return undefined;
  const isExec = isExecForm(handler, release);
  // With no shell, nothing reads a script's first line, whether or not Git Bash is installed.
  if (isExec && programObstacle(command)?.cause === "script") return isOnWindows(release) ? "may fail" : undefined;
  if (!lacksBash(release)) return undefined;
  if (!isExec && shell === "bash") return "fails";
  const obstacles = isExec
    ? [programObstacle(command) ?? []].flat()
    : withoutBash(command, placeholdersOf(isInPlugin, release));
  return obstacles.some(({ isFatal }) => isFatal) ? "fails" : obstacles.length > 0 ? "may fail" : undefined;
}

/** Whether PowerShell turns the exit code of a handler's last program into 1, unless it is 0. */
export function losesExitCode(handler: unknown, release: Release): boolean {
  const command = textAt(handler, "command") ?? "";
  const endsItself = /(?:^|[;\n{])\s*exit\b/.test(splitDualCommand(command)?.powerShell ?? command);
  return !endsItself && isOnWindows(release) && runsInPowerShell(handler, release) &&
    !release.read(powerShellKeepsStatus);
}
