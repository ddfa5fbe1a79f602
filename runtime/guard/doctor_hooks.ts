import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { itemsOf, textAt, valueAt } from "../../core/base/values.ts";
import { readText } from "./files.ts";
import { hookShell, type Variables } from "./hook_shell.ts";

/** One of the guard's handlers in `hooks.json`. */
export interface Handler {
  readonly command: string;
  readonly args?: readonly string[];
}

const TIMEOUT_MS = 30_000;

/** Reads a JSON file in a plugin's `hooks/`. Throws an error that names the file. */
export function readHookFile(root: string, name: string): unknown {
  try {
    return JSON.parse(readText(pathToFileURL(join(root, "hooks", name))));
  } catch {
    throw new Error(`hooks/${name} is missing or damaged`);
  }
}

/** The handler that starts the guard for an event. The team's own hooks are never picked, so they never run. */
export function guardHandler(hooks: unknown, event: string, tool?: string): Handler | undefined {
  const matches = (matcher = "") => tool === undefined || matcher === "" || new RegExp(matcher).test(tool);
  for (const group of itemsOf(valueAt(hooks, "hooks", event))) {
    for (const handler of itemsOf(valueAt(group, "hooks"))) {
      const command = textAt(handler, "command") ?? "";
      const args = valueAt(handler, "args") === undefined ? undefined : itemsOf(valueAt(handler, "args")).map(String);
      const isGuard = /\$\{CLAUDE_PLUGIN_ROOT\}\/hooks\/guard\.(sh|mjs)\b/.test([command, ...args ?? []].join(" "));
      if (isGuard && matches(textAt(group, "matcher"))) return { command, args };
    }
  }
}

/** Starts a handler as Claude Code does, with `data` as the plugin's data folder. */
export function runHandler(
  { command, args }: Handler,
  input: unknown,
  { root, data, env }: { root: string; data: string; env: Variables },
): SpawnSyncReturns<string> {
  const paths: Record<string, string> = { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: data };
  const expand = (text: string) => text.replace(/\$\{(\w+)\}/g, (whole, name: string) => paths[name] ?? whole);
  const [program, ...rest] = args ? [command, ...args.map(expand)] : [...hookShell(env).argv, command];
  return spawnSync(program, rest, {
    env: { ...env, ...paths },
    input: JSON.stringify(input) ?? "",
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
}

/** The launcher that this machine's shell takes, by its path in the plugin. */
export function launcherOf(env: Variables): string {
  return hookShell(env).isPowerShell ? "hooks/guard.ps1" : "hooks/guard.sh";
}

/** Asks the launcher for the runtime that it would take. */
export function askLauncher(root: string, env: Variables): SpawnSyncReturns<string> {
  const start = hookShell(env).isPowerShell ? '& "$env:' : 'sh "$';
  const command = `${start}CLAUDE_PLUGIN_ROOT/${launcherOf(env)}" runtime`;
  return runHandler({ command }, undefined, { root, data: "", env });
}
