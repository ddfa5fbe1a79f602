// Readers of the results that more than one area takes back.
import type { Finding, Report } from "../core/lint/finding.ts";
import { asList, type Reader, shaped } from "./_arguments.ts";

export const asFinding: Reader<Finding> = shaped<Finding>("a finding of check()", "severity");

export function asReport(value: unknown, name: string): Report {
  const report = shaped<Report>("the result of check()", "findings")(value, name);
  asList(report.findings, `${name}.findings`, asFinding);
  return report;
}
