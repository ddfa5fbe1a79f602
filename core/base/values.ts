/** Whether a parsed value is a JSON object or YAML map. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value at a path of own keys and indexes, or `undefined` where the data has another shape. */
export function valueAt(value: unknown, ...path: readonly (string | number)[]): unknown {
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}

/** The entries of an object, and none for any other value. */
export function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : [];
}

/** The items of a list, and none for any other value. */
export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Orders text by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Groups items by key, in order of first appearance. Node 20 has no `Map.groupBy`. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The value at a path, if it is text. */
export function textAt(value: unknown, ...path: readonly (string | number)[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === "string" ? found : undefined;
}

/** A parsed value as `String` gives it, but safe from a map with a key named `toString`. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => asText(item ?? "")).join(",");
  return isRecord(value) ? "[object Object]" : String(value);
}

/** A string, number or boolean as text, and `undefined` for any other value. */
export function scalarText(value: unknown): string | undefined {
  return value === undefined || typeof value === "object" ? undefined : String(value);
}
