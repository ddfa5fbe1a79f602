import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RunRecord } from "../../core/queries/verify/run.ts";
import { runOnRelease } from "../../generator/harness/run.ts";
import { type Case, ROOT } from "./cases.ts";

/** Gives a case's value on a release. */
export type Observer = (spec: Case, version: string) => Promise<unknown>;

/** The whole record of a case on a real release. */
export function runCase(spec: Case, version: string): Promise<RunRecord> {
  const copy = Object.entries(spec.copy ?? {}).map(([to, from]) => [to, path.resolve(ROOT, from)]);
  return runOnRelease(version, { ...spec, copy: Object.fromEntries(copy) });
}

/** A case's value on a real release, as JSON holds it. */
export async function observe(spec: Case, version: string): Promise<unknown> {
  const record = await runCase(spec, version);
  try {
    return JSON.parse(JSON.stringify(new Function("r", `return (${spec.observe});`)(record) ?? null));
  } catch (error) {
    return `observe failed: ${record.hung ? "the run hung" : (error as Error).message}`;
  }
}

/**
 * Observes a case, and believes a value other than the expected ones only once it has come twice. A busy machine can
 * reorder a run, and one such run must not pass for a change.
 */
export async function observeSteadily(
  spec: Case,
  version: string,
  expected: readonly unknown[],
  look: Observer = observe,
): Promise<unknown> {
  const believed = [...expected];
  for (let runs = 1;; runs++) {
    const value = await look(spec, version);
    if (believed.some((known) => isDeepStrictEqual(known, value))) return value;
    if (runs === 3) return "observe failed: three runs gave three values";
    believed.push(value);
  }
}
