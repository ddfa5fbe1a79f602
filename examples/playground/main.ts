/// <reference lib="dom" />
import {
  type Cell,
  compat,
  type Finding,
  formatRanges,
  formatWhere,
  type Matrix,
  memorySource,
  RELEASES,
  UsageError,
} from "../../mod.ts";
import { KINDS } from "./samples.ts";

// From bands.js, which the page of `compat` uses too. It adds text only as text nodes.
declare function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement;
declare function bandsFor(releases: readonly string[]): {
  band(cells: readonly Cell[]): HTMLElement;
  ticks(most: number): HTMLElement[];
};

const MOST_ROWS = 40;
const PAUSE_MS = 150;

const [kind, target, crlf, text] = ["kind", "target", "crlf", "text"].map((id) => byId(id) as HTMLInputElement);

function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

function showFindings(): void {
  const { path, beside } = KINDS[Number(kind.value)];
  // A text area turns every line end into LF.
  const files = { ...beside, [path]: crlf.checked ? text.value.replaceAll("\n", "\r\n") : text.value };
  try {
    show(compat(memorySource(files), { target: target.value }), path);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    conclude(false, error.message, [], []);
  }
}

function show({ releases, works, groups, findings, notes }: Matrix, path: string): void {
  const { band, ticks } = bandsFor(releases);
  const rows = groups.flatMap(({ rows }) => rows).filter(({ file }) => file === path);
  const bands = rows.slice(0, MOST_ROWS)
    .flatMap((
      { kind, component, name, cells },
    ) => [element("span", "label", element("span", "kind", component ?? kind), ` ${name}`), band(cells)]);
  const remarks = [...notes, ...rows.length > MOST_ROWS ? [`${rows.length - MOST_ROWS} more rows are not drawn.`] : []];
  const ok = findings.every(({ severity }) => severity !== "error");
  const verdict = works.length === 0
    ? "Has an error on every release of the target."
    : `Works ${ok ? "" : "only "}on ${formatRanges(works)}.`;
  conclude(ok, verdict, [element("div", "axis", ...ticks(5)), ...bands], [
    ...findings.length === 0 ? [element("p", "", "No findings.")] : findings.map(findingBox),
    ...remarks.map((remark) => element("p", "muted", remark)),
  ]);
}

function findingBox({ severity, rule, line, message, help, releases, ...rest }: Finding): HTMLElement {
  const where = formatWhere(rest);
  const prose = (words: string): (Node | string)[] =>
    words.split(/`([^`]+)`/).map((part, index) => index % 2 ? element("code", "", part) : part);
  return element(
    "div",
    `finding is-${severity}`,
    element("p", "", element("b", "", `${severity} ${rule}`), element("span", "muted", `, line ${line}`)),
    element("p", "", ...prose(message)),
    element("p", "muted", `Releases: ${formatRanges(releases)}${where && ` (${where})`}`),
    element("p", "", "Help: ", ...prose(help)),
  );
}

function conclude(ok: boolean, verdict: string, bands: readonly Node[], findings: readonly Node[]): void {
  Object.assign(byId("verdict"), { className: ok ? "is-ok" : "is-error", textContent: verdict });
  byId("bands").replaceChildren(...bands);
  byId("legend").hidden = bands.length === 0;
  byId("findings").replaceChildren(...findings);
}

kind.append(...KINDS.map(({ label }, index) => new Option(label, String(index))));
byId("targets").append(...["latest", "last 30", "last 250", "*", RELEASES.at(-1)].map((query) => new Option(query)));
text.value = KINDS[0].sample;
kind.addEventListener("input", () => {
  // What a person pasted stays.
  if (KINDS.some(({ sample }) => sample === text.value)) text.value = KINDS[Number(kind.value)].sample;
});
let pending: ReturnType<typeof setTimeout> | undefined;
byId("input").addEventListener("input", () => {
  clearTimeout(pending);
  pending = setTimeout(showFindings, PAUSE_MS);
});
showFindings();
