import { toolExists } from "../../../tables/gates/tool_names.ts";
import { POWERSHELL_VARIABLE, shellTools } from "../../../tables/gates/windows.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import { type Surroundings, switchedOn, variableIn } from "./context.ts";

/** Whether a tool runs shell commands. */
export function isShellTool(tool: string): boolean {
  return tool === "Bash" || tool === "PowerShell";
}

/** Whether a session has a tool. `by-account`: Claude Code's documentation says that it has for most signed-in users. */
export type ShellOffer = "offered" | "by-account" | "absent";

/** Whether a session offers `Bash` or `PowerShell` on the release's machine. */
export function shellOffer(tool: string, session: Surroundings, release: Release): ShellOffer {
  const isUsual = release.read(shellTools).includes(tool);
  if (tool === "Bash") return isUsual ? "offered" : "absent";
  if (!release.read(toolExists.get("PowerShell")!)) return "absent";
  if (switchedOn(session, POWERSHELL_VARIABLE)) return "offered";
  if (/^(0|false|no|off)$/i.test(variableIn(session, POWERSHELL_VARIABLE) ?? "")) return "absent";
  return isUsual ? "offered" : isOnWindows(release) ? "by-account" : "absent";
}

/** Why a session lacks a tool, as a clause, if that is a shell tool that it surely lacks. */
export function whyNoShell(tool: string, session: Surroundings, release: Release): string | undefined {
  if (!isShellTool(tool) || shellOffer(tool, session, release) !== "absent") return undefined;
  if (tool === "Bash") return "Windows without Git Bash has no Bash tool";
  return isOnWindows(release)
    ? `\`${POWERSHELL_VARIABLE}\` switches the PowerShell tool off`
    : `outside Windows the PowerShell tool needs \`${POWERSHELL_VARIABLE}=1\``;
}

/** Whether the release's machine has no Bash, so that PowerShell runs the commands of hooks and skills. */
export function lacksBash(release: Release): boolean {
  return !release.read(shellTools).includes("Bash");
}
