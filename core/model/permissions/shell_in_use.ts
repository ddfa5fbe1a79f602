import { startsWithoutGitBash } from "../../tables/gates/windows.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import { lacksBash, shellOffer } from "../session/effective/shells.ts";
import { releaseHas } from "../session/effective/tools.ts";
import type { Session } from "../session/session.ts";
import type { ToolCall } from "./call.ts";
import { shellOf } from "./decide_command.ts";
import { powerShellOf } from "./decide_powershell.ts";
import { lacksDrive } from "./windows_paths.ts";

/** What becomes of a call on a machine, which may lack its shell or its path. */
export type CallOnMachine =
  /** `isCarried`: it is the command of a Bash call, which Claude gives to PowerShell here. */
  | { readonly call: ToolCall; readonly isCarried?: true }
  /** Nothing here stands for the call. */
  | { readonly call?: undefined; readonly decision: "deny" | "unknown"; readonly reason: string };

/**
 * The call that has to be decided. That a shell tool is missing stops no command, since Claude runs it in the other
 * shell, so it is no ground for answering `deny`.
 */
export function callOnMachine(call: ToolCall, session: Session, release: Release): CallOnMachine {
  if (call.tool === "PowerShell") {
    if (!releaseHas(call.tool, release)) return { decision: "deny", reason: "the release has no PowerShell tool" };
    return { call };
  }
  if (lacksDrive(call, { cwd: session.cwd.path, home: session.options.home }) && isOnWindows(release)) {
    return { decision: "unknown", reason: "on Windows an absolute path starts with a drive, such as `C:/`" };
  }
  if (call.tool !== "Bash" || !lacksBash(release)) return { call };
  if (!release.read(startsWithoutGitBash)) {
    return { decision: "unknown", reason: "the release does not start without Git Bash" };
  }
  if (shellOffer("PowerShell", session, release) === "absent") {
    return { decision: "deny", reason: "there is no Bash tool, and the PowerShell tool is switched off" };
  }
  return readsAlike(call) ? { call: { ...call, tool: "PowerShell" }, isCarried: true } : {
    decision: "unknown",
    reason: "there is no Bash tool, and Claude would write this command otherwise for PowerShell",
  };
}

/** A reason for a call that {@link callOnMachine} carried over. */
export function inPowerShell(reason: string): string {
  return `there is no Bash tool, so the command runs in PowerShell, where ${reason}`;
}

/** Whether both shells find the same commands, with the same words, in the text of a Bash call. */
function readsAlike(call: ToolCall): boolean {
  const bash = shellOf(call);
  const powerShell = powerShellOf(call);
  const wordsOf = (commands: readonly { words: readonly { value: string }[] }[]): string =>
    JSON.stringify(commands.map(({ words }) => words.map(({ value }) => value)));
  return powerShell?.hasExpressions === false && wordsOf(bash.commands) === wordsOf(powerShell.commands) &&
    bash.commands.every(({ words }) => !/^(?:command|env|nice|nohup|stdbuf|time|timeout|xargs)$/.test(words[0].value));
}
