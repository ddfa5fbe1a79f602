// Reports show the target's first platform in full, and of the others only what differs from it.
import type { Palette } from "../base/palette.ts";
import { groupBy } from "../base/values.ts";
import { formatOccurrence, joinSpans, machinesNamed, spansOn, whereSuffix } from "../tables/releases/by_platform.ts";
import { formatWhere, holdsOn, platformCaveat, type Where, whereOf } from "../tables/releases/platforms.ts";
import type { ReleaseRange } from "../tables/releases/spans.ts";

/** A query's spans, parted into those of its first kind of machine and the differences on the rest. */
export interface PlatformParts<S> {
  readonly main: readonly S[];
  /** The machine of `main`, such as `Linux`. */
  readonly name: string;
  /** ` (Linux)`, to follow the releases of `main`. Empty when no platform differs. */
  readonly suffix: string;
  /** What differs, under the releases and platforms that have it. */
  readonly others: readonly (readonly [heading: string, lines: readonly string[]])[];
  /** What the facts behind `others` rest on. */
  readonly caveat: string;
}

/** `differences` words how a span departs from the one for the same releases on the first machine. */
export function partByPlatform<S extends ReleaseRange & Where>(
  spans: readonly S[],
  differences: (span: S, base: S) => readonly string[],
): PlatformParts<S> {
  const [first] = machinesNamed(spans);
  const found = spans.filter((span) => !holdsOn(span, first)).toReversed().flatMap((span) => {
    const base = spans.find((other) => other.from === span.from && holdsOn(other, first))!;
    return differences(span, base).map((line) => ({ line, span }));
  });
  const lines = [...groupBy(found, ({ line }) => line)].flatMap(([line, same]) =>
    joinSpans(same.map(({ span }) => span), spans).map((where) => ({ line, heading: formatOccurrence(where) }))
  );
  const where = whereOf([first]);
  return {
    main: spansOn(spans, first),
    name: formatWhere(where),
    suffix: lines.length > 0 ? whereSuffix(where) : "",
    others: [...groupBy(lines, ({ heading }) => heading)].map((
      [heading, own],
    ) => [heading, own.map(({ line }) => line)]),
    caveat: caveatOn(found.map(({ span }) => span)),
  };
}

/** The differences for a terminal, after a blank line. */
export function otherPlatformLines({ name, others, caveat }: PlatformParts<unknown>, palette: Palette): string[] {
  if (others.length === 0) return [];
  return [
    "",
    palette.bold(`What differs from ${name}`),
    ...others.flatMap(([heading, lines]) => ["", palette.cyan(heading), ...lines.flatMap((line) => line.split("\n"))]),
    ...caveat ? ["", palette.dim(caveat)] : [],
  ];
}

/** What the answers that set a platform apart from Linux rest on. Empty when there is none. */
export function caveatOn(answers: readonly Where[]): string {
  return platformCaveat(answers.flatMap(({ platforms = [] }) => platforms.includes("linux") ? [] : platforms));
}
