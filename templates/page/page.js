// The page around the bands: picker, filters, details and keys. It runs after bands.js, in the same module.

const byId = (id) => document.getElementById(id);
const matrix = JSON.parse(byId("matrix").textContent);
const { releases } = matrix;
const { position, holds, percent, band, verdictCells, ticks, clicked } = bandsFor(releases);
const FEW_GROUPS = 4;
const cellsOfLine = new Map();

let picked = releases.length - 1;
let selected;

const cellAt = (cells) => cells.find((cell) => holds(cell, picked));
const sizeOf = (ranges) => ranges.reduce((sum, { from, to }) => sum + position(to) - position(from) + 1, 0);
const FILTERS = {
  all: () => true,
  differs: (row) => row.differs,
  errors: (row) => row.cells.some(({ state }) => state === "error"),
  here: (row) => cellAt(row.cells).state === "error",
};

function line(tag, label, name, cells) {
  const node = element(tag, "line", element("span", "label", ...label), band(cells));
  node.firstChild.title = name;
  node.lastChild.ariaHidden = "true";
  cellsOfLine.set(node, cells);
  return node;
}

function drawRow(row, group) {
  const name = row.name.startsWith(`${group.name}:`) ? row.name.slice(group.name.length + 1) : row.name;
  const where = row.variant ? [element("small", "muted", `${row.where}: `)] : [];
  const label = [element("small", "kind", row.component ?? row.kind), " ", ...where, name];
  const node = line("button", label, row.where ? `${row.name} on ${row.where}` : row.name, row.cells);
  node.type = "button";
  node.addEventListener("click", () => {
    selected?.node.removeAttribute("aria-current");
    selected = { row, node };
    node.setAttribute("aria-current", "true");
    drawDetails();
  });
  return { row, node, text: [group.name, row.name, row.file, row.where].join("\n").toLowerCase() };
}

function drawGroup(group) {
  const rows = group.rows.map((row) => drawRow(row, group));
  const shown = element("small", "muted");
  const summary = line("summary", [element("b", "", group.name), " ", shown], group.name, verdictCells(group.works));
  const node = element("details", "", summary, ...rows.map(({ node }) => node));
  node.open = matrix.groups.length <= FEW_GROUPS;
  node.addEventListener("toggle", labelFold);
  return { node, rows, shown };
}

/** Messages mark names with backticks. */
function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, index) => index % 2 ? element("code", "", part) : part);
}

function drawFinding({ severity, rule, message, help, file, line, where }) {
  return element(
    "div",
    `finding is-${severity}`,
    element("p", "", element("b", "", `${severity}: `), ...withCode(message)),
    element("p", "", element("b", "", "help: "), ...withCode(help)),
    element("p", "muted", `${file}:${line} · ${rule}${where ? ` · ${where}` : ""}`),
  );
}

/** A cell in a few words: its status, and what sets it apart from the one before. */
function cellSummary(cell, previous) {
  const changed = Object.keys(cell.facts).filter((label) =>
    previous?.active && String(previous.facts[label]) !== String(cell.facts[label])
  );
  const severities = new Set(cell.findings.map((index) => matrix.findings[index].severity));
  return [cell.status, ...changed.map((label) => `${label} changed`), ...severities].join(" · ");
}

function drawDetails() {
  if (!selected) return;
  const { row } = selected;
  const cell = cellAt(row.cells);
  const hadFocus = byId("details").contains(document.activeElement);
  const history = row.cells.map((other, index) => {
    const summary = element("span", "muted", cellSummary(other, row.cells[index - 1]));
    const button = element("button", "span", element("i", other.state), rangeText(other), " ", summary);
    if (other === cell) button.setAttribute("aria-current", "true");
    button.addEventListener("click", () => pick(position(other.to)));
    return button;
  });
  byId("details").replaceChildren(
    element("h2", "", element("small", "kind", row.component ?? row.kind), " ", row.name),
    element("p", "muted", row.file ?? ""),
    element("h3", "", `On ${releases[picked]}${row.where ? ` (${row.where})` : ""}: ${cell.status}`),
    ...cell.findings.map((index) => drawFinding(matrix.findings[index])),
    element("dl", "", ...Object.entries(cell.facts).flatMap(([label, value]) => [
      element("dt", "muted", label),
      element("dd", "", [value].flat().join(", ") || "none"),
    ])),
    element("h3", "", "Across releases"),
    ...history,
  );
  if (hadFocus) history[row.cells.indexOf(cell)].focus();
}

function pick(at) {
  picked = Math.min(Math.max(at, 0), releases.length - 1);
  byId("release").value = byId("slider").ariaValueText = releases[picked];
  byId("slider").value = picked;
  document.body.style.setProperty("--picked", percent(picked + 0.5));
  const errors = matrix.findings.filter((finding) =>
    finding.severity === "error" && finding.releases.some((range) => holds(range, picked))
  ).length;
  byId("verdict").textContent = `${releases[picked]}: ${errors ? `${errors} error${errors > 1 ? "s" : ""}` : "works"}`;
  byId("verdict").className = errors ? "is-error" : "is-ok";
  if (byId("show").value === "here") filter();
  drawDetails();
}

function filter() {
  const words = byId("search").value.trim().toLowerCase();
  const passes = FILTERS[byId("show").value];
  let [shown, total] = [0, 0];
  for (const group of groups) {
    for (const { row, node, text } of group.rows) node.hidden = !(passes(row) && text.includes(words));
    const amount = group.rows.filter(({ node }) => !node.hidden).length;
    group.node.hidden = amount === 0;
    group.shown.textContent = `${amount} row${amount === 1 ? "" : "s"}`;
    shown += amount;
    total += group.rows.length;
  }
  const left = visibleGroups();
  if (left.length <= FEW_GROUPS) left.forEach((node) => node.open = true);
  byId("count").textContent = `${shown} of ${total} rows`;
  byId("empty").hidden = shown > 0;
  labelFold();
}

function visibleGroups() {
  return groups.map(({ node }) => node).filter((node) => !node.hidden);
}

function labelFold() {
  byId("fold").textContent = visibleGroups().some((node) => node.open) ? "Collapse all" : "Expand all";
}

function onKey(event) {
  const cells = cellsOfLine.get(event.target);
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!cells || !(across || down) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (down) {
    const lines = visibleGroups().flatMap((node) => node.open ? [...node.children] : [node.firstChild])
      .filter((node) => !node.hidden);
    lines[lines.indexOf(event.target) + down]?.focus();
  } else {
    const edge = event.shiftKey ? position(cellAt(cells)[across < 0 ? "from" : "to"]) : picked;
    pick(edge + across);
  }
}

const groups = matrix.groups.toSorted((a, b) => sizeOf(a.works) - sizeOf(b.works)).map(drawGroup);
byId("groups").append(...groups.map(({ node }) => node));
byId("overall").append(band(verdictCells(matrix.works)));
byId("axis").append(...ticks(6));
byId("release").append(...releases.toReversed().map((version) => new Option(version)));
byId("slider").max = releases.length - 1;
// A large tree starts with the narrowest view that has something in it.
const hasRows = (name) => matrix.groups.some(({ rows }) => rows.some(FILTERS[name]));
byId("show").value = groups.length > FEW_GROUPS && ["errors", "differs"].find(hasRows) || "all";

byId("release").addEventListener("change", ({ target }) => pick(position(target.value)));
byId("slider").addEventListener("input", ({ target }) => pick(target.valueAsNumber));
byId("search").addEventListener("input", filter);
byId("show").addEventListener("change", filter);
byId("fold").addEventListener("click", () => {
  const open = !visibleGroups().some((node) => node.open);
  for (const { node } of groups) node.open = open;
  labelFold();
});
byId("groups").addEventListener("keydown", onKey);
document.addEventListener("click", (event) => {
  const at = clicked(event);
  if (at !== undefined) pick(at);
});
pick(picked);
filter();
