import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../../core/base/errors.ts";
import { parseCall } from "../../../core/model/permissions/call.ts";
import type { CallOutcome } from "../../../core/queries/verify/call_probe.ts";
import type { Setup } from "../../../core/queries/verify/run.ts";
import { RELEASES } from "../../../core/tables/releases/list.ts";
import { positionOf } from "../../../core/tables/releases/release.ts";
import { replaceFile } from "../../../generator/replace_file.ts";
import { compareVersions, releasesFor, ROOT } from "../../conformance/cases.ts";
import type { CallTrial } from "./generate.ts";

type Outcome = CallOutcome["decision"];

/** A file under `conformance/calls/`: one session's calls, and what some releases did with each. */
export interface Sample extends Pick<Setup, "mode" | "files" | "platform"> {
  readonly claim: string;
  /** A call, or one that shows a behaviour: the release has it when the call ends in that outcome. */
  readonly calls: readonly (string | readonly [call: string, behaviour: string, outcome: Outcome])[];
  /** By release, a sign for each call. See {@link SIGNS}; `.` is a call that was not made. */
  readonly seen: Readonly<Record<string, string>>;
}

/** How a record writes each outcome. */
export const SIGNS: Readonly<Record<Outcome, string>> = { allow: "+", ask: "?", deny: "-", untried: "u" };

const FOLDER = path.join(ROOT, "conformance/calls");

/** The name of every sample. */
export function sampleNames(): string[] {
  return fs.readdirSync(FOLDER).map((file) => path.basename(file, ".json")).sort();
}

export function readSample(name: string): Sample {
  if (!sampleNames().includes(name)) throw new UsageError(`conformance/calls/ has no ${name}.json`);
  return JSON.parse(fs.readFileSync(path.join(FOLDER, `${name}.json`), "utf8"));
}

/** Adds what a release did to a sample's record. */
export function recordSample(name: string, version: string, outcomes: readonly CallOutcome[]): void {
  const sample = readSample(name);
  const all = Object.entries({ ...sample.seen, [version]: outcomes.map(({ decision }) => SIGNS[decision]).join("") });
  const seen = Object.fromEntries(all.sort(([a], [b]) => compareVersions(a, b)));
  const text = JSON.stringify({ ...sample, seen }, null, 1).replace(
    /\[\n\s+(".*"),\n\s+(".*"),\n\s+(".*")\n\s+\]/g,
    "[$1, $2, $3]",
  );
  replaceFile(path.join(FOLDER, `${name}.json`), `${text}\n`);
}

/** A sample as a trial to run or predict. */
export function trialOf({ mode, files, platform, calls }: Sample): CallTrial {
  return {
    setup: { mode, files, platform },
    calls: calls.map((call) => parseCall(typeof call === "string" ? call : call[0])),
  };
}

/** What a sample's record says of each behaviour: its value on each release that was seen, oldest first. */
export function behavioursIn({ calls, seen }: Sample): Map<string, [version: string, value: boolean][]> {
  return new Map(calls.flatMap((call, index) => {
    if (typeof call === "string") return [];
    const made = Object.entries(seen).filter(([, signs]) => signs[index] !== ".");
    return [[call[1], made.map(([version, signs]) => [version, signs[index] === SIGNS[call[2]]] as [string, boolean])]];
  }));
}

/** The release halfway between two on which a behaviour differs, if one lies between them. */
export function releaseInGap(sample: Sample): string | undefined {
  const runnable = releasesFor(sample, RELEASES);
  for (const values of behavioursIn(sample).values()) {
    for (const [index, [version, value]] of values.entries()) {
      const [earlier, before] = values[Math.max(index - 1, 0)];
      if (value === before) continue;
      const between = RELEASES.slice(positionOf(earlier) + 1, positionOf(version)).filter((it) =>
        runnable.includes(it)
      );
      if (between.length > 0) return between[between.length >> 1];
    }
  }
}

/** A behaviour's values as the arguments of `sampled` in the tables. */
export function tableEntry(values: readonly (readonly [version: string, value: boolean])[]): string {
  const changes = values.flatMap(([version, value], index) =>
    index > 0 && value !== values[index - 1][1] ? [`${values[index - 1][0]}..${version}`] : []
  );
  return `${values[0][1]}, "${changes.join(" ")}"`;
}
