import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { displayPath } from "../base/path.ts";
import { count, listed, withCommas } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { FORK } from "../model/agents/fork.ts";
import { RESENT_SKILL_TOKENS } from "../model/context/compaction.ts";
import type { ContextPartKind } from "../model/context/part.ts";
import type { ContextItem, ContextSpan } from "../queries/context/context.ts";
import { ESTIMATE_METHOD } from "../queries/context/tokens.ts";
import { promptSize } from "../tables/gates/prompt_size.ts";
import { whereSuffix } from "../tables/releases/by_platform.ts";
import { currentSince, formatRanges } from "../tables/releases/spans.ts";
import { about, drawRows, type Layout, type Row, wrap } from "./context_rows.ts";
import { otherPlatformLines, partByPlatform } from "./other_platforms.ts";

const PART_NAMES: Readonly<Record<ContextPartKind, string>> = {
  prompt: "the agent's prompt",
  preloaded: "the preloaded skills",
  hooks: "the delegation rules",
  agents: "the agent descriptions",
  skills: "the skill descriptions",
};

/** Options of {@link renderContext}. */
export interface ContextPrettyOptions extends PrettyOptions {
  /** Paths inside it are shown relative to it. Default: `/`. */
  readonly cwd?: string;
  /** Other paths inside it start with `~`. */
  readonly home?: string;
  /** Lists every agent, skill and difference. Default: the largest few, and a sum of the rest. */
  readonly all?: boolean;
}

type Named = { readonly name?: string | null; readonly file: string | null };

const HEADINGS: Readonly<Record<ContextPartKind, string>> = {
  prompt: "The agent's own prompt",
  preloaded: "Preloaded skills",
  hooks: "Printed by hooks at startup",
  agents: "Agent descriptions",
  skills: "Skill and command descriptions",
};

const MOST_ROWS = 8;
const MOST_NAMES = 4;
const MOST_DIFFERENCES = 3;

/** The newest run of releases in full, then how each older run differs from the one after it. */
export function renderContext(everywhere: readonly ContextSpan[], options: ContextPrettyOptions = {}): string {
  const { palette = PLAIN, width = 120, cwd = "/", home, all = false } = options;
  const nameOf = ({ name, file }: Named): string => {
    const path = name ?? displayPath(cwd, file!);
    return home !== undefined && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
  };
  const platforms = partByPlatform(
    everywhere,
    (span, base) =>
      (span.loads ? differences(span, base, nameOf) : ["there is no such agent"]).map((line) =>
        wrap(line, width, 2).join("\n")
      ),
  );
  const spans = platforms.main;
  const span = spans.findLast(({ loads }) => loads) ?? everywhere.findLast(({ loads }) => loads)!;
  const { files, parts, later, omitted } = span;
  const skills = later.filter(({ name }) => name !== null);
  const losses = [
    ...[...files, ...parts, ...later].flatMap((item) => item.cut ? { ...item, reason: item.cut } : []),
    ...omitted,
  ];
  const groups = Object.entries(HEADINGS).map(([kind, heading]): [string, Row[]] => {
    const members = parts.filter((part) => part.kind === kind);
    return [
      `${heading}: ${about(sum(members))}`,
      largest(members.map(({ name, tokens }) => ({ label: name, tokens })), all),
    ];
  });
  const sections: [heading: string, rows: Row[]][] = [
    [
      `Instruction files, in order: ${about(sum(files))}`,
      files.length === 0 ? [{ label: "none" }] : files.map(({ file, tokens, importedBy, kind }) => ({
        label: nameOf({ file }),
        tokens,
        note: importedBy
          ? `imported by ${nameOf({ file: importedBy })}`
          : /memory|managed/.test(kind)
          ? kind.replace("-", " ")
          : "",
      })),
    ],
    ...groups,
    [
      "Loaded later, and not in the total",
      [later.filter(({ name }) => name === null), skills].flatMap((items) =>
        largest(items.map((item) => ({ label: nameOf(item), tokens: item.tokens, note: item.trigger })), all)
      ),
    ],
    ["Cut or left out", [
      ...[...groupBy(losses, ({ reason }) => reason)].flatMap(([note, items]) => {
        const names = items.map(nameOf);
        return (all || names.length <= MOST_NAMES ? names : [`${names[0]} and ${names.length - 1} more`])
          .map((label) => ({ label, note }));
      }),
    ]],
  ];
  const scale = sections.flatMap(([, rows]) => rows).reduce((most, { tokens = 0 }) => Math.max(most, tokens), 1);
  const layout: Layout = { palette, width, scale };
  const prose = (heading: string, sentences: readonly string[]): string[] =>
    sentences.length === 0 ? [] : [
      "",
      ...wrap(heading, width).map(palette.cyan),
      ...sentences.flatMap((sentence) => wrap(sentence, width, 4).map((line, at) => at === 0 ? line.slice(2) : line)),
    ];
  const who = span.agent ?? "the main conversation";
  return [
    ...wrap(
      `On ${formatRanges([span])}${whereSuffix(span) || platforms.suffix}, ${who} starts with ${
        about(span.tokens)
      } tokens from these files.`,
      width,
    ).map(
      palette.bold,
    ),
    ...wrap(
      `Claude Code's own prompt and tools add roughly ${withCommas(span.builtInTokens)} ` +
        `(as seen on ${currentSince(promptSize)}, without MCP servers).`,
      width,
    ),
    ...sections.flatMap(([heading, rows]) =>
      rows.length === 0 ? [] : ["", ...wrap(heading, width).map(palette.cyan), ...drawRows(rows, layout)]
    ),
    ...prose(
      "Not counted",
      [
        ...span.unmeasured.map((file) => `Whatever the SessionStart hooks in ${nameOf({ file })} print.`),
        ...span.gitStatus
          ? ["The git status: the branch, changed files and recent commits at the start of the session."]
          : [],
        ...span.agent === FORK.id ? ["The conversation so far, all of which a fork inherits."] : [],
      ],
    ),
    ...prose("After a compaction", afterCompaction(span, nameOf)),
    ...prose("Older releases, each compared with the range above it", otherSpans(spans, span, nameOf, all)),
    ...otherPlatformLines(platforms, palette),
    "",
    ...wrap(ESTIMATE_METHOD, width).map(palette.dim),
  ].join("\n");
}

function sum(items: readonly { readonly tokens?: number }[]): number {
  return items.reduce((total, { tokens = 0 }) => total + tokens, 0);
}

function largest(rows: readonly Row[], all: boolean): Row[] {
  const sorted = rows.toSorted((a, b) => b.tokens! - a.tokens!);
  if (all || rows.length <= MOST_ROWS + 1) return sorted;
  const rest = sorted.slice(MOST_ROWS);
  return [...sorted.slice(0, MOST_ROWS), {
    label: `and ${rest.length} more`,
    note: `${about(sum(rest))} in all; --all lists them`,
  }];
}

function afterCompaction({ files, parts, later }: ContextSpan, nameOf: (item: Named) => string): string[] {
  const [each, total] = [RESENT_SKILL_TOKENS.each, RESENT_SKILL_TOKENS.total].map(withCommas);
  const names = (effect: ContextItem["afterCompaction"], items: readonly (ContextItem & Named)[]): string[] => {
    const found = items.filter(({ afterCompaction }) => afterCompaction === effect).map(nameOf);
    return found.length <= MOST_NAMES
      ? found
      : [...found.slice(0, MOST_NAMES - 1), `${found.length - MOST_NAMES + 1} more`];
  };
  const kinds = (effect: ContextItem["afterCompaction"]): string[] => [
    ...new Set(parts.filter(({ afterCompaction }) => afterCompaction === effect).map(({ kind }) => PART_NAMES[kind])),
  ];
  const line = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${label}: ${listed(items)}.`] : [];
  const invoked = later.some(({ afterCompaction }) => afterCompaction === "capped");
  return [
    ...line("Kept", [...kinds("stays"), ...names("stays", files)]),
    ...line("Read again from disk", names("reloaded", files)),
    ...line("Sent again", kinds("reloaded")),
    ...line("Sent again if among the five files read last, else at the next matching read", names("reloaded", later)),
    ...invoked ? [`Sent again if they were invoked: skills, up to ${each} tokens each and ${total} in all.`] : [],
    ...line("Dropped until a matching file is read again", names("gone", later)),
    ...line("Dropped", kinds("gone")),
    ...line("Summarised, so they may be lost", ["instructions given in conversation", ...kinds("summarised")]),
  ];
}

/** What a compaction does otherwise on `span` than on `newer`, to the kinds of text that both have. */
function compactionDifferences(span: ContextSpan, newer: ContextSpan): string[] {
  const dropped = ({ parts, later }: ContextSpan): Map<string, boolean> =>
    new Map([
      ...parts.map((part) => [PART_NAMES[part.kind], part.afterCompaction === "gone"] as const),
      ...later.filter(({ name }) => name === null)
        .map((file) => ["the files that a read brought in", file.afterCompaction === "gone"] as const),
    ]);
  const there = dropped(newer);
  return [...dropped(span)].filter(([name, isDropped]) => there.get(name) === !isDropped)
    .map(([name, isDropped]) => isDropped ? `a compaction drops ${name}` : `${name} are sent again after a compaction`);
}

function otherSpans(
  spans: readonly ContextSpan[],
  shown: ContextSpan,
  nameOf: (item: Named) => string,
  all: boolean,
): string[] {
  let newer = shown;
  return spans.filter((span) => span !== shown).toReversed().map((span) => {
    if (!span.loads) return `${formatRanges([span])}: there is no such agent.`;
    const changes = [...differences(span, newer, nameOf), ...compactionDifferences(span, newer)];
    newer = span;
    const kept = all ? changes : changes.slice(0, MOST_DIFFERENCES);
    const more = changes.length > kept.length ? [count(changes.length - kept.length, "more difference")] : [];
    return `${[`${formatRanges([span])}: ${about(span.tokens)} tokens`, ...kept, ...more].join("; ")}.`;
  });
}

function differences(span: ContextSpan, newer: ContextSpan, nameOf: (item: Named) => string): string[] {
  function states({ files, parts, later, omitted, gitStatus }: ContextSpan): Map<string, string> {
    const atStart = (item: ContextItem & Named) =>
      [nameOf(item), `loads at startup with ${about(item.tokens)} tokens`] as const;
    return new Map([
      ...omitted.map((item) => [nameOf(item), `is left out (${item.reason})`] as const),
      ...later.map((item) =>
        [nameOf(item), `loads later (${item.trigger}) with ${about(item.tokens)} tokens`] as const
      ),
      ...[...files, ...parts].map(atStart),
      ...gitStatus ? [["the git status", "loads at startup"] as const] : [],
    ]);
  }
  const [here, there] = [states(span), states(newer)];
  return [...new Set([...here.keys(), ...there.keys()])].filter((name) => here.get(name) !== there.get(name))
    .map((name) => `${name} ${here.get(name) ?? "is absent"}`);
}
