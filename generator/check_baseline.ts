import { displayPath, resolve, UsageError } from "../core/base/mod.ts";
import {
  type Baseline,
  baselineFolder,
  baselineText,
  entriesOutside,
  movedBaseline,
  readBaseline,
  type Report,
  withoutBaseline,
} from "../core/lint/mod.ts";
import type { Entry } from "../core/source/mod.ts";
import { absolute, disk } from "./disk.ts";

/** `--baseline`, `--update-baseline` and `--dry-run`, as parsed. */
export interface BaselineFlags {
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly dryRun?: boolean;
}

type Filter = (report: Report) => Report;

/**
 * Reads the baseline before any file is fixed, so that a wrong one stops the run with nothing written. The paths of
 * the report start from `base`. `named` is absent when that folder is what is checked.
 */
export async function baselineFilter(flags: BaselineFlags, base: string, named?: readonly Entry[]): Promise<Filter> {
  const { baseline: file, updateBaseline, dryRun } = flags;
  if (file === undefined) {
    if (updateBaseline) throw new UsageError("--update-baseline needs --baseline FILE");
    return (report) => report;
  }
  const text = disk.stat(absolute(file))?.kind === "file" ? disk.read(file) : undefined;
  const folderOf = (baseline: Baseline, paths: readonly Entry[]): Entry =>
    baselineFolder(baseline, paths[0].at(absolute(".")), paths);

  if (!updateBaseline) {
    if (text === undefined) {
      throw new UsageError(`there is no baseline ${file}; add --update-baseline to write it from the current findings`);
    }
    const written = readBaseline(text);
    const accepted = named ? movedBaseline(written, folderOf(written, named).path, base) : written;
    return (report) => withoutBaseline(report, accepted);
  }

  const { requireReplaceable, writeBaseline } = await import("./check_writes.ts");
  requireReplaceable(file);
  const earlier = named && text?.trim() ? readBaseline(text) : { entries: [] };
  return (report) => {
    if (!named) writeBaseline(file, baselineText(report), dryRun);
    else {
      const folder = folderOf(earlier, named);
      const findings = report.findings.map((it) => ({ ...it, file: displayPath(folder.path, resolve(base, it.file)) }));
      writeBaseline(file, baselineText({ ...report, findings }, entriesOutside(earlier, folder, named)), dryRun);
    }
    return withoutBaseline(report, readBaseline(baselineText(report)));
  };
}
