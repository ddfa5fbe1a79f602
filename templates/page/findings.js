// Findings as both pages count and draw them. A finding has its platforms in words as `where`.
import { rangesText } from "./bands.js";
import { count, element, withCode } from "./dom.js";

/** Gravest first. */
export const SEVERITIES = ["error", "warning", "note"];

/** How many faults of a severity there are. One fault has several findings where platforms differ. */
export function faultCount(findings, severity) {
  const own = findings.filter((finding) => finding.severity === severity);
  return new Set(own.map(({ rule, file, line, column, message }) => [rule, file, line, column, message].join("\n"))).size;
}

/** Such as `1 error, 2 warnings`. Empty when there is no finding. */
export function findingsText(findings) {
  return SEVERITIES.map((severity) => [faultCount(findings, severity), severity]).filter(([amount]) => amount > 0)
    .map(([amount, severity]) => count(amount, severity)).join(", ");
}

/** The class that colours a verdict on some findings. */
export function verdictClass(findings) {
  return `is-${["error", "warning"].find((severity) => faultCount(findings, severity) > 0) ?? "ok"}`;
}

export function occurrenceText({ releases, where }) {
  return `On ${rangesText(releases)}${where ? ` (${where})` : ""}`;
}

/**
 * @param {object} finding
 * @param {(place: string) => Node | string} drawPlace May turn the file and line into something to click.
 */
export function drawFinding(finding, drawPlace = (text) => text) {
  const { severity, rule, message, help, file, line } = finding;
  return element(
    "div",
    `finding is-${severity}`,
    element("p", "", element("b", "", `${severity}: `), ...withCode(message)),
    element("p", "", element("b", "", "help: "), ...withCode(help)),
    element("p", "muted", drawPlace(`${file}:${line}`), ` · ${rule} · ${occurrenceText(finding)}`),
  );
}
