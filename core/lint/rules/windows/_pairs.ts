import { conditionOf, firesForTool, matcherOf } from "../../../model/hooks/matching.ts";
import { powerShellOpening } from "../../../syntax/portability.ts";
import { isToolEvent } from "../../../tables/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { CommandHook } from "../hooks/_hooks.ts";

/** Whether a hook is plainly written for Windows. */
export function isForWindows({ handler, line }: CommandHook): boolean {
  return handler.shell === "powershell" || powerShellOpening(line) !== undefined ||
    /^(?:powershell|pwsh|cmd)(?:\.exe)?(?: |$)|^\S+\.(?:cmd|bat|ps1)"?(?: |$)/i.test(line);
}

/** Whether another hook on the same occasion is written for the other kind of system, so that each has one that starts. */
export function hasTwinFor(
  system: "windows" | "posix",
  { group }: CommandHook,
  hooks: readonly CommandHook[],
): boolean {
  const occasion = (matcher = ""): string => matcher.replace(/Bash\|PowerShell|PowerShell\|Bash|PowerShell/, "Bash");
  return hooks.some((other) =>
    other.group.event === group.event && occasion(other.group.matcher) === occasion(group.matcher) &&
    isForWindows(other) === (system === "windows")
  );
}

/** The shell tool whose calls alone a hook sees, if there is one. A machine without that tool never starts the hook. */
export function soleShellOf({ group, handler }: CommandHook, release: Release): string | undefined {
  if (!isToolEvent(group.event)) return undefined;
  const [condition, matcher] = [conditionOf(group.event, handler, release), matcherOf(group, release)];
  const tool = typeof condition === "string" ? group.matcher?.replace(/^\^(\w+)\$$/, "$1") : condition.tool;
  return (tool === "Bash" || tool === "PowerShell") && firesForTool(matcher, tool, release) ? tool : undefined;
}
