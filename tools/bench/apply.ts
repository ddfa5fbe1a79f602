// Measures how `apply` scales with the number of projects. Usage: deno task bench:apply [ROUNDS]
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { hardware, milliseconds, printTable, run } from "./measure.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MUSTER = [Deno.execPath(), "run", "-A", "--config", `${ROOT}deno.json`, `${ROOT}generator/main.ts`];
/** A number of projects, and how many times as long as the row before it may take. */
const GOALS = [[1, undefined], [100, 10], [1000, 11]] as const;

const rounds = Number(process.argv[2] ?? 3);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "muster-bench-"));

/** Every project has settings of its own, and every fourth an agent. None has the policy yet. */
function writeProjects(total: number): void {
  fs.rmSync(path.join(scratch, "repos"), { recursive: true, force: true });
  for (let index = 0; index < total; index++) {
    const folder = path.join(scratch, `repos/app-${index}/.claude`);
    fs.mkdirSync(folder, { recursive: true });
    const settings = { permissions: { allow: [`Bash(make app-${index})`] }, env: { APP: String(index) } };
    fs.writeFileSync(`${folder}/settings.json`, JSON.stringify(settings, null, 2));
    if (index % 4 < 3) continue;
    fs.mkdirSync(`${folder}/agents`);
    fs.writeFileSync(
      `${folder}/agents/reviewer.md`,
      `---\nname: reviewer\ndescription: Reviews ${index}.\n---\nReview.\n`,
    );
  }
}

function timeToApply(total: number): number {
  writeProjects(total);
  return milliseconds(() => {
    const output = run([...MUSTER, "apply", "repos/*", "kit"], { cwd: scratch });
    if (!output.includes(`: ${total} changed,`)) throw new Error(`not every project changed:\n${output}`);
  });
}

try {
  run([...MUSTER, "init", "kit", "--yes", "--repository", "acme/kit"], { cwd: scratch });
  // The sizes take turns, so that a slow moment costs them all alike.
  const samples = Array.from({ length: rounds }, () => GOALS.map(([total]) => timeToApply(total)));
  const times = GOALS.map((_, row) => samples.map((round) => round[row]).sort((a, b) => a - b)[rounds >> 1]);
  const rows = GOALS.map(([total, goal], row) => ({
    total,
    goal,
    time: times[row],
    ratio: times[row] / times[row - 1],
  }));
  console.log(`${hardware()}; medians of ${rounds} runs\n`);
  printTable(
    ["projects", "milliseconds", "against the row above", "at most"],
    rows.map(({ total, goal, time, ratio }) => [String(total), time, goal ? ratio : "", String(goal ?? "")]),
  );
  if (rows.some(({ goal, ratio }) => goal && ratio > goal)) process.exitCode = 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
