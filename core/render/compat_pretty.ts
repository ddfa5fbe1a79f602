import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, count, printable } from "../base/text.ts";
import type { Matrix, State } from "../queries/compat/matrix.ts";
import { formatOccurrence } from "../tables/releases/by_platform.ts";
import { answer, type CompatScopeOptions, listedPart } from "./compat_answer.ts";
import { type Alike, differenceText, differingGroups, LEGEND, remainder, strip, tally } from "./matrix_summary.ts";

/** Options for {@link renderCompat}. */
export interface CompatOptions extends PrettyOptions, CompatScopeOptions {
  /** Print every plugin that differs, and cut no text. */
  readonly verbose?: boolean;
}

const GROUPS_SHOWN = 10;
const RANGES_WIDTH = 18;
const COLOURS = { ok: "green", absent: "dim", warning: "yellow", error: "red" } as const;

/**
 * A matrix for a terminal: the answer, then a strip for each row that differs.
 *
 * ```ts
 * import { match } from "node:assert";
 * import { compat, memorySource } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit" }' });
 * match(renderCompat(compat(source, { target: "last 30" })), /^Works on all 30 target releases/);
 * ```
 */
export function renderCompat(matrix: Matrix, options: CompatOptions = {}): string {
  const { palette = PLAIN, width = 120, verbose = false } = options;
  const { part, hidden } = listedPart(matrix, options);
  const { releases } = part;
  const length = Math.min(Math.max(Math.floor(width / 2), 20), 60);
  const nameWidth = Math.max(Math.min(width, 120) - length - 1, 20);
  const fit = (text: string, limit: number): string => verbose ? printable(text) : clip(printable(text), limit);
  const paint = (glyph: string, state: State): string => palette[COLOURS[state]](glyph);

  const setLines = ({ rows, differences }: Alike): string[] => [
    ...rows.map((row) =>
      `${fit(`  ${row.label}`, nameWidth).padEnd(nameWidth)} ${strip(row, releases, length, paint)}`
    ),
    ...differences.map((difference) => {
      const where = formatOccurrence(difference).padEnd(RANGES_WIDTH) + " ";
      // A finding is the reason for the answer, so it is never cut.
      const isFinding = ["error", "warning", "note"].includes(difference.label);
      const text = fit(differenceText(difference), isFinding ? Infinity : Math.max(width - where.length - 7, 40));
      return `      ${palette.dim(where)} ${difference.label === "error" ? palette.red(text) : text}`;
    }),
  ];

  const groups = differingGroups(part);
  const shown = verbose ? groups : groups.slice(0, GROUPS_SHOWN);
  const [first, last] = [releases[0], releases[releases.length - 1]];
  const axis = first === last
    ? first
    : `${first} ${last.padStart(Math.min(length, releases.length) - first.length - 1)}`;
  const more = groups.length - shown.length;
  const [headline, comparison = ""] = answer(matrix);
  return [
    [palette.bold(printable(headline)), tally(part), printable(comparison)],
    ...shown.map(({ group, sets }) => [
      `${palette.bold(fit(group.name, nameWidth).padEnd(nameWidth))} ${palette.dim(axis)}`,
      ...sets.flatMap(setLines),
    ]),
    [
      groups.length > 0 && palette.dim(LEGEND),
      more > 0 &&
      `Not shown: ${
        count(more, "more plugin or project", "more plugins or projects")
      } with differences. Add --verbose to see them.`,
      remainder(part),
      hidden,
    ],
  ].map((lines) => lines.filter(Boolean).join("\n")).join("\n\n");
}
