import type { CommandHook } from "../hooks/_hooks.ts";

/** Whether a hook is plainly written for Windows. */
export function isForWindows({ handler, line }: CommandHook): boolean {
  return handler.shell === "powershell" ||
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
