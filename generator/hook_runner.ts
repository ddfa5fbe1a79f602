import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import process from "node:process";
import { count, normalize } from "../core/base/mod.ts";
import type { HookInvocation } from "../core/model/mod.ts";
import type { HookExit, HookRunner } from "../core/queries/mod.ts";
import { hookShell } from "../runtime/guard/hook_shell.ts";

/** How long a hook may run in a test, unless its own `timeout` is shorter. */
export const HOOK_SECONDS = 10;

const OUTPUT_BYTES = 1024 * 1024;
const SILENT: HookExit = { code: 0, stdout: "", stderr: "" };
const NOT_FOUND = 127;
const IS_WINDOWS = process.platform === "win32";

/**
 * Gives a computation that runs hooks a scratch folder and a runner. The core cannot wait for a process, so the
 * computation runs twice: once to learn which hooks it needs, and once with their answers.
 */
export async function withHooks<T>(
  compute: (hooks: { scratch: string; runHook: HookRunner }) => T,
  seconds = HOOK_SECONDS,
): Promise<T> {
  const scratch = normalize(fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/muster-test-`)));
  try {
    const needed = new Map<string, HookInvocation>();
    const exits = new Map<string, HookExit>();
    const runHook: HookRunner = (invocation) => {
      const key = JSON.stringify(invocation);
      if (!exits.has(key)) needed.set(key, invocation);
      return exits.get(key) ?? SILENT;
    };
    const first = compute({ scratch, runHook });
    if (needed.size === 0) return first;
    for (const folder of ["project", "data"]) fs.mkdirSync(`${scratch}/${folder}`);
    fs.writeFileSync(`${scratch}/transcript.jsonl`, "");
    const queue = needed.entries();
    await Promise.all(Array.from({ length: os.availableParallelism() }, async () => {
      for (const [key, invocation] of queue) exits.set(key, await run(invocation, scratch, seconds));
    }));
    return compute({ scratch, runHook });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function run(
  { argv, cwd, env, input, timeout = Infinity }: HookInvocation,
  scratch: string,
  limit: number,
): Promise<HookExit> {
  // The tests may be run from inside a session, whose variables are not the tested session's.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:CLAUDE_|AGENT_RELAY_GUARD_)/.test(name));
  const variables = { ...Object.fromEntries(inherited), ...env, AGENT_RELAY_GUARD_STATE_DIR: `${scratch}/data` };
  const [program, ...args] = onThisMachine(argv);
  // On Windows a detached process gets a console of its own, and there are no process groups to gain.
  const child = spawn(program, args, { cwd, env: variables, detached: !IS_WINDOWS, windowsHide: true });
  const seconds = Math.min(timeout, limit);
  const output = { stdout: "", stderr: "" };
  return new Promise((resolve) => {
    function end(code: number, stopped?: string): void {
      clearTimeout(timer);
      process.off("SIGINT", interrupt);
      killGroup(child);
      for (const stream of [child.stdout, child.stderr]) stream?.destroy();
      resolve({ code, ...output, stopped });
    }
    function interrupt(): void {
      killGroup(child);
      process.exit(130);
    }
    const timer = setTimeout(() => end(1, `it ran for over ${count(seconds, "second")}`), seconds * 1000);
    process.once("SIGINT", interrupt);
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (chunk: string) => {
        if ((output[name] += chunk).length > OUTPUT_BYTES) end(1, "it printed over 1 MB");
      });
    }
    child.on("error", (error) => {
      output.stderr = error.message;
      end(NOT_FOUND);
    });
    child.on("close", (code) => end(code ?? 1));
    // A hook need not read its input.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** A command in shell form goes to the shell that Claude Code would pick here, which on Windows is never `sh`. */
function onThisMachine(argv: readonly string[]): readonly string[] {
  if (argv.length !== 3 || argv[0] !== "sh" || argv[1] !== "-c") return argv;
  const { isPowerShell, argv: shell } = hookShell(process.env);
  if (!isPowerShell) return [...shell, argv[2]];
  // As current releases do: PowerShell knows the variable by another name, and would turn any failure into exit code 1.
  const command = argv[2].replaceAll("${CLAUDE_PROJECT_DIR}", () => "${env:CLAUDE_PROJECT_DIR}");
  return [...shell, `${command}\nif (-not $?) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }`];
}

/** Ends a hook with all that it started. */
function killGroup({ pid, exitCode }: ChildProcess): void {
  if (!pid) return;
  try {
    if (!IS_WINDOWS) process.kill(-pid, "SIGKILL");
    else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  } catch {
    // It has ended by itself.
  }
}
