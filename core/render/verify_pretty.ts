import type { Palette } from "../base/palette.ts";
import { count, listed, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import type { Status } from "../queries/verify/trial.ts";
import { isFailure, type ReleaseVerdicts } from "../queries/verify/verify.ts";

const COLOURS = { held: "green", broken: "red", mispredicted: "red", waived: "yellow", untried: "dim" } as const;
const LABELS: Readonly<Record<Status, string>> = {
  held: "passed",
  broken: "failed",
  mispredicted: "unexpected",
  waived: "unsupported",
  untried: "not tested",
};

/** One release's line, then each check that did not pass. `verbose` lists those that passed too. */
export function renderRelease({ release, ok, verdicts }: ReleaseVerdicts, palette: Palette, verbose = false): string {
  const tally = [...groupBy(verdicts, ({ status }) => status)].map(([status, { length }]) =>
    `${length} ${LABELS[status]}`
  );
  const shown = verdicts.filter(({ status }) => verbose || status !== "held");
  const width = Math.max(...shown.map(({ status }) => LABELS[status].length));
  const label = (status: Status): string => palette[COLOURS[status]](LABELS[status].padEnd(width));
  return [
    `${ok ? palette.green("ok  ") : palette.red("FAIL")}  ${palette.bold(release.padEnd(7))}  ${tally.join(", ")}`,
    ...shown.map(({ status, promise, observed }) =>
      `      ${label(status)}  ${
        printable(
          observed ? `expected: ${promise}; ${status === "untried" ? "reason" : "observed"}: ${observed}` : promise,
        )
      }`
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
      ? ["`muster check` explains most failures, and `muster sync --check` finds generated files that were edited"]
      : [],
    ...failures.some(({ status }) => status === "mispredicted")
      ? ["`unexpected` means that Muster's prediction was wrong, not your plugin: please report it with this output"]
      : [],
    ...results.some(({ ok, verdicts }) => !ok && !verdicts.some(isFailure))
      ? ["with `--strict`, what could not be tested counts as a failure"]
      : [],
  ];
  return [`Failed on ${listed(failed)}.`, ...help.map((line) => `${palette.cyan("help:")} ${line}`)].join("\n");
}
