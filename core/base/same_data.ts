import { compareText, entriesOf, isRecord } from "./values.ts";

/** Whether two parsed values are equal, whatever the order of their keys. */
export function sameData(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}

/** A text that two values share exactly when they are the same data. */
export function canonical(value: unknown): string {
  return JSON.stringify(
    value,
    (_, part) => isRecord(part) ? Object.fromEntries(entriesOf(part).sort(([a], [b]) => compareText(a, b))) : part,
  );
}
