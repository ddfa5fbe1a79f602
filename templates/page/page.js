// The page of `compat`: its state, the controls and the keys.
import { bandsFor, drawLegend } from "./bands.js";
import { drawDetails } from "./details.js";
import { button, byId, count, element, isNarrow } from "./dom.js";
import { faultCount, findingsText, SEVERITIES, verdictClass } from "./findings.js";
import { choice, choices, linkedState } from "./link.js";
import { drawList, FILTERS } from "./list.js";

const NOT_STARTED = { state: "absent", status: "Claude Code does not start", facts: {}, findings: [] };

const matrix = JSON.parse(byId("matrix").textContent);
const { releases, machines, findings } = matrix;
const axis = bandsFor(releases);
const newest = releases.at(-1);
const hint = [...byId("details").children];

const list = drawList(matrix, axis, {
  select: (row) => link.update({ row }),
  flip(label) {
    const { flipped } = link.state;
    link.update({ flipped: flipped.includes(label) ? flipped.filter((other) => other !== label) : [...flipped, label] });
  },
});
const severities = SEVERITIES.filter((severity) => faultCount(findings, severity) > 0);
const filters = Object.keys(FILTERS).filter((name) => name !== "platforms" || list.items.some(({ row }) => row.where));
// A large tree starts with its gravest findings.
const firstFilter = list.isLarge && severities.length > 0 ? `${severities[0]}s` : "all";

const link = linkedState({
  release: choice("release", releases, newest),
  against: choice("release", releases),
  platform: choice("platform", machines.map(({ id }) => id)),
  show: choice("filter", filters, firstFilter),
  search: { initial: "" },
  row: choice("row", list.items.map(({ id }) => id)),
  fold: choice("way to fold", ["open", "closed"]),
  flipped: choices("plugin or project", list.groups.map(({ label }) => label)),
}, show);

/** The state, with what follows from it. */
function viewOf(state) {
  const at = axis.position(state.release);
  const machine = machines.find(({ id }) => id === state.platform);
  const isOnMachine = ({ on }) => !machine || !on || on.includes(machine.id);
  const startsOn = (release) => !machine || axis.holdsAny(machine.starts, axis.position(release));
  const oldest = (matrix.stated?.releases ?? releases).find(startsOn) ?? releases[0];
  return {
    ...state,
    at,
    machine,
    findings,
    isOnMachine,
    against: state.against || (state.release === newest ? oldest : newest),
    starts: startsOn(state.release),
    isHere: (finding) => isOnMachine(finding) && axis.holdsAny(finding.releases, at),
    cellOn(row, release) {
      const cell = row.cells.find((cell) => axis.holds(cell, axis.position(release)));
      return isOnMachine(row) && !startsOn(release) ? { ...cell, ...NOT_STARTED } : cell;
    },
  };
}

function show(state, previous) {
  const view = viewOf(state);
  for (const id of ["release", "against", "platform", "show", "search"]) {
    if (byId(id).value !== view[id]) byId(id).value = view[id];
  }
  byId("against").parentElement.hidden = view.show !== "differs";
  Object.assign(byId("slider"), { value: view.at, ariaValueText: view.release });
  document.body.style.setProperty("--picked", axis.percent(view.at + 0.5));
  if (state.platform !== previous?.platform) {
    byId("overall").lastElementChild.replaceWith(axis.band(axis.verdictCells(findings.filter(view.isOnMachine), view.machine?.starts)));
    list.drawVerdicts(view);
  }
  showVerdict(view);
  list.follow(view);
  showDetails(view, previous);
}

function showVerdict({ release, isHere, starts }) {
  const here = findings.filter(isHere);
  const plugins = list.groups.filter(({ kind }) => kind === "plugin");
  const working = plugins.filter((plugin) => faultCount(plugin.findings.filter(isHere), "error") === 0).length;
  const words = !starts ? NOT_STARTED.status : [faultCount(here, "error") === 0 && "works", findingsText(here)].filter(Boolean).join(", with ");
  byId("verdict").textContent = `${release}: ${words}`;
  byId("verdict").className = starts ? verdictClass(here) : "muted";
  byId("working").textContent = starts && plugins.length > 1 ? `${working} of ${count(plugins.length, "plugin")} without an error` : "";
}

/** The headline may be about the stated target, which has fewer findings than the counts below it. */
function totalsBasis() {
  const all = `across all ${releases.length} releases`;
  const stated = matrix.stated?.releases.map(axis.position);
  if (!stated || stated.length === releases.length) return all;
  const within = findings.filter((finding) => stated.some((at) => axis.holdsAny(finding.releases, at)));
  return `${all}; the stated target has ${findingsText(within) || "none"}`;
}

function showDetails(view, previous) {
  const item = list.items.find(({ id }) => id === view.row);
  const panel = byId("details");
  const hadFocus = panel.contains(document.activeElement);
  document.body.classList.toggle("has-details", item !== undefined);
  panel.replaceChildren(...item ? drawDetails(item, view, { pick: (release) => link.update({ release }), close: closeDetails }) : hint);
  if (hadFocus) panel.querySelector("[aria-current]")?.focus();
  if (!item || view.row === previous?.row) return;
  panel.parentElement.scrollTop = 0;
  // In one column the details cover the lower part of the screen.
  if (!previous || isNarrow()) item.node.scrollIntoView({ block: previous ? "nearest" : "start" });
}

function closeDetails() {
  const { node } = list.items.find(({ id }) => id === link.state.row);
  link.update({ row: "" });
  node.focus();
}

function pickAt(at) {
  link.update({ release: releases[Math.min(Math.max(at, 0), releases.length - 1)] });
}

/** Another filter gives another list, so the groups are folded anew. */
function filter(change) {
  link.update({ ...change, fold: "", flipped: [] });
}

function onKey(event) {
  const { key, target, shiftKey } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const lines = list.lines();
  const index = lines.indexOf(target);
  const line = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: lines.length - 1 }[key];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (line === undefined && !step) return;
  event.preventDefault();
  if (!step) return lines[line]?.focus();
  const { at, release, cellOn } = viewOf(link.state);
  const cell = cellOn({ cells: list.cellsOfLine.get(target) }, release);
  pickAt((shiftKey ? axis.position(step < 0 ? cell.from : cell.to) : at) + step);
  // On the new release the filter may have taken this line away.
  if (!list.lines().includes(target)) (list.lines()[0] ?? byId("slider")).focus();
}

byId("legend").append(...drawLegend());
byId("axis").append(...axis.ticks(5));
byId("slider").max = releases.length - 1;
for (const id of ["release", "against"]) byId(id).append(...releases.toReversed().map((version) => new Option(version)));
byId("show").append(...filters.map((name) => new Option(FILTERS[name].label, name)));
byId("platform").append(...machines.map(({ id, name }) => new Option(name, id)));
byId("platform").parentElement.hidden = machines.length < 2;
byId("totals").append(...severities.map((severity) =>
  button(`control is-${severity}`, () => filter({ show: `${severity}s`, search: "" }), count(faultCount(findings, severity), severity))
));
if (severities.length > 0 && releases.length > 1) byId("totals").append(element("span", "muted", totalsBasis()));

for (const id of ["release", "against", "platform"]) byId(id).addEventListener("change", ({ target }) => link.update({ [id]: target.value }));
byId("slider").addEventListener("input", ({ target }) => pickAt(target.valueAsNumber));
byId("search").addEventListener("input", ({ target }) => filter({ search: target.value }));
byId("show").addEventListener("change", ({ target }) => filter({ show: target.value }));
byId("fold").addEventListener("click", () => link.update({ fold: list.isAnyOpen() ? "closed" : "open", flipped: [] }));
byId("groups").addEventListener("keydown", onKey);
document.addEventListener("keydown", ({ key }) => key === "Escape" && link.state.row && closeDetails());
// Before the row hears of the click, which may move it.
document.addEventListener("click", (event) => {
  const at = axis.clicked(event);
  if (at !== undefined) pickAt(at);
}, { capture: true });
link.start();
