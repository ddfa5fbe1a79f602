import { join } from "../base/path.ts";
import { printable } from "../base/text.ts";
import { VERSION } from "../base/version.ts";
import type { Report } from "../lint/finding.ts";
import { RULES } from "../lint/rules/mod.ts";
import { formatRanges } from "../tables/releases/spans.ts";

const SARIF_VERSION = "2.1.0";

/** Options of the formats that other tools read. */
export interface AnnotationOptions {
  /** The way from the repository's root to the checked folder, since those tools want paths from the root. */
  readonly prefix?: string;
}

/** A report as a SARIF 2.1.0 log. */
export function toSarif(
  { findings, target }: Report,
  { prefix = "" }: AnnotationOptions = {},
): Record<string, unknown> {
  const rules = RULES.filter(({ id }) => findings.some(({ rule }) => rule === id));
  return {
    $schema: `https://json.schemastore.org/sarif-${SARIF_VERSION}.json`,
    version: SARIF_VERSION,
    runs: [{
      tool: {
        driver: {
          name: "Muster",
          version: VERSION,
          rules: rules.map(({ id, title, summary, why, severity }) => ({
            id,
            shortDescription: { text: title ?? summary },
            fullDescription: { text: summary },
            help: { text: why, markdown: why },
            defaultConfiguration: { level: severity },
          })),
        },
      },
      columnKind: "utf16CodeUnits",
      properties: { target },
      results: findings.map(({ rule, severity, file, line, column, message, help, releases }) => ({
        ruleId: rule,
        ruleIndex: rules.findIndex(({ id }) => id === rule),
        level: severity,
        message: { text: plainText(`${message}. On Claude Code ${formatRanges(releases)}. Help: ${help}`) },
        locations: [{
          physicalLocation: {
            artifactLocation: { uri: join(prefix, file).toWellFormed().split("/").map(encodeURIComponent).join("/") },
            region: { startLine: line, startColumn: column },
          },
        }],
        properties: { releases },
      })),
    }],
  };
}

// In a SARIF message, square brackets make a link and braces a placeholder.
function plainText(text: string): string {
  return printable(text).replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
