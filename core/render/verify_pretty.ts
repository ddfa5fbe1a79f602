import type { Palette } from "../base/palette.ts";
import { count, listed, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import type { Status } from "../queries/verify/trial.ts";
import { isFailure, type ReleaseVerdicts } from "../queries/verify/verify.ts";

const COLOURS = { held: "green", broken: "red", mispredicted: "red", waived: "yellow", untried: "dim" } as const;

/** One release's line, then each promise that did not simply hold. `verbose` lists those that held too. */
export function renderRelease({ release, ok, verdicts }: ReleaseVerdicts, palette: Palette, verbose = false): string {
  const tally = [...groupBy(verdicts, ({ status }) => status)].map(([status, { length }]) => `${length} ${status}`);
  const shown = verdicts.filter(({ status }) => verbose || status !== "held");
  const width = Math.max(...shown.map(({ status }) => status.length));
  const label = (status: Status): string => palette[COLOURS[status]](status.padEnd(width));
  return [
    `${ok ? palette.green("ok  ") : palette.red("FAIL")}  ${palette.bold(release.padEnd(7))}  ${tally.join(", ")}`,
    ...shown.map(({ status, promise, observed }) =>
      `      ${label(status)}  ${printable(observed ? `${promise}: ${observed}` : promise)}`
    ),
  ].join("\n");
}

/** The closing lines, with what to do about a failure. */
export function renderConclusion(results: readonly ReleaseVerdicts[], palette: Palette): string {
  const failed = results.filter(({ ok }) => !ok).map(({ release }) => release);
  if (failed.length === 0) return `Verified on ${count(results.length, "real release")}.`;
  const failures = results.flatMap(({ verdicts }) => verdicts.filter(isFailure));
  const help = [
    ...failures.some(({ status }) => status === "broken")
      ? ["`muster check` names most causes, and `muster sync --check` any derived file that was changed"]
      : [],
    ...failures.some(({ status }) => status === "mispredicted")
      ? ["`mispredicted` is a fault in Muster's tables, not in the plugin: please report it with this output"]
      : [],
  ];
  return [`Failed on ${listed(failed)}.`, ...help.map((line) => `${palette.cyan("help:")} ${line}`)].join("\n");
}
