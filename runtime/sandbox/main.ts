// Runs inside the sandbox: serves the script, starts the release, and prints the record.
import { Buffer } from "node:buffer";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import process from "node:process";
import { setTimeout as delay } from "node:timers/promises";
import { type Exit, type RunRecord, type Setup, timeoutOf } from "../../core/queries/verify/run.ts";
import { startModel } from "./model.ts";
import { atTerminal, skipOnboarding } from "./terminal.ts";

const { setup, launcher }: { setup: Setup; launcher: string[] } = JSON.parse(fs.readFileSync("/run/job.json", "utf8"));
const { url, requests } = await startModel(setup);
const env = {
  PATH: "/tools:/usr/bin:/bin",
  HOME: "/case/home",
  SHELL: "/bin/bash",
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: "placeholder",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_AUTOUPDATER: "1",
  ...setup.env,
};
const cwd = `/case/${setup.cwd ?? "project"}`;
const seconds = timeoutOf(setup);

if (setup.git !== false) spawnSync("git", ["init", "-q", "/case/project"], { env });
if (setup.commit) {
  const author = ["-c", "user.name=Muster", "-c", "user.email=muster@example.com"];
  spawnSync("git", [...author, "commit", "-q", "--allow-empty", "-m", "Start"], { env, cwd: "/case/project" });
}
if (setup.terminal) skipOnboarding(cwd, env);
const commands = [];
for (const args of setup.commands ?? []) commands.push({ args, ...await start(args) });
const screens = setup.terminal &&
  await atTerminal([...launcher, ...sessionArguments(setup)], setup.terminal, { cwd, env, seconds });
const session = screens || setup.prompt === null ? undefined : await start(sessionArguments(setup));
// The last line of a session that was ended may be cut short.
const events = session?.stdout.split("\n").slice(0, -1).filter((line) => line.startsWith("{"))
  .map((line) => JSON.parse(line)) ?? [];
const record: RunRecord = {
  commands,
  code: session?.code ?? null,
  stderr: session?.stderr ?? "",
  hung: [...commands, session].some((exit) => exit?.hung) || screens?.at(-1)?.matched === false,
  init: events.find(({ subtype }) => subtype === "init") ?? null,
  requests,
  events,
  screens,
  out: Object.fromEntries(
    fs.readdirSync("/case/out", { withFileTypes: true }).filter((entry) => entry.isFile())
      .map(({ name }) => [name, fs.readFileSync(`/case/out/${name}`, "utf8")]),
  ),
};
process.stdout.write(JSON.stringify(record), () => process.exit(0));

function sessionArguments({ terminal, prompt, mode = "default", args = [] }: Setup): string[] {
  // Left to themselves, some releases start in auto mode, whose classifier a script cannot answer.
  const permissions = mode === null ? [] : ["--permission-mode", mode];
  const headless = terminal ? [] : ["-p", prompt ?? "hello", "--output-format", "stream-json", "--verbose"];
  return [...headless, ...permissions, ...args];
}

async function start(args: readonly string[]): Promise<Exit> {
  const [program, ...rest] = [...launcher, ...args];
  // Node for Windows cannot write to a pipe of Linux, and Wine's own processes would keep one open.
  const files = setup.platform === "windows" ? ["/tmp/stdout", "/tmp/stderr"] : undefined;
  const outputs = files?.map((file) => fs.openSync(file, "w")) ?? ["pipe", "pipe"] as const;
  const child = spawn(program, rest, { cwd, env, stdio: ["ignore", ...outputs] });
  const piped = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream?.on("data", (chunk: Buffer) => chunks.push(chunk));
    return chunks;
  });
  let hung = false;
  const timer = setTimeout(() => hung = child.kill("SIGKILL"), seconds * 1000);
  const closed = new Promise((resolve) => child.on("close", resolve));
  const [code] = await once(child, "exit");
  clearTimeout(timer);
  // A hook that outlives the release keeps the pipes open.
  await Promise.race([closed, delay(1000)]);
  const [stdout, stderr] = files?.map((file) => fs.readFileSync(file)) ?? piped.map((chunks) => Buffer.concat(chunks));
  return { code, hung, stdout: stdout.toString(), stderr: stderr.toString() };
}
