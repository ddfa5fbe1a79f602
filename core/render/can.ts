import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, printable } from "../base/text.ts";
import type { CanSpan } from "../queries/can.ts";
import { acrossMachines, formatSpan, machinesNamed, spansOn, withoutGitBash } from "../tables/releases/by_platform.ts";
import { caveatOn } from "./other_platforms.ts";

const COLOURS = { allow: "green", ask: "yellow", deny: "red", unknown: "blue" } as const;

/** The decision on a call for each span, with its rule and the rules that do not apply. */
export function renderCan(spans: readonly CanSpan[], { palette = PLAIN }: PrettyOptions = {}): string {
  const place = (file: string | null): string => palette.dim(`in ${printable(file ?? "--settings")}`);
  // Each platform's answers stay together, and one that several platforms share is given once.
  const answers = acrossMachines(machinesNamed(spans), (machine) => spansOn(spans, machine), withoutGitBash);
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
        `  A ${event} hook ${place(file)} sees the call too: ${printable(clip(handler, 100))}`
      ),
      ...span.notes.map((note) => `  ${palette.dim(note)}`),
    ].join("\n");
  });
  return [...blocks, ...caveat ? [palette.dim(caveat)] : []].join("\n\n");
}
