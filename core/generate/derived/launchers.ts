import runInPowerShell from "../../../templates/run/run.ps1" with { type: "text" };
import runInSh from "../../../templates/run/run.sh" with { type: "text" };
import { dualCommand } from "../../syntax/dual_command.ts";
import { bypassesExecutionPolicy } from "../../tables/gates/guard.ts";
import { startsWithoutGitBash } from "../../tables/gates/windows.ts";
import { readMachine, type Release } from "../../tables/releases/release.ts";
import { formatRanges, type ReleaseRange, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { type Files, fill } from "../files.ts";
import type { Spec } from "../spec/spec.ts";
import { coversWindows } from "./twins.ts";

/** A program that runs JavaScript. */
export type Runtime = Exclude<Spec["guard"]["runtime"], "auto">;

export const PLUGIN_ROOT = "${CLAUDE_PLUGIN_ROOT}";
export const PLUGIN_DATA = "${CLAUDE_PLUGIN_DATA}";

// PowerShell takes the folder from its variable, so that no character of the path is read as code.
const ROOT_IN_POWERSHELL = "$env:CLAUDE_PLUGIN_ROOT";

const RUNNER = "hooks/run";

/** Node is first here, unlike for the guard: a team's script most likely was tried on it. */
const SCRIPT_RUNTIMES: readonly Runtime[] = ["node", "bun", "deno"];

/** The flags with which a runtime fetches nothing and reads no project's variables or packages. */
export const RUNTIME_FLAGS: Readonly<Record<Runtime, readonly string[]>> = {
  node: [],
  bun: ["--no-env-file", "--no-install"],
  deno: ["run", "--quiet", "--no-config", "--no-lock", "--no-npm", "--no-remote", "--no-prompt"],
};

/** What a launcher says when it finds none of these. */
export function missingRuntime(runtimes: readonly Runtime[]): string {
  return runtimes.length > 1
    ? `none of ${runtimes.join(", ")} is on the PATH. Install one and restart Claude Code.`
    : `${runtimes[0]} is not on the PATH. Install it and restart Claude Code.`;
}

/** The command that starts the guard's launcher: `hooks/guard.sh`, or `hooks/guard.ps1` where PowerShell runs it. */
export function guardCommand(mode: string, target: Target): string {
  // A shell that cannot read its script may exit with 2, which would block the call.
  const sh = `sh "${PLUGIN_ROOT}/hooks/guard.sh" ${mode} || exit 1`;
  if (!coversWindows(target)) return sh;
  return dualCommand({ sh, powerShell: `& "${ROOT_IN_POWERSHELL}/hooks/guard.ps1" ${mode}` });
}

/** The command that runs a JavaScript file of the plugin from either shell, and hands back its exit code. */
export function scriptCommand(path: string): string {
  return dualCommand({
    sh: `sh "${PLUGIN_ROOT}/${RUNNER}.sh" "${PLUGIN_ROOT}/${path}"`,
    // Some releases turn every failure of a PowerShell command into 1. The variable is unset if the launcher is refused.
    powerShell: `$global:LASTEXITCODE = 1; & "${ROOT_IN_POWERSHELL}/${RUNNER}.ps1" "${ROOT_IN_POWERSHELL}/${path}"; ` +
      "exit $LASTEXITCODE",
  });
}

/** The launchers of {@link scriptCommand}, if one of the team's hooks uses them. */
export function runnerFiles({ hooks, guard }: Spec): Files {
  if (!JSON.stringify(hooks).includes(`${ROOT_IN_POWERSHELL}/${RUNNER}.ps1`)) return {};
  const runtimes = guard.runtime === "auto" ? SCRIPT_RUNTIMES : [guard.runtime];
  const values = {
    runtimes: runtimes.join(" "),
    missing: missingRuntime(runtimes),
    bun: RUNTIME_FLAGS.bun.join(" "),
    // The script may do what it could on Node.
    deno: [...RUNTIME_FLAGS.deno, "--allow-all"].join(" "),
  };
  return { [`${RUNNER}.sh`]: fill(runInSh, values), [`${RUNNER}.ps1`]: fill(runInPowerShell, values) };
}

/** The releases of a target that start on its Windows machines without Git Bash, and pass a test there. */
export function releasesWithoutGitBash(target: Target, test: (release: Release) => boolean): ReleaseRange[] {
  return releasesWhere(
    target,
    (release) => readMachine(release) === "windows-powershell" && release.read(startsWithoutGitBash) && test(release),
  );
}

/** Where the launchers among a plugin's files may be refused. */
export function launcherNotes(files: Files, target: Target): string[] {
  if (!Object.keys(files).some((path) => path.endsWith(".ps1"))) return [];
  const strict = releasesWithoutGitBash(target, (release) => !release.read(bypassesExecutionPolicy));
  if (strict.length === 0) return [];
  return [
    `On ${formatRanges(strict)}, on Windows without Git Bash, the scripts in hooks/ start only if PowerShell's ` +
    `execution policy allows local scripts. By default, that of Windows PowerShell 5.1 does not.`,
  ];
}
