import { isWithin } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { isOnWindows } from "../../tables/releases/release.ts";
import { type CallFolders, pathOfCall, type ToolCall } from "./call.ts";
import { asks, type Circumstances, firstRule, undecided, type Verdict } from "./verdict.ts";

/** The start of a normalized path on a drive. */
export const DRIVE = /^[a-z]:(?=\/|$)/i;

const NETWORK_PATH = /^[\\/]{2}/;
/** A stream, a short name, or a closing dot or space: Windows may take the path for another. */
const OTHER_NAME = /^(?:[a-z]:[\\/]|(?![a-z]:[\\/])).*:|~\d|[^.\\/][. ]+(?:[\\/]|$)/i;

/** A path as Claude Code compares it with rules: `C:/Users` is `/c/Users`. */
export function inPosixForm(path: string): string {
  return DRIVE.test(path) ? `/${path[0].toLowerCase()}${path.slice(2)}` : path;
}

/** Whether a normalized path names its drive, in either form. */
export function startsAtDrive(path: string): boolean {
  return /^\/[a-z](?:\/|$)/i.test(inPosixForm(path));
}

/** Whether a call names a path such as `/etc/hosts`: on no drive, and outside the project and home. */
export function lacksDrive(call: ToolCall, folders: CallFolders): boolean {
  const path = /^\/(?!\/)/.test(call.argument ?? "") ? pathOfCall(call, folders) : undefined;
  return path !== undefined && !startsAtDrive(path) &&
    ![folders.cwd, folders.home].some((folder) => folder !== undefined && isWithin(folder, path));
}

/** The verdict on a path that Windows reads in a way of its own, if it is one and the release runs there. */
export function windowsOddity(path: string, at: Circumstances): Verdict | undefined {
  const isNetwork = NETWORK_PATH.test(path);
  if (!(isNetwork || OTHER_NAME.test(path)) || !isOnWindows(at.release)) return undefined;
  const mayBeRuled = (["deny", "ask", "allow"] as const).some((list) =>
    firstRule(at, list, (policy) => policy.forPath(path.replaceAll("\\", "/")).map(({ rule }) => rule))
  );
  return isNetwork && at.mode === "default" && !mayBeRuled
    ? asks(`${code(path)} is a network path`)
    : undecided(`Muster has not observed how Windows paths such as ${code(path)} are decided`);
}
