import { check } from "../lint/check.ts";
import { exampleOptions, type RuleInfo } from "../lint/rule.ts";
import { memorySource } from "../source/memory.ts";
import { renderFindings } from "./findings_pretty.ts";
import { rulePage } from "./rule_page.ts";

/** A rule's page in Markdown, with what it really reports on its bad example. */
export function documentRule(rule: RuleInfo): string {
  const report = check(memorySource(rule.bad), { target: "*", ...exampleOptions(rule) });
  const own = { ...report, findings: report.findings.filter((finding) => finding.rule === rule.id) };
  const output = renderFindings(own, { verbose: true });
  return rulePage(rule, output.slice(0, output.lastIndexOf("\n\n")));
}
