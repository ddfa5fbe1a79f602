// @ts-types="@types/semver/classes/range.d.ts"
import Range from "semver/classes/range.js";
// @ts-types="@types/semver/classes/semver.d.ts"
import SemVer from "semver/classes/semver.js";
// @ts-types="@types/semver/functions/valid.d.ts"
import valid from "semver/functions/valid.js";

/** A test for the versions in a semver range, or `undefined` when the text is no range. */
export function rangeTest(range: string): ((version: string) => boolean) | undefined {
  try {
    const parsed = new Range(range);
    return (version) => parsed.test(version);
  } catch {
    return undefined;
  }
}

/** Those of some ascending versions that a valid range holds. It bisects, since a target is read at every start. */
export function versionsIn(range: string, ascending: readonly string[]): string[] {
  const firstWhere = (test: (version: string) => boolean): number => {
    let [low, high] = [0, ascending.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = test(ascending[middle]) ? [low, middle] : [middle + 1, high];
    }
    return low;
  };
  const held = new Set(new Range(range).set.flatMap((comparators) => {
    const bounds = comparators.filter(({ value }) => value !== "");
    const fallsOff = (side: number, open: string) => (version: string): boolean =>
      bounds.some((it) => it.operator[0] !== open && !it.test(version) && it.semver.compare(version) !== side);
    const [isEarly, isLate] = [fallsOff(-1, "<"), fallsOff(1, ">")];
    return ascending.slice(firstWhere((version) => !isEarly(version)), firstWhere(isLate));
  }));
  return ascending.filter((version) => held.has(version));
}

/** The text as an exact semantic version, or `undefined` when it is not one. */
export function exactVersion(text: string): string | undefined {
  return valid(text) ?? undefined;
}

/** The highest of some versions as people write them, such as `v2` or `1.4`. Any other text is passed over. */
export function highestVersion(texts: readonly string[]): string | undefined {
  return texts.flatMap((text) => valid(text) ?? valid(`${text}.0`) ?? valid(`${text}.0.0`) ?? [])
    .sort((a, b) => new SemVer(a).compare(b)).at(-1);
}
