import { join } from "../base/path.ts";
import { printable } from "../base/text.ts";
import type { Finding, Report } from "../lint/finding.ts";
import { formatWhere } from "../tables/releases/platforms.ts";
import { formatRanges } from "../tables/releases/spans.ts";
import type { AnnotationOptions } from "./sarif.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;

/** A report as GitHub Actions workflow commands, one line a finding. */
export function renderGithub({ findings }: Report, options: AnnotationOptions = {}): string {
  return findings.map((finding) => annotation(finding.severity, finding, finding.rule, findingLines(finding), options))
    .join("\n");
}

/** What a finding says, where something else shows its place, rule and severity. */
export function findingLines(finding: Finding): string[] {
  return [
    finding.message,
    `Releases: ${formatRanges(finding.releases)}`,
    ...finding.platforms ? [`Platforms: ${formatWhere(finding)}`] : [],
    `Help: ${finding.help}`,
  ];
}

/** The workflow command that annotates one place in a file. */
export function annotation(
  severity: Finding["severity"],
  { file, line, column }: Pick<Finding, "file" | "line" | "column">,
  title: string,
  lines: readonly string[],
  { prefix = "" }: AnnotationOptions,
): string {
  const data = (text: string): string => printable(text).replaceAll("%", "%25");
  const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  const place = `file=${property(join(prefix, file))},line=${line},col=${column},title=${property(`Muster: ${title}`)}`;
  return `::${COMMANDS[severity]} ${place}::${lines.map(data).join("%0A")}`;
}
