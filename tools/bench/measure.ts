import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import os from "node:os";

/** Runs a program to its end and gives what it printed. Throws unless it exits with one of `codes`. */
export function run([program, ...args]: readonly string[], options: SpawnSyncOptions = {}, codes = [0]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: 1 << 28, ...options });
  if (!codes.includes(status!)) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? stderr}`);
  return String(stdout);
}

/** How long a job takes. */
export function milliseconds(job: () => unknown): number {
  const start = performance.now();
  job();
  return performance.now() - start;
}

/** The median milliseconds of each job. The jobs take turns, so that a slow moment costs them all alike. */
export function medians(rounds: number, jobs: readonly (() => unknown)[]): number[] {
  const times = jobs.map((): number[] => []);
  for (const job of jobs) job();
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => times[index].push(milliseconds(job)));
  }
  return times.map((samples) => samples.sort((a, b) => a - b)[rounds >> 1]);
}

/** Prints a Markdown table. */
export function printTable(head: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  const cell = (value: string | number): string => typeof value === "number" ? value.toFixed(2) : value;
  for (const row of [head, head.map(() => "---"), ...rows]) console.log(`| ${row.map(cell).join(" | ")} |`);
  console.log();
}

/** The machine, to print beside the figures. */
export function hardware(): string {
  return `${os.cpus().length} cores of ${os.cpus()[0].model}, ${os.type()}`;
}
