const KEY_LENGTH = 3;

/**
 * Finds, among many patterns, those whose literal fragments all occur in a text, without trying each. Case is ignored.
 * A pattern is filed under the three letters of its own that the fewest others are filed under.
 */
export function fragmentIndex<T>(
  items: readonly T[],
  fragmentsOf: (item: T) => readonly string[],
): (text: string) => T[] {
  const fragments = items.map((item) => fragmentsOf(item).map((fragment) => fragment.toLowerCase()));
  const filed = new Map<string, number[]>();
  const load = (key: string): number => filed.get(key)?.length ?? 0;
  fragments.forEach((own, position) => {
    const [first = "", ...others] = own.flatMap(keysIn);
    const key = others.reduce((best, key) => load(key) <= load(best) ? key : best, first);
    if (!filed.get(key)?.push(position)) filed.set(key, [position]);
  });
  return (text) => {
    if (items.length === 0) return [];
    const lower = text.toLowerCase();
    return [...new Set(["", ...keysIn(lower)])].flatMap((key) => filed.get(key) ?? [])
      .filter((position) => fragments[position].every((fragment) => lower.includes(fragment)))
      .sort((a, b) => a - b).map((position) => items[position]);
  };
}

function keysIn(text: string): string[] {
  const keys: string[] = [];
  for (let end = KEY_LENGTH; end <= text.length; end++) keys.push(text.slice(end - KEY_LENGTH, end));
  return keys;
}
