// Draws a judgement, and the answer about a call.
import {
  type CanSpan,
  type Finding,
  platformCaveat,
  type ReleaseRange,
  RELEASES,
  type Row,
  type Target,
} from "../../mod.ts";
import { bandsFor, drawLegend, rangesText } from "../../templates/page/bands.js";
import { button, byId, count, element, withCode } from "../../templates/page/dom.js";
import {
  drawFinding,
  faultCount,
  findingsText,
  occurrenceText,
  SEVERITIES,
  verdictClass,
} from "../../templates/page/findings.js";
import { drawFacts, drawLabel, drawSpan, groupBy, labelled } from "../../templates/page/rows.js";
import type { FileControls } from "./file_controls.ts";
import type { PastedFile } from "./files.ts";
import type { Doubt, Judgement, Worded } from "./judge.ts";
import { kindOf, KINDS } from "./kinds.ts";

const MOST_DRAWN = 100;
const DECISIONS = { allow: "is-ok", ask: "is-warning", deny: "is-error", unknown: "muted" };

const sentence = (clause: string): string =>
  `${clause.replace(/^[a-z](?![a-z]*[A-Z])/, (letter) => letter.toUpperCase()).replace(/\.$/, "")}.`;
const remark = (text: string): HTMLElement => element("p", "muted", ...withCode(text));
const leftOut = (amount: number, noun: string): HTMLElement[] =>
  amount > MOST_DRAWN ? [remark(`Not drawn: ${count(amount - MOST_DRAWN, `more ${noun}`)}.`)] : [];

/** Shows a message in place of any result. */
export function showMessage(className: string, message: string): void {
  showVerdict(className, sentence(message));
  for (const id of ["findings", "basis", "bands"]) byId(id)!.replaceChildren();
}

function showVerdict(className: string, text: string): void {
  byId("verdict")!.className = className;
  byId("verdict")!.replaceChildren(...withCode(text));
}

export function showJudgement(
  judgement: Judgement,
  files: readonly PastedFile[],
  target: Target,
  controls: FileControls,
): void {
  const { findings, doubts, notes } = judgement;
  const className = verdictClass(findings);
  if (doubts.length === 0) {
    showVerdict(className, headline(judgement, files.length === 1 ? ` as ${kindOf(files[0].path).label}` : ""));
  } else {
    const soFar = findings.length > 0 ? ` ${findingsText(findings)} so far.` : "";
    showVerdict(className === "is-ok" ? "is-warning" : className, doubtText(doubts[0]) + soFar);
  }
  const isOpen = ({ file }: Finding): number => Number(file === controls.current().path);
  const ordered = findings.toSorted((a, b) =>
    isOpen(b) - isOpen(a) || SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)
  );
  byId("findings")!.replaceChildren(
    ...doubts.map((doubt, index) =>
      element(
        "p",
        "",
        ...index > 0 ? withCode(`${doubtText(doubt)} `) : [],
        doubt.format && controls.offer(doubt.path, doubt.format),
      )
    ),
    ...ordered.slice(0, MOST_DRAWN).map((finding) =>
      drawFinding(finding, (place: string) => button("place", () => controls.goTo(finding), place))
    ),
    ...leftOut(findings.length, "finding"),
  );
  const hasSpec = files.some(({ path }) => kindOf(path).format === "spec");
  byId("basis")!.replaceChildren(
    ...[
      "Scripts, agents and other files that are not here are taken to exist.",
      hasSpec ? "The files that `muster sync` would write are checked too." : "",
      platformCaveat(target.platforms),
      ...notes,
    ].filter(Boolean).map(remark),
  );
  showBands(judgement);
}

/** `readAs` keeps a wrong guess at a file's kind from passing for good news. */
function headline({ releases, findings }: Judgement, readAs: string): string {
  const cells: { from: string; to: string; state: string }[] = bandsFor(releases).verdictCells(
    findings.filter(({ severity }) => severity === "error"),
  );
  const [works, found] = [rangesText(cells.filter(({ state }) => state === "ok")), findingsText(findings)];
  if (faultCount(findings, "error") > 0) {
    return works ? `${found}. Works only on ${works}.` : `${found}. Every release of the target has an error.`;
  }
  return faultCount(findings, "warning") > 0
    ? `${found}, and no error, on ${works}.`
    : `Works on ${works}${readAs}${found && `, with ${found}`}.`;
}

function doubtText({ path, format, reason }: Doubt): string {
  if (!format) return `\`${path}\` is not checked: ${reason!.replace(/\.$/, "")}.`;
  const label = format === "other"
    ? "a script, or a file of another program"
    : KINDS.find((kind) => kind.format === format)!.label;
  return `\`${path}\` is read as ${kindOf(path).label}, but looks like ${label}.`;
}

function showBands({ releases, groups, findings, doubts }: Judgement): void {
  const { band, ticks } = bandsFor(releases);
  const items: { id: string; row: Row; name: string; origin: string }[] = labelled(groups).flatMap((
    { items }: { items: [] },
  ) => items)
    .filter(({ row }: { row: Row }) => !doubts.some(({ path }) => path === row.file));
  const open = [...byId("bands")!.querySelectorAll<HTMLElement>("[open]")].map(({ dataset }) => dataset.id);
  const rows = items.slice(0, MOST_DRAWN).map((item) => {
    const history = item.row.cells.flatMap((
      cell,
      index,
    ) => [element("p", "span", ...drawSpan(item.row, index, findings)), drawFacts(cell)]);
    const node = element(
      "details",
      "",
      element("summary", item.row.variant ? "again" : "", drawLabel(item), band(item.row.cells)),
      ...history,
    );
    node.dataset.id = item.id;
    return Object.assign(node, { open: open.includes(item.id) });
  });
  byId("bands")!.replaceChildren(
    ...rows.length === 0 ? [] : [
      element("h2", "", "On each release"),
      element("p", "legend", ...drawLegend()),
      element("div", "axis", ...ticks(5)),
      ...rows,
      ...leftOut(items.length, "row"),
    ],
  );
}

/** `pathOf` turns the file of a rule or a hook into a path of the page. */
export function drawAnswers(spans: readonly Worded<CanSpan>[], pathOf: (file: string | null) => string): HTMLElement[] {
  const answerOf = ({ decision, reason, rule, file, mode, unapplied, hooks, notes }: CanSpan) => ({
    decision,
    reason,
    rule,
    file,
    mode,
    unapplied,
    hooks,
    notes,
  });
  return groupBy(spans, (span: CanSpan) => JSON.stringify(answerOf(span))).map((same: Worded<CanSpan>[]) => {
    const { decision, reason, rule, file, mode, unapplied, hooks, notes } = answerOf(same[0]);
    const occurrence = groupBy(same, ({ where }: Worded<CanSpan>) => where)
      .map((here: Worded<CanSpan>[]) =>
        occurrenceText({ releases: joined(here), where: here[0].where }).replace("On", " on")
      ).join(", and");
    return element(
      "div",
      "finding",
      element(
        "p",
        "",
        element("b", DECISIONS[decision], decision),
        occurrence,
        mode !== "default" && `, in ${mode} mode`,
      ),
      element("p", "", ...withCode(sentence(reason))),
      rule !== null && element("p", "", "Rule: ", element("code", "", rule), ` in ${pathOf(file)}`),
      ...unapplied.map(({ rule, list, file, reason }) =>
        element(
          "p",
          "",
          `The ${list} rule `,
          element("code", "", rule),
          ` in ${pathOf(file)} does not decide it: `,
          ...withCode(`${reason}.`),
        )
      ),
      ...hooks.map(({ event, file }) =>
        remark(`A ${event} hook in ${pathOf(file)} sees the call too, and is not run here.`)
      ),
      ...notes.map(remark),
    );
  });
}

/** Ranges in order, with neighbours made one. */
function joined(ranges: readonly ReleaseRange[]): ReleaseRange[] {
  return ranges.reduce((all: ReleaseRange[], { from, to }) => {
    const last = all.at(-1);
    return last && RELEASES.indexOf(last.to) + 1 === RELEASES.indexOf(from)
      ? all.with(-1, { from: last.from, to })
      : [...all, { from, to }];
  }, []);
}
