// Draws cells of a matrix as bands. It knows nothing of the page around it.
import { element } from "./dom.js";

const LEGEND = { ok: "works", "ok other": "works, but differently", warning: "warning", error: "error", absent: "not in effect" };

export function rangeText({ from, to }) {
  return from === to ? from : `${from} to ${to}`;
}

export function rangesText(ranges) {
  return ranges.map(rangeText).join(", ");
}

export function drawLegend() {
  return Object.entries(LEGEND).map(([state, words]) => element("span", "", element("i", state), words));
}

/** The drawing functions for one axis of releases. */
export function bandsFor(releases) {
  const positions = new Map(releases.map((version, position) => [version, position]));
  const position = (version) => positions.get(version);
  const holds = ({ from, to }, at) => position(from) <= at && at <= position(to);
  const percent = (amount) => `${100 * amount / releases.length}%`;

  function band(cells) {
    let other = false;
    return element("span", "band", ...cells.map((cell, index) => {
      other = cell.state === cells[index - 1]?.state && !other;
      const piece = element("i", other ? `${cell.state} other` : cell.state);
      piece.style.left = percent(position(cell.from));
      piece.style.width = percent(position(cell.to) - position(cell.from) + 1);
      piece.title = `${rangeText(cell)}: ${cell.status}`;
      piece.dataset.from = cell.from;
      piece.dataset.to = cell.to;
      return piece;
    }));
  }

  const holdsAny = (ranges, at) => ranges.some((range) => holds(range, at));

  /** Cells that only say the worst of some findings. Outside `starts`, Claude Code does not start. */
  function verdictCells(findings, starts) {
    const states = releases.map(() => "ok");
    for (const severity of ["warning", "error"]) {
      const ranges = findings.flatMap((finding) => finding.severity === severity ? finding.releases : []);
      for (const { from, to } of ranges) states.fill(severity, position(from), position(to) + 1);
    }
    const cells = [];
    releases.forEach((version, at) => {
      const state = starts && !holdsAny(starts, at) ? "absent" : states[at];
      if (cells.at(-1)?.state === state) cells.at(-1).to = version;
      else cells.push({ from: version, to: version, state, status: LEGEND[state] });
    });
    return cells;
  }

  function ticks(most) {
    const amount = Math.min(most, releases.length);
    return Array.from({ length: amount }, (_, index) => {
      const at = Math.round(index * (releases.length - 1) / Math.max(amount - 1, 1));
      const tick = element("span", "", releases[at]);
      tick.style.left = percent(at + 0.5);
      return tick;
    });
  }

  /** The release under a click on a piece of a band. A piece is drawn wider than it is when it would be too thin. */
  function clicked({ target, clientX }) {
    if (!target.dataset.from) return undefined;
    const { left, width } = target.parentElement.getBoundingClientRect();
    const at = Math.floor((clientX - left) / width * releases.length);
    return Math.min(Math.max(at, position(target.dataset.from)), position(target.dataset.to));
  }

  return { position, holds, holdsAny, percent, band, verdictCells, ticks, clicked };
}
