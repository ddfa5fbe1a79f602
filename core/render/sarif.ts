import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { join } from "../base/path.ts";
import { printable } from "../base/text.ts";
import { VERSION } from "../base/version.ts";
import type { Finding, Report } from "../lint/finding.ts";
import { RULES } from "../lint/rules/mod.ts";
import { formatOccurrence } from "../tables/releases/by_platform.ts";
import { whereIn } from "../tables/releases/platforms.ts";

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
  const fingerprints = fingerprintsOf(findings, prefix);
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
      results: findings.map((finding, index) => {
        const { rule, severity, file, line, column, endLine = line, endColumn = column } = finding;
        const { message, help, releases } = finding;
        return {
          ruleId: rule,
          ruleIndex: rules.findIndex(({ id }) => id === rule),
          level: severity,
          message: { text: plainText(`${message}. On Claude Code ${formatOccurrence(finding)}. Help: ${help}`) },
          locations: [{
            physicalLocation: {
              artifactLocation: { uri: join(prefix, file).toWellFormed().split("/").map(encodeURIComponent).join("/") },
              region: { startLine: line, startColumn: column, endLine, endColumn },
            },
          }],
          // The only key that GitHub's code scanning reads.
          partialFingerprints: { primaryLocationLineHash: fingerprints[index] },
          properties: { releases, ...whereIn(finding) },
        };
      }),
    }],
  };
}

/**
 * What identifies each finding from run to run: its rule, its file and the text at fault, then its number among those
 * that share all three. Excerpts have their credentials masked, so a hash cannot confirm a guess at one.
 */
function fingerprintsOf(findings: readonly Finding[], prefix: string): string[] {
  const seen = new Map<string, number>();
  return findings.map(({ rule, file, excerpt }) => {
    const identity = JSON.stringify([rule, join(prefix, file), excerpt?.text.slice(excerpt.start, excerpt.end).trim()]);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return `${bytesToHex(sha256(identity)).slice(0, 32)}:${seen.get(identity)}`;
  });
}

// In a SARIF message, square brackets make a link and braces a placeholder.
function plainText(text: string): string {
  return printable(text).replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
