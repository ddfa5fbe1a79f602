import type { Palette } from "../base/palette.ts";
import { printable } from "../base/text.ts";
import { outcomesOf, type Plan } from "../changes/plan.ts";

/** A line for each file of a plan, which says what happens to it. `shown` gives a path as the reader would type it. */
export function reportPlan(
  plan: Plan,
  { green, yellow, red, dim }: Palette,
  shown: (path: string) => string,
): string[] {
  const colours = { created: green, changed: yellow, unchanged: dim, removed: red };
  return outcomesOf(plan).map(({ path, status }) => `${colours[status](status.padEnd(9))} ${printable(shown(path))}`);
}
