// What the page of `compat` says about the chosen row on the chosen release.
import { button, element, withCode } from "./dom.js";
import { drawFinding } from "./findings.js";
import { cellText, changedFacts, drawFacts, drawLabel, drawSpan } from "./rows.js";

/** `view` is that of the page. `pick` chooses a release, and `close` takes the details away. */
export function drawDetails(item, view, { pick, close }) {
  const { row, variants } = item;
  const { findings, release, against, show, cellOn } = view;
  const cell = cellOn(row, release);

  /** Another cell, by how it departs from this one. */
  const departure = (heading, other) => {
    const labels = changedFacts(other, cell).filter((label) => label in other.facts);
    const isSame = labels.length === 0 && other.status === cell.status && String(other.findings) === String(cell.findings);
    return [
      element("h3", "", ...withCode(`${heading}: ${isSame ? "the same" : cellText(other, undefined, findings)}`)),
      drawFacts(other, labels),
    ];
  };

  return [
    element("header", "", element("h2", "", drawLabel({ row, name: row.name })), button("control", close, "Close")),
    element("p", "muted", row.file),
    element("h3", "", ...withCode(`On ${release}${row.where ? ` (${row.where})` : ""}: ${cell.status}`)),
    ...cell.findings.map((index) => drawFinding(findings[index])),
    drawFacts(cell),
    ...show === "differs" ? departure(`On ${against}`, cellOn(row, against)) : [],
    ...variants.filter((other) => other !== item).flatMap((other) => departure(`On ${other.row.where}`, cellOn(other.row, release))),
    element("h3", "", "Across releases"),
    ...row.cells.map((other, index) => {
      const span = button("span", () => pick(other.to), ...drawSpan(row, index, findings));
      if (other.from === cell.from) span.ariaCurrent = "true";
      return span;
    }),
  ];
}
