import { clip } from "../base/text.ts";
import type { Hover, HoverSubject } from "../queries/editor/hover.ts";
import { documented, type Evidence, type Gate, type GateVariant } from "../tables/gates/gate.ts";
import { RELEASES } from "../tables/releases/list.ts";
import { formatRanges, type ReleaseRange } from "../tables/releases/spans.ts";
import type { Target } from "../tables/releases/target.ts";
import { evidenceAddress, historyRows, variantsOf, whereSeen, whyUnobserved } from "./gates.ts";
import { literal } from "./markdown_text.ts";

const DESCRIPTION_LENGTH = 400;
const HISTORY_LENGTH = 200;
const SHOWN_SUBJECTS = 5;

/** What an editor shows for the name under the pointer, in Markdown. */
export function renderHover({ subjects, target }: Hover): string {
  const more = subjects.length - SHOWN_SUBJECTS;
  return [
    ...subjects.slice(0, SHOWN_SUBJECTS).map((subject) => paragraphs(subject, target).join("\n\n")),
    ...more > 0 ? [`And ${more} more.`] : [],
  ].join("\n\n---\n\n");
}

function paragraphs(subject: HoverSubject, target: Target): string[] {
  const { name, what, description, defined, gates, page } = subject;
  const said = description && literal(clip(description.replace(/\s+/g, " ").trim(), DESCRIPTION_LENGTH));
  return [
    `**${literal(name.trim())}**: ${what}`,
    // In quotes, its start cannot become a list or a rule.
    ...said ? [`“${said}”`] : [],
    ...defined ? [`Defined in ${literal(defined.path)}, line ${defined.line}.`] : [],
    ...availability(subject, target),
    ...gates.length > 0 ? [gates.flatMap(gateLines).join("\n")] : [],
    ...page ? [evidenceText(documented(page))] : [],
  ];
}

function availability({ releases, lacking, inert, isUndated, defined, page }: HoverSubject, target: Target): string[] {
  if (inert) return [`It has no effect here: ${inert}.`];
  if (!releases) {
    return isUndated ? ["Its first release is not known."] : page ? ["No release is known to lack it."] : [];
  }
  const verb = defined ? "It loads" : "It works here";
  const query = literal(target.query);
  if (releases.length === 0) return [`${verb} on no known release.`];
  const verdict = lacking.length === 0
    ? `That covers the target, ${query}.`
    : `It does not on **${formatRanges(lacking)}**, in the target ${query}.`;
  return [`${verb} on ${rangesText(releases)}. ${verdict}`];
}

function rangesText(ranges: readonly ReleaseRange[]): string {
  const { from, to } = ranges.at(-1)!;
  if (to !== RELEASES.at(-1)) return formatRanges(ranges);
  if (from === RELEASES[0]) return "every known release";
  return [formatRanges(ranges.slice(0, -1)), `${from} and later`].filter(Boolean).join(", ");
}

function gateLines(gate: Gate): string[] {
  function facts(variant: GateVariant): string {
    const history = historyRows(variant).map(([releases, value]) => `${releases}: ${literal(value)}`).join("; ");
    // A history of long lists would fill the screen.
    return [...history.length > HISTORY_LENGTH ? [] : [`${history}.`], evidenceText(variant.evidence)].join(" ");
  }
  return [
    `- \`${gate.id}\`: ${
      gate.summary.split(/(`[^`]*`)/).map((part, index) => index % 2 ? part : literal(part)).join("")
    }`,
    `  - ${facts(gate)}`,
    ...variantsOf(gate).map(([heading, variant]) => `  - ${heading}, ${facts(variant)}`),
  ];
}

function evidenceText(evidence: Evidence): string {
  if (evidence.kind === "observed") return `Observed${whereSeen(evidence)} by the case \`${evidence.case}\`.`;
  const link = `[${evidence.page.split("#")[0]}](${evidenceAddress(evidence)})`;
  return [`Documented in ${link}.`, ...whyUnobserved(evidence)].join(" ");
}
