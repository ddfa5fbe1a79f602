import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import type { Evidence, Gate, GateSetting, GateVariant } from "../tables/gates/gate.ts";
import { RELEASES } from "../tables/releases/list.ts";
import { positionOf } from "../tables/releases/release.ts";
import { formatRanges } from "../tables/releases/spans.ts";

/** A gate's history for people: the releases of each entry, and its value. */
export function historyRows({ history }: GateVariant): [releases: string, value: string][] {
  return history.map(({ since, value }, index) => {
    const next = history[index + 1];
    const releases = next
      ? formatRanges([{ from: since, to: RELEASES[positionOf(next.since) - 1] }])
      : `${since} and later`;
    const shown = typeof value === "boolean" ? (value ? "yes" : "no") : [value ?? "none"].flat().join(", ");
    return [releases, shown];
  });
}

/** Where a piece of evidence can be read: a path in the repository, or a URL. */
export function evidenceAddress(evidence: Evidence): string {
  return evidence.kind === "observed"
    ? `conformance/cases/${evidence.case}.json`
    : `https://code.claude.com/docs/en/${evidence.page}`;
}

const SETTINGS: Readonly<Record<GateSetting, string>> = {
  "macos": "On macOS",
  "windows": "On Windows",
  "windows-git-bash": "On Windows with Git Bash",
  "windows-powershell": "On Windows without Git Bash",
  "headless": "In a headless session (claude -p)",
};

const PLACES = { terminal: "at a terminal on Linux", wine: "on the Windows build under Wine" } as const;

/** Where a gate has another history, each with its heading. */
export function variantsOf({ variants = {} }: Gate): [heading: string, variant: GateVariant][] {
  return Object.entries(variants).map(([setting, variant]) => [SETTINGS[setting as GateSetting], variant]);
}

/** Where a case ran, in brackets after a space. Empty for a documented fact. */
export function whereSeen(evidence: Evidence): string {
  return evidence.kind === "observed" ? ` (${evidence.on ? PLACES[evidence.on] : "headless on Linux"})` : "";
}

/** Why a documented fact has not been observed, as a sentence. */
export function whyUnobserved(evidence: Evidence): string[] {
  return evidence.kind === "documented" && evidence.reason
    ? [`Not observed: ${evidence.reason.replace(/\.$/, "")}.`]
    : [];
}

/** Gates for a terminal. */
export function renderGates(gates: readonly Gate[], { palette = PLAIN }: PrettyOptions = {}): string {
  function lines(variant: GateVariant): string[] {
    const { evidence } = variant;
    const rows = historyRows(variant);
    const column = Math.max(...rows.map(([releases]) => releases.length));
    return [
      ...rows.map(([releases, value]) => `  ${releases.padEnd(column)}  ${palette.cyan(value)}`),
      ...[`${evidence.kind}: ${evidenceAddress(evidence)}${whereSeen(evidence)}`, ...whyUnobserved(evidence)].map((
        text,
      ) => palette.dim(`  ${text}`)),
    ];
  }
  return gates.map((gate) =>
    [
      palette.bold(gate.id),
      gate.summary,
      ...lines(gate),
      ...variantsOf(gate).flatMap(([heading, variant]) => [`${heading}:`, ...lines(variant)]),
    ].join("\n")
  ).join("\n\n");
}
