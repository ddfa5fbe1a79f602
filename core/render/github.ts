import { join } from "../base/path.ts";
import { printable } from "../base/text.ts";
import type { Report } from "../lint/finding.ts";
import { formatRanges } from "../tables/releases/spans.ts";
import type { AnnotationOptions } from "./sarif.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;

/** A report as GitHub Actions workflow commands, one line a finding. */
export function renderGithub({ findings }: Report, { prefix = "" }: AnnotationOptions = {}): string {
  const data = (text: string): string => printable(text).replaceAll("%", "%25");
  const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  return findings.map(({ rule, severity, file, line, column, message, help, releases }) => {
    const place = `file=${property(join(prefix, file))},line=${line},col=${column},title=${
      property(`Muster: ${rule}`)
    }`;
    const text = [message, `Releases: ${formatRanges(releases)}`, `Help: ${help}`].map(data).join("%0A");
    return `::${COMMANDS[severity]} ${place}::${text}`;
  }).join("\n");
}
