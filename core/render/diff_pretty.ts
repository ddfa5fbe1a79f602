import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, count, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import type { Finding } from "../lint/finding.ts";
import { SEVERITIES } from "../lint/rule.ts";
import type { Change, Diff } from "../queries/compat/diff.ts";
import { factText } from "../queries/compat/differences.ts";
import { rowLabel } from "./matrix_summary.ts";

const COLOURS = { gained: "green", lost: "red", renamed: "yellow", changed: "yellow" } as const;
const INDENT = " ".repeat(10);
const LEAD_IN = 20;
const REPEATS_SHOWN = 3;

/**
 * A diff for a terminal. Things that change in the same way are listed together.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { diff, memorySource } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit" }' });
 * strictEqual(renderDiff(diff(source, "2.1.300", "2.1.301")), "From 2.1.300 to 2.1.301 nothing changes for these files.");
 * ```
 */
export function renderDiff({ from, to, changes, findings: { appear, go } }: Diff, options: PrettyOptions = {}): string {
  const { palette = PLAIN, width = 120 } = options;
  const totals = [
    changes.length > 0 && count(changes.length, "change"),
    appear.length > 0 && count(appear.length, "new finding"),
    go.length > 0 && count(go.length, "resolved finding"),
  ].filter(Boolean);
  if (totals.length === 0) return `From ${from} to ${to} nothing changes for these files.`;

  const things = groupBy(changes, ({ group, kind, name, file }) => [group, kind, name, file].join("\0"));
  const told = [...things.values()].map((own) => ({
    ...own[0],
    lines: [...new Set(own.flatMap((change) => explain(change, Math.max(width - 30, 40))))],
  }));
  const changeLines = [...groupBy(told, ({ kind, lines }) => [kind, ...lines].join("\n")).values()].flatMap((set) => [
    ...set.map(({ change, kind, name, file }) =>
      `  ${palette[COLOURS[change]](change.padEnd(7))} ${printable(rowLabel({ kind, name }))}` +
      (file && file !== name ? `  ${palette.dim(printable(file))}` : "")
    ),
    ...set[0].lines.map((line) => INDENT + printable(line)),
  ]);
  const findingLines = (findings: readonly Finding[]): string[] =>
    SEVERITIES.toReversed().flatMap((level) =>
      [...groupBy(findings.filter(({ severity }) => severity === level), ({ rule }) => rule)].flatMap(([rule, set]) => {
        const shown = level === "error" ? set : set.slice(0, REPEATS_SHOWN);
        const more = `  and ${
          count(set.length - shown.length, `more ${level}`)
        } from ${rule}; --format json lists them all`;
        return [
          ...shown.flatMap(({ message, file, line }) => [
            `  ${level.padEnd(7)} ${printable(message)}`,
            INDENT + palette.dim(`${printable(file)}:${line} [${rule}]`),
          ]),
          ...shown.length < set.length ? [more] : [],
        ];
      })
    );
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [[palette.bold(title), ...lines].join("\n")] : [];
  return [
    palette.bold(`From ${from} to ${to}: ${totals.join(", ")}.`),
    ...section("Changes", changeLines),
    ...section(`New findings on ${to}`, findingLines(appear)),
    ...section(`Findings that no longer apply on ${to}`, findingLines(go)),
  ].join("\n\n");
}

function explain({ aspect, before, after }: Change, room: number): string[] {
  if (typeof before === "object" && typeof after === "object") {
    const only = (verb: string, these: readonly string[], others: readonly string[]): string[] => {
      const items = these.filter((item) => !others.includes(item));
      return items.length > 0 ? [`${aspect}: ${verb} ${items.join(", ")}`] : [];
    };
    return [...only("now includes", after, before), ...only("no longer includes", before, after)];
  }
  const [was, now] = [factText(before), factText(after)];
  const label = aspect === "status" ? "" : `${aspect}: `;
  if (aspect === "status" || was.length + now.length <= room) return [`${label}${was} → ${now}`];
  // Long texts are shown from where they start to differ.
  let shared = 0;
  while (was[shared] === now[shared] && shared < was.length) shared++;
  const excerpt = (text: string): string => clip(shared > room / 2 ? `…${text.slice(shared - LEAD_IN)}` : text, room);
  return [`${aspect} was: ${excerpt(was)}`, `${aspect} now: ${excerpt(now)}`];
}
