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
export function renderRelease(result: ReleaseVerdicts, palette: Palette, verbose = false): string {
  const { ok, verdicts } = result;
  const tally = [...groupBy(verdicts, ({ status }) => status)].map(([status, { length }]) =>
    `${length} ${LABELS[status]}`
  );
  const shown = verdicts.filter(({ status }) => verbose || status !== "held");
  const width = Math.max(...shown.map(({ status }) => LABELS[status].length));
  const label = (status: Status): string => palette[COLOURS[status]](LABELS[status].padEnd(width));
  return [
    `${ok ? palette.green("ok  ") : palette.red("FAIL")}  ${palette.bold(nameOfBuild(result).padEnd(7))}  ${
      tally.join(", ")
    }`,
    ...shown.map(({ status, promise, observed }) =>
      `      ${label(status)}  ${
        printable(
          observed ? `expected: ${promise}; ${status === "untried" ? "reason" : "observed"}: ${observed}` : promise,
        )
      }`
    ),
  ].join("\n");
}

/** A release, with its platform unless that is Linux. */
export function nameOfBuild({ release, platform }: Pick<ReleaseVerdicts, "release" | "platform">): string {
  return platform === "windows" ? `${release} for Windows` : release;
}

/** The closing lines, with what to do about a failure. */
export function renderConclusion(results: readonly ReleaseVerdicts[], palette: Palette): string {
  const failed = results.filter(({ ok }) => !ok).map(nameOfBuild);
  if (failed.length === 0) {
    const onWindows = results.filter(({ platform }) => platform === "windows").length;
    const parts = [
      ...results.length > onWindows ? [count(results.length - onWindows, "real release")] : [],
      ...onWindows > 0 ? [`the Windows build of ${count(onWindows, "release")}, on Wine and without Git Bash`] : [],
    ];
    return `Verified on ${parts.join(", and on ")}.`;
  }
  const failures = results.flatMap(({ verdicts }) => verdicts.filter(isFailure));
  const check = `muster check${
    results.some(({ ok, platform }) => !ok && platform === "windows") ? " --platform windows" : ""
  }`;
  const help = [
    ...failures.some(({ status }) => status === "broken")
      ? [`\`${check}\` explains most failures, and \`muster sync --check\` finds generated files that were edited`]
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
