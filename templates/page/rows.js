// How both pages name and describe the rows of a matrix. A row has its platforms in words as `where`.
import { rangeText } from "./bands.js";
import { element, withCode } from "./dom.js";
import { findingsText } from "./findings.js";

const kindOf = (row) => row.component ?? row.kind;

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/**
 * The groups, each with a `label` of its own, and `items` that tell its rows apart. An item has an `id` that outlasts a change
 * to other rows, a short `name`, the items of the same thing on all platforms as `variants`, and an `origin` if another
 * thing has the same name.
 */
export function labelled(groups) {
  const named = groups.map((group) => {
    const hasNamesake = groups.some((other) => other !== group && other.name === group.name);
    const folder = group.rows[0]?.file?.replace(/\/?\.claude-plugin\/plugin\.json$/, "") || ".";
    const label = hasNamesake ? `${group.name} (${folder})` : group.name;
    const items = group.rows.map((row) => ({ row, name: row.name.startsWith(`${group.name}:`) ? row.name.slice(group.name.length + 1) : row.name }));
    for (const [index, item] of items.entries()) {
      item.variants = items[index - (item.row.variant ?? 0)].variants ?? [];
      item.variants.push(item);
    }
    return { ...group, label, items };
  });
  const things = named.flatMap((group) => group.items.filter(({ row }) => !row.variant).map((item) => ({ ...item, group })));
  for (const namesakes of groupBy(things, ({ row, name }) => `${kindOf(row)} ${name}`)) {
    for (const inFile of groupBy(namesakes, ({ row, group }) => `${group.label}\n${row.file}`)) {
      for (const [index, { row, group, name, variants }] of inFile.entries()) {
        // A plugin's folder most often has its name.
        const isUnnamed = group.kind === "plugin" && !row.file?.split("/").includes(group.name);
        const place = [isUnnamed && group.name, row.file, inFile.length > 1 && `${index + 1} of ${inFile.length}`].filter(Boolean);
        for (const item of variants) {
          item.origin = namesakes.length > 1 ? place.join(" · ") : "";
          item.id = [kindOf(row), name, ...place, item.row.where].filter(Boolean).join(" ");
        }
      }
    }
  }
  return named;
}

/** A matcher has no spaces at which a line could break. */
const breakable = (name) => name.split(/(?<=\|)/).flatMap((part) => [part, element("wbr")]);

export function drawLabel({ row, name, origin }) {
  return element(
    "span",
    "label",
    element("small", "kind", kindOf(row)),
    element("span", "", element("span", "name", ...breakable(name)), " ", row.where && element("small", "where", row.where), origin && element("small", "origin", origin)),
  );
}

const factText = (value) => [value ?? []].flat().join(", ") || "none";

/** The labels of the facts in which two cells differ. */
export function changedFacts(cell, other) {
  return Object.keys({ ...other.facts, ...cell.facts }).filter((label) => factText(cell.facts[label]) !== factText(other.facts[label]));
}

/** A cell in a few words: its status, what sets it apart from another, and its findings. */
export function cellText(cell, other, findings) {
  const changed = other?.status === cell.status ? changedFacts(cell, other) : [];
  return [cell.status, changed.length > 0 && `other ${changed.join(", ")}`, findingsText(cell.findings.map((index) => findings[index]))]
    .filter(Boolean).join(" · ");
}

export function drawFacts({ facts }, labels = Object.keys(facts)) {
  const drawValue = (label) => label === "runs" ? [facts.runs].flat().map((line) => element("code", "", line)) : [factText(facts[label])];
  return element("dl", "", ...labels.flatMap((label) => [element("dt", "muted", label), element("dd", "", ...drawValue(label))]));
}

/** The parts of one line of a row's history. */
export function drawSpan({ cells }, index, findings) {
  const cell = cells[index];
  return [element("i", cell.state), rangeText(cell), " ", element("span", "muted", ...withCode(cellText(cell, cells[index - 1], findings)))];
}
