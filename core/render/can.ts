import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, listed, printable } from "../base/text.ts";
import type { CanSpan } from "../queries/can.ts";
import { readableCommand } from "../syntax/dual_command.ts";
import {
  acrossMachines,
  formatOccurrence,
  formatSpan,
  joinSpans,
  machinesNamed,
  spansOn,
  withoutGitBash,
} from "../tables/releases/by_platform.ts";
import { caveatOn } from "./other_platforms.ts";

const COLOURS = { allow: "green", ask: "yellow", deny: "red", unknown: "blue" } as const;

/** The decision on a call for each span, with its rule and the rules that do not apply. */
export function renderCan(spans: readonly CanSpan[], { palette = PLAIN }: PrettyOptions = {}): string {
  const place = (file: string | null): string => palette.dim(`in ${printable(file ?? "--settings")}`);
  // Each platform's answers stay together, and one that several platforms share is given once.
  const decided = spans.map(({ notes: _, ...span }) => span);
  const answers = acrossMachines(machinesNamed(spans), (machine) => spansOn(decided, machine), withoutGitBash);
  const caveat = caveatOn(answers);
  const blocks = answers.map((span) => {
    const { decision, reason, rule, file, mode } = span;
    const inMode = mode === "default" ? "" : ` in ${mode} mode`;
    return [
      `${palette.bold(palette[COLOURS[decision]](decision))} on ${formatSpan(span)}${inMode}`,
      `  ${printable(reason.replace(/^[a-z](?![a-z]*[A-Z])/, (letter) => letter.toUpperCase()))}.`,
      ...rule === null ? [] : [`  Rule: ${palette.cyan(printable(rule))} ${place(file)}`],
      ...span.unapplied.flatMap(({ rule, list, file, reason }) => [
        `  The ${list} rule ${palette.cyan(printable(rule))} ${place(file)} does not decide it:`,
        `    ${printable(reason)}.`,
      ]),
      ...span.hooks.map(({ event, handler, file }) =>
        `  A ${event} hook ${place(file)} sees the call too: ${printable(clip(readableCommand(handler), 120))}`
      ),
    ].join("\n");
  });
  const remarks = [...notesOf(spans), ...caveat ? [caveat] : []].map((remark) => palette.dim(remark));
  return [...blocks, ...remarks.length > 0 ? [remarks.join("\n")] : []].join("\n\n");
}

/** Each note once, after the answers, so that a note alone does not part releases that decide alike. */
function notesOf(spans: readonly CanSpan[]): string[] {
  return [...new Set(spans.flatMap(({ notes }) => notes))].map((note) => {
    const own = spans.filter(({ notes }) => notes.includes(note));
    return own.length === spans.length ? note : `On ${listed(joinSpans(own, spans).map(formatOccurrence))}: ${note}`;
  });
}
