// The groups and rows of the page of `compat`: which are shown, and what each says about the chosen release.
import { button, byId, count, element } from "./dom.js";
import { findingsText, verdictClass } from "./findings.js";
import { cellText, changedFacts, drawLabel, labelled } from "./rows.js";

const FEW_GROUPS = 4;
const FEW_ROWS = 120;

const hasFinding = (severity, cells, { findings }) =>
  cells.some((cell) => cell.findings.some((index) => findings[index].severity === severity));

function isDifferent(cell, other) {
  return cell.status !== other.status || changedFacts(cell, other).length > 0 || String(cell.findings) !== String(other.findings);
}

/** What the list can be narrowed to. Each test gets an item and the page's view. */
export const FILTERS = {
  all: { label: "everything", test: () => true },
  differs: {
    label: "what differs on this release",
    test: ({ row }, { cellOn, release, against }) => isDifferent(cellOn(row, release), cellOn(row, against)),
  },
  changes: { label: "what differs on any release", test: ({ row }) => row.cells.some((cell) => isDifferent(cell, row.cells[0])) },
  platforms: {
    label: "what differs by platform on this release",
    test: ({ row, variants }, { cellOn, release }) => variants.some((other) => isDifferent(cellOn(row, release), cellOn(other.row, release))),
  },
  ...Object.fromEntries(["error", "warning", "note"].flatMap((severity) => [
    [`${severity}s-here`, { label: `${severity}s on this release`, test: ({ row }, view) => hasFinding(severity, [view.cellOn(row, view.release)], view) }],
    [`${severity}s`, { label: `${severity}s on any release`, test: ({ row }, view) => hasFinding(severity, row.cells, view) }],
  ])),
};

/** Draws the list once. `select` gets the id of a row, and `flip` the label of a group that is opened or closed. */
export function drawList(matrix, { band, verdictCells, position }, { select, flip }) {
  const sizeOf = (ranges) => ranges.reduce((sum, { from, to }) => sum + position(to) - position(from) + 1, 0);
  const cellsOfLine = new Map();
  const hiddenBand = (cells) => Object.assign(band(cells), { ariaHidden: "true" });

  function drawItem(item, group) {
    const { row } = item;
    item.status = element("small", "status");
    item.node = button("line", () => select(item.id), drawLabel(item), item.status, hiddenBand(row.cells));
    item.text = [group.name, row.component ?? row.kind, row.name, row.file, row.where].join("\n").toLowerCase();
    cellsOfLine.set(item.node, row.cells);
    return item.node;
  }

  const groups = labelled(matrix.groups).sort((a, b) => sizeOf(a.works) - sizeOf(b.works)).map((group) => {
    const [amount, status] = [element("small", "muted"), element("small", "status")];
    const summary = element("summary", "line", element("span", "label", element("span", "", element("b", "", group.label), " ", amount)), status, element("span"));
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      flip(group.label);
    });
    const indexes = new Set(group.rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.findings)));
    const node = element("details", "", summary, ...group.items.map((item) => drawItem(item, group)));
    return { ...group, node, summary, amount, status, findings: [...indexes].map((index) => matrix.findings[index]) };
  });
  const items = groups.flatMap((group) => group.items);
  const shownGroups = () => groups.filter(({ node }) => !node.hidden);
  byId("groups").append(...groups.map(({ node }) => node));

  /** The lines that can be seen, from the top. */
  const lines = () =>
    shownGroups().flatMap(({ node, summary }) => node.open ? [...node.children] : [summary]).filter((node) => !node.hidden);

  /** The list is one stop of the Tab key, and the arrow keys move within it. */
  let stop;
  function stopAt(node) {
    if (stop) stop.tabIndex = -1;
    stop = node;
    if (stop) stop.tabIndex = 0;
  }
  for (const { node } of items) node.tabIndex = -1;
  for (const { summary } of groups) summary.tabIndex = -1;
  byId("groups").addEventListener("focusin", ({ target }) => stopAt(target));

  function drawVerdicts({ machine, isOnMachine }) {
    for (const { summary, findings } of groups) {
      const cells = verdictCells(findings.filter(isOnMachine), machine?.starts);
      summary.lastChild.replaceWith(hiddenBand(cells));
      cellsOfLine.set(summary, cells);
    }
  }

  function follow(view) {
    const { release, against, show, search, fold, flipped, row: chosen, cellOn } = view;
    const words = search.trim().toLowerCase().split(/\s+/);
    for (const item of items) {
      const { row, node, status, text, id } = item;
      node.hidden = !(view.isOnMachine(row) && words.every((word) => text.includes(word)) && FILTERS[show].test(item, view));
      node.ariaCurrent = id === chosen ? "true" : null;
      if (node.hidden) continue;
      node.classList.toggle("again", item.variants.find((variant) => !variant.node.hidden) !== item);
      const cell = cellOn(row, release);
      status.textContent = cellText(cell, show === "differs" ? cellOn(row, against) : undefined, matrix.findings);
      status.className = `status is-${cell.state}`;
    }
    for (const group of groups) {
      const amount = group.items.filter(({ node }) => !node.hidden).length;
      const here = group.findings.filter(view.isHere);
      group.node.hidden = amount === 0;
      group.amount.textContent = count(amount, "row");
      group.status.textContent = view.starts ? findingsText(here) || "works" : "";
      group.status.className = `status ${verdictClass(here)}`;
    }
    const shown = items.filter(({ node }) => !node.hidden).length;
    const isOpen = fold ? fold === "open" : shownGroups().length <= FEW_GROUPS || shown <= FEW_ROWS;
    for (const { node, label } of groups) node.open = isOpen !== flipped.includes(label);
    byId("count").textContent = `${shown} of ${count(items.length, "row")}`;
    byId("empty").hidden = shown > 0;
    byId("fold").textContent = isAnyOpen() ? "Collapse all" : "Expand all";
    const visible = lines();
    if (!visible.includes(stop)) stopAt(visible.find((node) => node.ariaCurrent) ?? visible[0]);
  }

  const isAnyOpen = () => shownGroups().some(({ node }) => node.open);
  return { groups, items, lines, cellsOfLine, isAnyOpen, drawVerdicts, follow, isLarge: groups.length > FEW_GROUPS };
}
