import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { count, printable } from "../base/text.ts";
import type { TestedCallChange } from "../queries/test/since.ts";
import { formatOccurrence } from "../tables/releases/by_platform.ts";
import { literal, table } from "./markdown_text.ts";
import { callLabel, DECIDED } from "./test_report.ts";

const COLOURS = { gained: "green", lost: "red", changed: "yellow" } as const;

/** The tested calls that a change to the files decides differently, for a terminal. */
export function renderCallChanges(
  changes: readonly TestedCallChange[],
  ref: string,
  options: PrettyOptions = {},
): string {
  const { palette = PLAIN } = options;
  return [
    palette.bold(printable(headline(changes, ref))),
    ...changes.map((one) =>
      `  ${palette[COLOURS[one.change]](one.change.padEnd(7))} ${printable(callLabel(one))} was ${
        DECIDED[one.before]
      }, ` +
      `and is now ${DECIDED[one.after]}  ${palette.dim(formatOccurrence(one))}`
    ),
  ].join("\n");
}

/** The same as GitHub-flavoured Markdown, for a pull request. */
export function renderCallChangesMarkdown(changes: readonly TestedCallChange[], ref: string): string {
  const rows = changes.map((one) => [
    one.change,
    callLabel(one, (text) => text),
    DECIDED[one.before],
    DECIDED[one.after],
    formatOccurrence(one),
  ]);
  return [`**${literal(headline(changes, ref))}**`, ...table(["change", "call", "before", "now", "releases"], rows)]
    .join("\n\n");
}

function headline(changes: readonly TestedCallChange[], ref: string): string {
  const calls = new Set(changes.map((one) => `${one.file} ${callLabel(one)}`)).size;
  return calls === 0
    ? `The rules decide every tested call as they did at ${ref}.`
    : `The rules decide ${count(calls, "tested call")} differently than at ${ref}.`;
}
