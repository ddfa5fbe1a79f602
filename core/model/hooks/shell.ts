import { textAt, valueAt } from "../../base/values.ts";
import { guardExecForm } from "../../tables/gates/guard.ts";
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
