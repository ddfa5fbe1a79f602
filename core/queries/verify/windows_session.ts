// Trials plan their sessions with the sandbox's paths on Linux. This moves one to the Windows build.
import { isWithin } from "../../base/path.ts";
import { entriesOf } from "../../base/values.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import { type ReplyBlock, type Setup, WINE_HOME, WINE_SLOWDOWN } from "./run.ts";

/** The one shell tool of the machines on which `verify` runs: Linux, and Windows without Git Bash. */
export function shellOn(release: Release): "Bash" | "PowerShell" {
  return isOnWindows(release) ? "PowerShell" : "Bash";
}

/** The arguments that let a trial's own calls through. */
export function allowingCalls(release: Release): string[] {
  return ["--allowedTools", `${shellOn(release)},Read,Write,Edit`];
}

/** A path under `/case` as Windows has it. Other text stays. */
export function windowsPath(text: string): string {
  if (!text.startsWith("/") || !isWithin("/case", text)) return text;
  return text.replace(/^\/case\/home(?=\/|$)/, WINE_HOME).replace(/^\//, "Z:/").replaceAll("/", "\\");
}

/** The same session on Windows without Git Bash, where a stand-in takes the model's commands. */
export function onWindows(setup: Setup): Setup {
  const moved = (block: ReplyBlock): ReplyBlock =>
    typeof block === "string" ? block : {
      ...block,
      input: Object.fromEntries(
        entriesOf(block.input).map(([key, value]) => [key, key.endsWith("path") ? windowsPath(String(value)) : value]),
      ),
    };
  return {
    ...setup,
    platform: "windows",
    standInPowerShell: true,
    args: setup.args?.map(windowsPath),
    script: setup.script?.map((rule) => ({ ...rule, replies: rule.replies.map((reply) => [reply].flat().map(moved)) })),
    timeoutSec: setup.timeoutSec && setup.timeoutSec * WINE_SLOWDOWN,
  };
}
