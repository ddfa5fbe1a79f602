import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { decideCall } from "../../../core/model/permissions/decide.ts";
import type { Decision } from "../../../core/model/permissions/verdict.ts";
import { resolveSession } from "../../../core/model/session/session.ts";
import {
  type CallOutcome,
  callOutcomes,
  callSession,
  type Probing,
  SANDBOX_FOLDERS,
} from "../../../core/queries/verify/call_probe.ts";
import { type RunRecord, type Setup, WINE_HOME } from "../../../core/queries/verify/run.ts";
import { onWindows } from "../../../core/queries/verify/windows_session.ts";
import { Entry } from "../../../core/source/entry.ts";
import { memorySource } from "../../../core/source/memory.ts";
import { POWERSHELL_VARIABLE, startsWithoutGitBash } from "../../../core/tables/gates/windows.ts";
import { type Release, releaseAt } from "../../../core/tables/releases/release.ts";
import { runOnRelease } from "../../../generator/harness/run.ts";
import type { CallTrial } from "./generate.ts";

/** How a prediction stands to what a release did. `false stop`: Muster said deny or ask, and the call ran. */
export type Agreement = "agrees" | "unknown" | "differs" | "false stop" | "untried";

/** What Muster says of each call of a trial. */
export function predict({ setup, calls }: CallTrial, version: string): Decision[] {
  const isWindows = setup.platform === "windows";
  const top = isWindows ? "Z:/case" : "/case";
  const release = (): Release =>
    releaseAt(version, { machine: isWindows ? "windows-powershell" : "linux", headless: true });
  const files = Object.entries(setup.files ?? {})
    .map(([name, body]) => [`${top}/${name}`, typeof body === "string" ? body : JSON.stringify(body)]);
  const root = Entry.open(memorySource({ [`${top}/project/.git/HEAD`]: "", ...Object.fromEntries(files) }));
  const home = isWindows ? WINE_HOME : SANDBOX_FOLDERS.home;
  const session = resolveSession(root, { cwd: `${top}/project`, home, managed: `${top}/managed` }, release());
  return calls.map((call) => decideCall(call, session, { mode: setup.mode ?? "default" }, release()).decision);
}

/** What a release does with each call of a trial. A folder of `records` keeps the answers, so that none is run twice. */
export async function observe({ setup, calls }: CallTrial, version: string, records?: string): Promise<CallOutcome[]> {
  function run(probing: Probing): Promise<RunRecord> {
    const planned = callSession(calls, { ...setup, timeoutSec: 300 }, probing);
    return runOnRelease(version, setup.platform === "windows" ? withPowerShell(onWindows(planned), version) : planned);
  }
  const name = `${version}-${
    createHash("sha256").update(JSON.stringify([setup, calls])).digest("hex").slice(0, 16)
  }.json`;
  const file = records === undefined ? undefined : path.join(records, name);
  if (file && fs.existsSync(file)) return JSON.parse(fs.readFileSync(file, "utf8"));
  const together = await run({});
  const isCancelled = callOutcomes(calls, together).some(({ text }) => /^<tool_use_error>Cancelled/.test(text));
  const record = isCancelled ? await run({ oneByOne: true }) : together;
  const outcomes = callOutcomes(calls, record).map(({ decision, text }) => ({ decision, text: text.slice(0, 200) }));
  if (file && !record.hung) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(outcomes));
  }
  return outcomes;
}

/** The first releases with the tool need Git Bash beside it, and have it only when asked to. */
function withPowerShell(setup: Setup, version: string): Setup {
  if (releaseAt(version).read(startsWithoutGitBash)) return setup;
  return { ...setup, gitBash: true, env: { ...setup.env, [POWERSHELL_VARIABLE]: "1" } };
}

/** Compares a prediction with an outcome. */
export function agreement(said: Decision, seen: CallOutcome["decision"]): Agreement {
  if (seen === "untried") return seen;
  if (said === seen) return "agrees";
  return said === "unknown" ? said : seen === "allow" ? "false stop" : "differs";
}
