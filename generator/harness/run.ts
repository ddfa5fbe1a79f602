import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { text } from "node:stream/consumers";
import { UsageError } from "../../core/base/mod.ts";
import { type RunRecord, type Setup, timeoutOf } from "../../core/queries/mod.ts";
import insideScript from "../../templates/sandbox.mjs" with { type: "text" };
import { fetchRelease } from "./cache.ts";
import { layOut } from "./layout.ts";
import { ISOLATION, lackFor, requireSandbox, runtimeBinary } from "./machine.ts";
import { withPowerShellProbe } from "./powershell_probe.ts";
import { mountWine, UNDER_WINE, wineVariables } from "./wine.ts";

const GRACE_SECONDS = 15;
/** What a step at a terminal spends on typing. */
const KEY_SECONDS = 2;

let machine: { readonly node?: string } | undefined;

/** Runs a release in a sandbox against the scripted model. A run that hangs is ended, and its record says so. */
export async function runOnRelease(version: string, setup: Setup): Promise<RunRecord> {
  const { node } = machineFor(setup);
  const release = await fetchRelease(version, setup.platform);
  const mounts = { "/release": release };
  if (setup.platform === "windows") {
    const probed = setup.standInPowerShell ? await withPowerShellProbe(setup, runProgram) : setup;
    return await runProgram([...UNDER_WINE, "/release/claude.exe"], probed, mounts);
  }
  if (fs.existsSync(path.join(release, "claude"))) return await runProgram(["/release/claude"], setup, mounts);
  if (!node) throw new UsageError(`Claude Code ${version} runs on Node: install Node 20 or later`);
  return await runProgram(["/tools/node", "/release/cli.js"], setup, mounts);
}

/** Runs any program in the place of a release. `folders` are mounted read-only, by their path inside. */
export async function runProgram(
  launcher: readonly string[],
  setup: Setup,
  folders: Readonly<Record<string, string>> = {},
): Promise<RunRecord> {
  const { node } = machineFor(setup);
  const onWindows = setup.platform === "windows";
  const env = { ...onWindows && wineVariables(setup.gitBash), ...setup.env };
  const [runtime, ...flags] = node ? ["node"] : ["deno", "run", "-A", "--quiet", "--no-config"];
  const tools = { [runtime]: node ?? process.execPath, ...setup.tools };

  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "muster-run-"));
  const [own, shared] = ["run", "case"].map((name) => path.join(scratch, name));
  try {
    layOut(shared, setup);
    fs.mkdirSync(own);
    fs.writeFileSync(path.join(own, "main.mjs"), insideScript);
    fs.writeFileSync(
      path.join(own, "job.json"),
      JSON.stringify({ setup: { ...setup, env, files: {}, copy: {} }, launcher }),
    );
    const readOnly = Object.entries({
      "/run": own,
      ...folders,
      "/etc/claude-code": path.join(shared, "managed"),
      ...Object.fromEntries(Object.entries(tools).map(([name, file]) => [`/tools/${name}`, file])),
    });
    const mounts = [
      "--bind",
      shared,
      "/case",
      ...readOnly.flatMap(([inside, outside]) => ["--ro-bind", outside, inside]),
      ...onWindows ? mountWine(scratch) : [],
    ];
    const starts = (setup.commands?.length ?? 0) + (setup.terminal?.length ?? 1);
    const seconds = starts * (timeoutOf(setup) + KEY_SECONDS) + GRACE_SECONDS;
    return await inSandbox([...mounts, `/tools/${runtime}`, ...flags, "/run/main.mjs"], seconds);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function machineFor(setup: Setup): { readonly node?: string } {
  if (!machine) requireSandbox();
  const lack = lackFor(setup);
  if (lack) throw new UsageError(lack);
  return machine ??= { node: runtimeBinary("node") };
}

async function inSandbox(args: readonly string[], seconds: number): Promise<RunRecord> {
  // bubblewrap is process 1 inside, where /proc shows the variables that it started with, in spite of --clearenv.
  const env = { PATH: process.env.PATH };
  const child = spawn("bwrap", [...ISOLATION, ...args], { env, stdio: ["ignore", "pipe", "pipe"] });
  // The script inside keeps the time too, but what it runs could stop it.
  let hung = false;
  const timer = setTimeout(() => hung = child.kill("SIGKILL"), seconds * 1000);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
    .finally(() => clearTimeout(timer));
  if (hung) return { hung, code, stderr, commands: [], init: null, requests: [], events: [], out: {} };
  if (code !== 0) throw new UsageError(`the sandbox failed: ${stderr.trim() || `it exited with ${code}`}`);
  return JSON.parse(stdout);
}
