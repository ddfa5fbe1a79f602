// @ts-types="@types/semver/classes/range.d.ts"
import Range from "semver/classes/range.js";
// @ts-types="@types/semver/classes/semver.d.ts"
import SemVer from "semver/classes/semver.js";
// @ts-types="@types/semver/functions/valid.d.ts"
import valid from "semver/functions/valid.js";

/** Every target tests the same few hundred releases. */
const versions = new Map<string, SemVer>();

/** A test for the versions in a semver range, or `undefined` when the text is no range. */
export function rangeTest(range: string): ((version: string) => boolean) | undefined {
  try {
    const parsed = new Range(range);
    return (version) => parsed.test(versions.get(version) ?? versions.set(version, new SemVer(version)).get(version)!);
  } catch {
    return undefined;
  }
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
