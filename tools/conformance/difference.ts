import { isDeepStrictEqual } from "node:util";

/** The parts in which two observed values differ, a line each. */
export function differences(before: unknown, after: unknown, at: string = ""): string[] {
  if (isDeepStrictEqual(before, after)) return [];
  const label = at && `${at}: `;
  if (isNames(before) && isNames(after)) {
    const only = (names: string[], others: string[]): string[] => names.filter((name) => !others.includes(name));
    const moves = [...only(after, before).map((name) => `+${name}`), ...only(before, after).map((name) => `-${name}`)];
    if (moves.length > 0) return [label + moves.join(" ")];
  } else if (isObject(before) && isObject(after)) {
    return Object.keys({ ...before, ...after })
      .flatMap((key) => differences(before[key], after[key], at ? `${at}.${key}` : key));
  }
  return [`${label}${JSON.stringify(before) ?? "absent"} → ${JSON.stringify(after) ?? "absent"}`];
}

function isNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string" && /^\S+$/.test(item));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
