import { accessSync, constants, existsSync } from "node:fs";
import { basename, delimiter, dirname } from "node:path";
import { CONFIG_FILE, type GuardConfig, isGuardConfig } from "../../core/guard/config.ts";
import { type DoctorLine, RESTORE } from "../../core/guard/doctor_line.ts";
import { logLine, relayLine } from "../../core/guard/doctor_summary.ts";
import { stateFolder } from "../../core/guard/state_folder.ts";
import { askLauncher, launcherOf, readHookFile } from "./doctor_hooks.ts";
import { selfTest } from "./doctor_self_test.ts";
import { hookShell, pathName, type Variables } from "./hook_shell.ts";
import { readLog } from "./log_file.ts";

/**
 * What `muster doctor` and `/NAME:doctor` both report about the plugin at `root`. `dataFolders` are the values that
 * `CLAUDE_PLUGIN_DATA` may have in its hooks; the empty one stands for a release that sets none.
 */
export function examineGuard(root: string, variables: Variables, dataFolders: readonly string[]): DoctorLine[] {
  // Where Node is missing, Deno lends its children a `node` that Claude Code's hooks will not have.
  const name = pathName(variables);
  const PATH = variables[name]?.split(delimiter).filter((folder) => basename(folder) !== "node_compat_bin");
  const env: Variables = { ...variables, ...PATH && { [name]: PATH.join(delimiter) } };
  const runtime = runtimeLine(root, env);
  const states = dataFolders.flatMap((data) =>
    stateFolder((name) => name === "CLAUDE_PLUGIN_DATA" ? data : env[name]) ?? []
  );
  return [runtime, ...scriptLines(root, env, runtime.status === "ok"), ...logLines([...new Set(states)])];
}

function runtimeLine(root: string, env: Variables): DoctorLine {
  const check = "runtime";
  const { isPowerShell, argv: [shell] } = hookShell(env);
  if (isPowerShell && !existsSync(`${root}/${launcherOf(env)}`)) {
    const message = `The guard is off: this machine has no Git Bash, and the plugin has no ${launcherOf(env)}.`;
    const help = 'Add windows to `platforms` in muster.yaml and run "muster sync", or install Git for Windows.';
    return { check, status: "fail", message, help };
  }
  const { stdout, error } = askLauncher(root, env);
  if (error) {
    const help = `Put ${shell} on the PATH.`;
    return {
      check,
      status: "fail",
      message: `The launcher needs ${shell}, which did not run: ${error.message}.`,
      help,
    };
  }
  const answer = stdout.trim();
  if (/^\w+$/.test(answer)) return { check, status: "ok", message: `The guard runs on ${answer}.` };
  if (!answer.startsWith("none of ")) {
    return { check, status: "fail", message: `${launcherOf(env)} is missing or damaged.`, help: RESTORE };
  }
  const help = "Install one and restart Claude Code.";
  return { check, status: "fail", message: `The guard is off: the PATH has ${answer}.`, help };
}

function scriptLines(root: string, env: Variables, canRun: boolean): DoctorLine[] {
  let config: GuardConfig;
  try {
    const parsed = readHookFile(root, CONFIG_FILE);
    if (!isGuardConfig(parsed)) throw new Error(`hooks/${CONFIG_FILE} is damaged or was edited`);
    config = parsed;
  } catch (error) {
    return [{ check: "self-test", status: "fail", message: `${(error as Error).message}.`, help: RESTORE }];
  }
  if (!canRun) return [{ check: "self-test", status: "note", message: "Not run, because the guard cannot start." }];
  return [selfTest(root, config, env), relayLine(config, (name) => env[name])];
}

function logLines(states: readonly string[]): DoctorLine[] {
  const logs = states.map((folder) => ({ folder, entries: readLog(folder) })).filter(({ entries }) => entries.length);
  const folders = logs.length > 0 ? logs.map(({ folder }) => folder) : states;
  return [
    logLine(logs.flatMap(({ entries }) => entries), folders),
    ...states.filter((folder) => !isWritable(folder)).map((folder): DoctorLine => ({
      check: "log",
      status: "fail",
      message: `The guard cannot keep its records in ${folder}, so it does not stop pasted reports.`,
      help: "Make that folder writable, or name another in AGENT_RELAY_GUARD_STATE_DIR.",
    })),
  ];
}

/** Whether a folder could be written, or made, without doing either. */
function isWritable(folder: string): boolean {
  if (!existsSync(folder) && dirname(folder) !== folder) return isWritable(dirname(folder));
  try {
    accessSync(`${folder}/`, constants.W_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
