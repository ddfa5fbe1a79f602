import type { Palette } from "../base/palette.ts";
import { code, listed, printable } from "../base/text.ts";
import { groupBy, textAt } from "../base/values.ts";
import type { SettingChange } from "../changes/apply/merge.ts";
import type { ApplyPlan } from "../changes/apply/plan.ts";
import { isItem } from "../generate/apply_record.ts";
import { formatRanges } from "../tables/releases/spans.ts";

/** A line for each setting that changes or is left, then one for each way in which agents are stopped. */
export function applyReport({ changes, stopped }: ApplyPlan, { green, yellow, red }: Palette): string[] {
  const colours = { added: green, updated: yellow, removed: red, kept: yellow };
  const effects = groupBy(stopped, ({ effect, releases }) => `${effect} (on ${formatRanges(releases)})`);
  return [
    ...changes.map((change) => `${colours[change.action](change.action.padEnd(9))} ${printable(describe(change))}`),
    ...[...effects].map(([effect, agents]) =>
      `${yellow("stops".padEnd(9))} ${printable(`${listed(agents.map(({ id }) => code(id)))} ${effect}`)}`
    ),
  ];
}

// The person's own value is never shown, since a variable may hold a secret.
function describe({ action, path, value, by, dropped }: SettingChange): string {
  const shown = JSON.stringify(value);
  const slot = isItem({ path }) ? `${path.slice(0, -1).join(".")} ${textAt(value) ?? shown}` : path.join(".");
  if (action === "kept" && dropped) {
    return `${slot}: ${by ? `${by} still needs it` : "you changed it after it was applied"}`;
  }
  if (action === "kept") return `${slot}: ${by ?? "you"} set it differently, so the policy's ${shown} is not applied`;
  return isItem({ path }) || action === "removed" ? slot : `${slot} = ${shown}${by ? `, as ${by} sets it` : ""}`;
}
