import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { UsageError } from "../../core/base/errors.ts";
import { groupBy } from "../../core/base/values.ts";
import type { Setup } from "../../core/queries/verify/run.ts";
import { FIRST_WINDOWS_BUILD } from "../../core/tables/releases/builds.ts";
import { lackFor } from "../../generator/harness/machine.ts";
import { replaceFile } from "../../generator/replace_file.ts";
import { print } from "../../generator/terminal.ts";

/** The repository. A case's `copy` paths start here. */
export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));

/** A run of releases on which a case gave one value. */
export interface Seen {
  readonly from: string;
  readonly to: string;
  readonly value: unknown;
}

/** A file under `conformance/cases/`: what to run, what to look at, and what real releases did. */
export interface Case extends Setup {
  /** What the case shows, in a sentence. */
  readonly claim: string;
  /** A JavaScript expression over the run's record, `r`. */
  readonly observe: string;
  /** By id, each gate that names this case: a JavaScript expression that reads its value from an observed one, `v`. */
  readonly gates?: Readonly<Record<string, string>>;
  /** The oldest release worth running. */
  readonly from?: string;
  /** Releases at which a change is suspected. */
  readonly hints?: readonly string[];
  /** Every release up to this one was run, so no change can hide between two samples. */
  readonly sweptTo?: string;
  readonly seen?: readonly Seen[];
}

/** A case with the file that holds it. */
export interface CaseFile {
  /** As a gate names it, such as `agents/builtins`. */
  readonly name: string;
  readonly file: string;
  readonly spec: Case;
}

/** The cases that these names choose: `agents/builtins`, a topic such as `agents`, or a file. No name chooses all. */
export function selectCases(names: readonly string[] = [], root: string = ROOT): CaseFile[] {
  const folder = path.join(root, "conformance/cases");
  const all = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".json"))
    .sort().map((file) => path.join(folder, file));
  const files = names.length === 0 ? all : names.flatMap((name) => {
    if (name.endsWith(".json")) return [path.resolve(name)];
    const chosen = all.filter((file) => `${file.slice(0, -5)}${path.sep}`.startsWith(path.join(folder, name, "/")));
    if (chosen.length === 0) throw new UsageError(`no case or topic in conformance/cases/ is named ${name}`);
    return chosen;
  });
  return [...new Set(files)].map((file) => ({
    name: all.includes(file) ? path.relative(folder, file).slice(0, -5).replaceAll(path.sep, "/") : file,
    file,
    spec: readCase(file),
  }));
}

/** Writes keys into a case's file. */
export function amendCase({ file }: CaseFile, keys: Partial<Case>): void {
  const { seen, ...rest } = { ...readCase(file), ...keys };
  replaceFile(file, `${JSON.stringify({ ...rest, seen }, null, 2)}\n`);
}

/** What the record says of a release: the value of the last run that starts at or before it. */
export function recordedAt({ seen = [] }: Case, version: string): Seen | undefined {
  return seen.findLast(({ from }) => compareVersions(from, version) <= 0);
}

/** The releases on which a case can run and is worth running. */
export function releasesFor(
  { from, platform }: Pick<Case, "from" | "platform">,
  releases: readonly string[],
): string[] {
  const floors = [from, platform === "windows" ? FIRST_WINDOWS_BUILD : undefined];
  return releases.filter((version) => floors.every((floor) => !floor || compareVersions(version, floor) >= 0));
}

/** The cases that this machine can run. Says which it cannot, and why. */
export function runnable(cases: readonly CaseFile[]): CaseFile[] {
  const byLack = groupBy(cases, ({ spec }) => lackFor(spec));
  for (const [lack, skipped] of byLack) {
    if (lack) print(`Skipped, as ${lack}: ${skipped.map(({ name }) => name).join(", ")}`);
  }
  return byLack.get(undefined) ?? [];
}

/** What an observed value says of each gate that the case backs. `undefined` means that it says nothing. */
export function gateValues({ gates = {} }: Case, value: unknown): Record<string, unknown> {
  const read = (expression: string): unknown => new Function("v", `return (${expression});`)(value);
  return Object.fromEntries(Object.entries(gates).map(([id, expression]) => [id, read(expression)]));
}

/** Joins neighbours that gave the same value. */
export function joinRuns(runs: readonly Seen[]): Seen[] {
  const joined: Seen[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (last && isDeepStrictEqual(last.value, run.value)) joined[joined.length - 1] = { ...last, to: run.to };
    else joined.push(run);
  }
  return joined;
}

/** Orders release numbers. */
export const compareVersions: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true }).compare;

function readCase(file: string): Case {
  try {
    const spec = JSON.parse(fs.readFileSync(file, "utf8"));
    if (typeof spec?.observe !== "string") throw new Error("it has no `observe` expression");
    if (![undefined, "linux", "windows"].includes(spec.platform)) throw new Error("`platform` is linux or windows");
    return spec;
  } catch (error) {
    throw new UsageError(`cannot read the case ${file}: ${(error as Error).message}`);
  }
}
