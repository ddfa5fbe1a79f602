/** The parts of a version that a release can raise, largest first. */
export const LEVELS = ["major", "minor", "patch"] as const;

/** Which part of a plugin's version a release raises. */
export type Level = typeof LEVELS[number];

/** The version after this one. A prerelease of a version that the level allows becomes that version. */
export function raise(version: string, level: Level): string {
  const [, numbers, prerelease] = /^([\d.]+)(-)?/.exec(version)!;
  const parts = numbers.split(".").map(Number);
  const place = LEVELS.indexOf(level);
  if (prerelease && parts.slice(place + 1).every((part) => part === 0)) return numbers;
  return parts.map((part, index) => index < place ? part : index === place ? part + 1 : 0).join(".");
}

/** The tag of a release, as `claude plugin tag` names it too. */
export function tagOf(name: string, version: string): string {
  return `${name}--v${version}`;
}

/** The subject of a release's commit, by which one that still lacks its tag is known. */
export function subjectOf(name: string, version: string): string {
  return `Release ${name} ${version}`;
}
