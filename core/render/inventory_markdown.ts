import { formatOccurrence } from "../tables/releases/by_platform.ts";
import { table } from "./markdown_text.ts";
import { COMPONENTS } from "../queries/inventory/entries.ts";
import type { InventorySpan } from "../queries/inventory/inventory.ts";
import { type InventoryOptions, linesOn, totals } from "./inventory.ts";
import { describeDifference, HEADINGS, remarksOn } from "./inventory_words.ts";
import { literal } from "./markdown_text.ts";
import { partByPlatform } from "./other_platforms.ts";

/** For a pull request: the changes if there are any to show, else what the newest release gets. */
export function renderInventoryMarkdown(
  spans: readonly InventorySpan[],
  { changes, since = "the earlier files" }: Pick<InventoryOptions, "changes" | "since"> = {},
): string {
  const { main, name, suffix, others } = partByPlatform(
    spans,
    (span, base) => linesOn(span, base).map(({ mark, text }) => `${mark} ${text}`),
  );
  const newest = main[main.length - 1];
  const summary = `On ${newest.to}${suffix} a session gets ${totals(newest)}.`;
  if (changes?.length === 0) return `**Nothing is gained, lost or changed since ${literal(since)}.**\n\n${summary}`;
  if (changes) {
    const rows = changes.map((change) => {
      const { what, detail } = describeDifference(change);
      return [change.change, what, formatOccurrence(change), detail];
    });
    return [
      `**What changed since ${literal(since)}**`,
      ...table(["change", "what", "releases", "detail"], rows),
      summary,
    ]
      .join("\n\n");
  }
  const loaded = COMPONENTS.flatMap((component) =>
    newest[component].map((entry) => [
      "kind" in entry ? String(entry.kind) : HEADINGS[component].one,
      entry.id,
      entry.scope,
      entry.file ?? "",
      remarksOn(entry).join("; "),
    ])
  );
  return [
    `**${summary}**`,
    ...table(["kind", "id", "scope", "file", "remarks"], loaded),
    ...table(["not loaded", "reason"], newest.skipped.map(({ file, reason }) => [file, reason])),
    ...table(
      ["releases", `what differs from ${name}`],
      others.flatMap(([heading, lines]) => lines.map((line) => [heading, line])),
    ),
  ].join("\n\n");
}
