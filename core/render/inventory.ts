import { type Palette, PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, count, listed, printable } from "../base/text.ts";
import { asText, groupBy, valueAt } from "../base/values.ts";
import {
  differencesBetween,
  type InventoryChange,
  type InventoryDifference,
  newlySkipped,
} from "../queries/inventory/changes.ts";
import { COMPONENTS, type Inventory, type InventoryEntry } from "../queries/inventory/entries.ts";
import type { InventorySpan } from "../queries/inventory/inventory.ts";
import { splitDualCommand } from "../syntax/dual_command.ts";
import { type Occurrence, whereSuffix } from "../tables/releases/by_platform.ts";
import { whereIn } from "../tables/releases/platforms.ts";
import { formatRanges, joinRanges, type ReleaseRange } from "../tables/releases/spans.ts";
import { describeDifference, HEADINGS, remarksOn } from "./inventory_words.ts";
import { otherPlatformLines, partByPlatform } from "./other_platforms.ts";

/** Options for {@link renderInventory}. */
export interface InventoryOptions extends PrettyOptions {
  /** The result of `inventoryChanges`, to list at the end. */
  readonly changes?: readonly InventoryChange[];
  /** What the changes are counted from, such as a branch. Default: `the earlier files`. */
  readonly since?: string;
}

/** One line of a list of differences, with the releases on which it holds. */
export interface Line extends Occurrence {
  readonly mark: keyof typeof COLOURS;
  readonly text: string;
}

const MARKS = { gained: "+", lost: "-", changed: "~" } as const;
const COLOURS = { "+": "green", "-": "red", "~": "yellow", "!": "yellow" } as const;

/** The newest release in full, then each difference on earlier ones, once, under the releases that have it. */
export function renderInventory(
  all: readonly InventorySpan[],
  { palette = PLAIN, width = 120, changes, since = "the earlier files" }: InventoryOptions = {},
): string {
  const parts = partByPlatform(all, (span, base) => linesOn(span, base).map((line) => marked(line, palette)));
  const spans = parts.main;
  const newest = spans[spans.length - 1];
  const sections = [
    [palette.bold(`On ${newest.to}${parts.suffix} a session gets ${totals(newest)}.`)],
    ...COMPONENTS.filter((component) => newest[component].length > 0)
      .map((component) => [palette.cyan(HEADINGS[component].many), ...table(newest[component], palette, width)]),
  ];
  if (newest.skipped.length > 0) {
    const lines = newest.skipped.map(({ file, reason }) => printable(`  ${file}: ${reason}`));
    sections.push([palette.yellow("not loaded"), ...lines]);
  }
  const earlier = spans.slice(0, -1).reverse().flatMap((span) => linesOn(span, newest));
  if (earlier.length > 0) {
    sections.push([palette.bold(`What differs from ${newest.to}`)], ...byReleases(earlier, palette));
  } else if (spans[0].from !== newest.to) sections.push([`It is the same on ${formatRanges(joinRanges(spans))}.`]);
  if (parts.others.length > 0) sections.push(otherPlatformLines(parts, palette).slice(1));
  if (changes?.length === 0) sections.push([printable(`Nothing is gained, lost or changed since ${since}.`)]);
  else if (changes) {
    const lines = changes.map((change) => ({ ...lineOf(change, change.releases), ...whereIn(change) }));
    sections.push([palette.bold(printable(`What changed since ${since}`))], ...byReleases(lines, palette));
  }
  return sections.map((lines) => lines.join("\n")).join("\n\n");
}

/** Such as `5 agents, 1 command and 2 hooks`. */
export function totals({ agents, skills, hooks, mcpServers, lspServers, outputStyles }: Inventory): string {
  const ofKind = (wanted: string): number => skills.filter(({ kind }) => kind === wanted).length;
  const amounts: [number, string][] = [
    [agents.length, "agent"],
    [ofKind("skill"), "skill"],
    [ofKind("command"), "command"],
    [hooks.length, "hook"],
    [mcpServers.length, "MCP server"],
    [lspServers.length, "language server"],
    [outputStyles.length, "output style"],
  ];
  return listed(amounts.filter(([amount]) => amount > 0).map(([amount, noun]) => count(amount, noun))) || "nothing";
}

function table(entries: readonly InventoryEntry[], palette: Palette, width: number): string[] {
  const widest = (key: "id" | "scope"): number =>
    entries.reduce((most, entry) => Math.max(most, printable(entry[key]).length), 0);
  const [ids, scopes] = [Math.min(widest("id"), width * 0.4 | 0), widest("scope")];
  return entries.map((entry) => {
    const remarks = remarksOn(entry);
    const runs = valueAt(entry, "runs");
    const place = palette.dim(printable(`${entry.scope.padEnd(scopes)}  ${entry.file ?? ""}`.trimEnd()));
    return `  ${printable(entry.id).padEnd(ids)}  ${place}` +
      (remarks.length > 0 ? printable(`  (${remarks.join("; ")})`) : "") +
      commandLines(asText(runs ?? "")).map((line) => `\n    ${clip(printable(line), Math.max(width - 4, 20))}`).join(
        "",
      );
  });
}

function commandLines(command: string): string[] {
  const halves = splitDualCommand(command);
  return halves ? [`sh:         ${halves.sh}`, `PowerShell: ${halves.powerShell}`] : command ? [command] : [];
}

/** How a span differs from another. */
export function linesOn(span: InventorySpan, newest: InventorySpan): Line[] {
  const differences = differencesBetween(newest, span);
  const explained = new Set(differences.flatMap(({ before, reason }) => reason ? [before!.file] : []));
  return [
    ...differences.map((difference) => lineOf(difference, [span])),
    ...newlySkipped(newest, span).filter(({ file }) => !explained.has(file))
      .map(({ file, reason }): Line => ({ mark: "!", text: `${file}: ${reason}`, releases: [span] })),
  ];
}

function lineOf(difference: InventoryDifference, releases: readonly ReleaseRange[]): Line {
  const { what, detail } = describeDifference(difference);
  return { mark: MARKS[difference.change], text: detail ? `${what}: ${detail}` : what, releases };
}

function byReleases(lines: readonly Line[], palette: Palette): string[][] {
  const distinct = [...groupBy(lines, (line) => line.mark + line.text + whereSuffix(line)).values()]
    .map((same) => ({
      ...same[0],
      ranges: formatRanges(joinRanges(same.flatMap(({ releases }) => releases))) + whereSuffix(same[0]),
    }));
  return [...groupBy(distinct, ({ ranges }) => ranges)].map(([ranges, group]) => [
    palette.cyan(ranges),
    ...group.map((line) => marked(line, palette)),
  ]);
}

function marked({ mark, text }: Line, palette: Palette): string {
  return `  ${palette[COLOURS[mark]](mark)} ${printable(text)}`;
}
