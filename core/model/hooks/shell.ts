import { textAt, valueAt } from "../../base/values.ts";
import { type Placeholders, programObstacle, withoutBash } from "../../syntax/portability.ts";
import { guardExecForm } from "../../tables/gates/guard.ts";
import { powerShellPlaceholders } from "../../tables/gates/windows.ts";
import type { Release } from "../../tables/releases/release.ts";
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

/** Whether a command handler is sure not to start, because the machine is one of Windows without Git Bash. */
export function failsWithoutBash(handler: unknown, isInPlugin: boolean, release: Release): boolean {
  const [command, shell] = ["command", "shell"].map((key) => textAt(handler, key));
  if (!command || shell === "powershell" || !lacksBash(release)) return false;
  if (isExecForm(handler, release)) return programObstacle(command)?.isFatal ?? false;
  return shell === "bash" || withoutBash(command, placeholdersOf(isInPlugin, release)).some(({ isFatal }) => isFatal);
}
