import { type Palette, PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, count, listed, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import type { Finding } from "../lint/finding.ts";
import { SEVERITIES } from "../lint/rule.ts";
import type { Change, Diff } from "../queries/compat/diff.ts";
import { factText } from "../queries/compat/differences.ts";
import { machinesNamed, whereSuffix } from "../tables/releases/by_platform.ts";
import { whereOf } from "../tables/releases/platforms.ts";
import { rowLabel } from "./matrix_summary.ts";
import { callLabel, DECIDED } from "./test_report.ts";

const COLOURS = { gained: "green", lost: "red", renamed: "yellow", changed: "yellow" } as const;
const INDENT = " ".repeat(10);
const LEAD_IN = 20;
const REPEATS_SHOWN = 3;
const LOSSES_SHOWN = 4;

/**
 * A diff for a terminal. Things that change in the same way are listed together.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { diff, memorySource } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit" }' });
 * strictEqual(renderDiff(diff(source, "2.1.300", "2.1.301")), "Safe: from 2.1.300 to 2.1.301 nothing changes for these files.");
 * ```
 */
export function renderDiff(diff: Diff, options: PrettyOptions = {}): string {
  const { from, to, changes, findings: { appear, go }, calls = [], losses } = diff;
  const { palette = PLAIN, width = 120 } = options;
  const totals = [
    changes.length > 0 && count(changes.length, "change"),
    calls.length > 0 && `${count(calls.length, "tested call")} decided differently`,
    appear.length > 0 && count(appear.length, "new finding"),
    go.length > 0 && count(go.length, "resolved finding"),
  ].filter(Boolean);
  if (totals.length === 0) return `${palette.green("Safe:")} from ${from} to ${to} nothing changes for these files.`;

  const things = groupBy(
    changes,
    ({ group, kind, name, file, ...where }) => [group, kind, name, file, whereSuffix(where)].join("\0"),
  );
  const told = [...things.values()].map((own) => ({
    ...own[0],
    lines: [...new Set(own.flatMap((change) => explain(change, Math.max(width - 30, 40))))],
  }));
  const changeLines = [
    ...groupBy(told, ({ kind, component, lines }) => [component ?? kind, ...lines].join("\n")).values(),
  ].flatMap((set) => [
    ...onceEach(set).map(({ change, kind, component, name, file, ...where }) =>
      `  ${palette[COLOURS[change]](change.padEnd(7))} ${printable(rowLabel({ kind, component, name }))}${
        whereSuffix(where)
      }` +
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
          ...shown.flatMap(({ message, file, line, ...where }) => [
            `  ${level.padEnd(7)} ${printable(message)}`,
            INDENT + palette.dim(`${printable(file)}:${line} [${rule}]${whereSuffix(where)}`),
          ]),
          ...shown.length < set.length ? [more] : [],
        ];
      })
    );
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [[palette.bold(title), ...lines].join("\n")] : [];
  return [
    [...losses ? [verdict(losses, palette)] : [], palette.bold(`From ${from} to ${to}: ${totals.join(", ")}.`)].join(
      "\n",
    ),
    ...section("Changes", changeLines),
    ...section(
      "Tested calls",
      calls.flatMap((call) => [
        `  ${
          printable(`${callLabel(call)} was ${DECIDED[call.before]}, and is now ${DECIDED[call.after]}: ${call.reason}`)
        }`,
        INDENT + palette.dim(`${printable(call.file)}:${call.line} expects ${call.expected}${whereSuffix(call)}`),
      ]),
    ),
    ...section(`New findings on ${to}`, findingLines(appear)),
    ...section(`Findings that no longer apply on ${to}`, findingLines(go)),
  ].join("\n\n");
}

/** One thing that changes alike on several platforms is named once. */
function onceEach(changes: readonly Change[]): Change[] {
  return [...groupBy(changes, ({ group, name, file }) => [group, name, file].join("\0")).values()].map((same) => {
    const { gitBash: _, ...first } = same[0];
    return same.every(({ platforms }) => platforms) ? { ...first, ...whereOf(machinesNamed(same)) } : same[0];
  });
}

function verdict(losses: readonly string[], palette: Palette): string {
  if (losses.length === 0) return `${palette.green("Safe:")} these files lose nothing.`;
  const more = losses.length > LOSSES_SHOWN ? [`${losses.length - LOSSES_SHOWN} more`] : [];
  return `${palette.red("Not safe:")} these files lose ${
    printable(listed([...losses.slice(0, LOSSES_SHOWN), ...more]))
  }.`;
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
