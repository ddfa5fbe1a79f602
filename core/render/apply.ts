import type { Palette } from "../base/palette.ts";
import { relative } from "../base/path.ts";
import { code, count, listed, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import type { SettingChange } from "../changes/apply/merge.ts";
import type { ApplyPlan } from "../changes/apply/plan.ts";
import { isItem, settingName } from "../generate/apply_record.ts";
import { credentialsIn, maskOf } from "../syntax/credentials.ts";
import { formatWhere } from "../tables/releases/platforms.ts";
import { formatRanges } from "../tables/releases/spans.ts";

/** A line for each setting that changes or is left, then one for each way in which agents are stopped. */
export function applyReport({ changes, stopped }: ApplyPlan, { green, yellow, red }: Palette): string[] {
  const colours = { added: green, updated: yellow, removed: red, kept: yellow };
  const effects = groupBy(
    stopped,
    (one) => `${one.effect} (on ${formatRanges(one.releases)}${one.platforms ? `, on ${formatWhere(one)}` : ""})`,
  );
  return [
    ...changes.map((change) => `${colours[change.action](change.action.padEnd(9))} ${printable(describe(change))}`),
    ...[...effects].map(([effect, agents]) =>
      `${yellow("stops".padEnd(9))} ${printable(`${listed(agents.map(({ id }) => code(id)))} ${effect}`)}`
    ),
  ];
}

/** What `apply` made of one of many projects. `unchanged` allows for a new version in the record. */
export interface ProjectResult extends Pick<ApplyPlan, "files" | "changes" | "stopped" | "notes"> {
  readonly project: string;
  readonly status: "changed" | "unchanged" | "failed";
  readonly error?: string;
}

/** One project of many, on one line. `shown` gives a path as the reader would type it. */
export function projectLine(
  { project, status, error, files, changes, stopped }: ProjectResult,
  dryRun: boolean,
  { green, dim, red }: Palette,
  shown: (path: string) => string,
): string {
  const parts = [...groupBy(changes, ({ action }) => action)]
    .map(([action, group]) => `${count(group.length, "setting")} ${action}`);
  const written = files.filter((file) => file.status !== "unchanged");
  const named = parts.length > 0 || status !== "changed" ? written.filter(({ path }) => path.endsWith(".md")) : written;
  parts.push(...named.map((file) => `${relative(project, file.path)} ${file.status}`));
  if (status === "unchanged" && written.length > 0 && !dryRun) parts.push("version recorded");
  if (stopped.length > 0) parts.push(`stops ${listed([...new Set(stopped.map(({ id }) => code(id)))])}`);
  const word = dryRun && status === "changed" ? "would change" : status;
  const colour = { changed: green, unchanged: dim, failed: red }[status];
  const detail = error ?? parts.join(", ");
  return `${colour(word.padEnd(dryRun ? 12 : 9))} ${printable(shown(project) + (detail && `: ${detail}`))}`;
}

/** The last line for many projects. */
export function applySummary(
  { changed, unchanged, failed }: Record<ProjectResult["status"], number>,
  dryRun: boolean,
): string {
  return `${count(changed + unchanged + failed, "project")}: ${changed} ${dryRun ? "would change" : "changed"}, ` +
    `${unchanged} unchanged, ${failed} failed.`;
}

// The person's own value is never shown, since a variable may hold a secret.
function describe({ action, path, value, by, dropped }: SettingChange): string {
  const mask = maskOf(credentialsIn(JSON.stringify({ [String(path.at(-1))]: value })));
  const [shown, slot] = [JSON.stringify(value), settingName({ path, value })].map((text) => mask(text));
  if (action === "kept" && dropped) {
    return `${slot}: ${by ? `${by} still needs it` : "you changed it after it was applied"}`;
  }
  if (action === "kept") return `${slot}: ${by ?? "you"} set it differently, so the policy's ${shown} is not applied`;
  return isItem({ path }) || action === "removed" ? slot : `${slot} = ${shown}${by ? `, as ${by} sets it` : ""}`;
}
