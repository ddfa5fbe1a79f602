import { UsageError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import type { Source } from "../source/source.ts";
import { withoutBaseline } from "./baseline.ts";
import { check, type CheckOptions } from "./check.ts";
import type { Report } from "./finding.ts";

/** The files as they were before a change. */
export interface Earlier {
  /** What to call that state, such as a git ref. */
  readonly name: string;
  readonly source: Source;
  /** The present name of a file that may have moved, given from the checked folder, as the report has it. */
  readonly nameNow?: (file: string) => string;
}

/** A report with only the findings that the earlier files did not have. */
export function onlyNew(report: Report, { name, source, nameNow }: Earlier, options: CheckOptions): Report {
  const hidden = report.since?.hidden ?? 0;
  try {
    const entries = check(source, { ...options, history: undefined }).findings
      .map((finding) => ({ ...finding, file: nameNow?.(finding.file) ?? finding.file }));
    const { findings } = withoutBaseline(report, { entries, writtenBy: VERSION });
    return { ...report, findings, since: { ref: name, hidden: hidden + report.findings.length - findings.length } };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const note = `Every finding counts as new, because the files of ${name} cannot be checked: ${error.message}`;
    return { ...report, notes: [...report.notes, note], since: { ref: name, hidden } };
  }
}
