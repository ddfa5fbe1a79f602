import { type Palette, PLAIN, type PrettyOptions } from "../base/palette.ts";
import { sameData } from "../base/same_data.ts";
import { clip, code, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { type Reasoned, RUN_MODES } from "../model/session/effective/context.ts";
import type { EffectiveTools } from "../model/session/effective/tools.ts";
import type { Definition, ExplainedAgent, Explanation, ExplanationSpan, ModeExplanation } from "../queries/explain.ts";
import { readableCommand } from "../syntax/dual_command.ts";
import { DEPTH_VARIABLE } from "../tables/gates/limits.ts";
import { formatRanges, joinRanges, type ReleaseRange } from "../tables/releases/spans.ts";
import { otherPlatformLines, partByPlatform } from "./other_platforms.ts";

/** One topic: pairs of a value and its reason, which may be empty. */
type Lines = readonly (readonly [value: string, reason: string])[];

interface Run {
  readonly range: ReleaseRange;
  readonly lines: Lines;
}

const LABEL_WIDTH = 16;
const RANGE_WIDTH = 21;

/** The agent on the newest release in full, then each topic that differs on earlier ones, release by release. */
export function renderExplanation(
  { asked, id, spans: all }: Explanation,
  { palette = PLAIN, width = 120 }: PrettyOptions = {},
): string {
  const parts = partByPlatform(
    all,
    (span, base) =>
      [...differencesFrom(base, [span])].map(([label, [{ lines }]]) =>
        layOut(String, `  ${label}`, LABEL_WIDTH + 2, lines, palette, width).join("\n")
      ),
  );
  const spans = parts.main;
  const newest = spans[spans.length - 1];
  const reference = spans.findLast(({ agent }) => agent) ?? newest;
  const inFull = (span: ExplanationSpan): string[] =>
    [...topicsOf(span, span)].flatMap(([label, lines]) =>
      layOut(palette.cyan, label, LABEL_WIDTH, lines, palette, width)
    );
  const out = [palette.bold(printable(`${id} on ${newest.to}${parts.suffix}`))];
  if (asked !== id) {
    out.push(palette.yellow(printable(`An Agent call needs this full id; ${code(asked)} is not enough.`)));
  }
  out.push("", ...inFull(newest));
  if (reference !== newest) {
    out.push("", palette.bold(`On ${reference.to}, the newest release that loads it`), "", ...inFull(reference));
  }
  const differences = differencesFrom(reference, spans);
  if (differences.size > 0) out.push("", palette.bold(`What differs from ${reference.to}`));
  else if (spans[0].from !== newest.to) out.push("", `It is the same on ${spans[0].from} to ${newest.to}.`);
  for (const [label, runs] of differences) {
    out.push("", palette.cyan(label));
    for (const { range, lines } of runs) {
      out.push(...layOut(String, `  ${formatRanges([range])}`, RANGE_WIDTH, lines, palette, width));
    }
  }
  return [...out, ...otherPlatformLines(parts, palette)].join("\n");
}

/** For each topic, the runs of releases on which it differs, newest first. They never overlap. */
function differencesFrom(reference: ExplanationSpan, spans: readonly ExplanationSpan[]): Map<string, Run[]> {
  const topics = topicsOf(reference, reference);
  const differences = new Map([...topics.keys()].map((label): [string, Run[]] => [label, []]));
  for (const span of spans.toReversed()) {
    const own = topicsOf(span, reference);
    for (const label of new Set([...own.keys(), ...span.agent ? topics.keys() : []])) {
      if (sameData(own.get(label), topics.get(label))) continue;
      const lines = brief(own.get(label) ?? [["none", ""]], topics.get(label) ?? []);
      const runs = differences.get(label) ?? [];
      const last = runs.at(-1);
      const joined = last && sameData(last.lines, lines) ? joinRanges([span, last.range]) : [];
      if (joined.length === 1) runs[runs.length - 1] = { range: joined[0], lines };
      else runs.push({ range: span, lines });
      differences.set(label, runs);
    }
  }
  return new Map([...differences].filter(([, runs]) => runs.length > 0));
}

// A long topic is easier to read as the few lines that differ.
function brief(lines: Lines, reference: Lines): Lines {
  const only = (mark: string, some: Lines, others: Lines): Lines =>
    some.filter((line) => !others.some((other) => sameData(line, other)))
      .map(([value, reason]) => [`${mark} ${value}`, reason]);
  const changed = [...only("-", reference, lines), ...only("+", lines, reference)];
  return changed.length < lines.length ? changed : lines;
}

function topicsOf(span: ExplanationSpan, reference: ExplanationSpan): Map<string, Lines> {
  if (!span.agent) return new Map([["defined in", [["nothing: it does not load", span.skipped.join("; ")]]]]);
  const { agent } = span;
  const { gitStatus, withPolicy } = agent;
  const topics: [string, Lines][] = [
    ["defined in", [[place(agent), ""]]],
    [
      "overrides",
      agent.shadows.map((
        other,
      ) => [
        place(other),
        `${other.scope === agent.scope ? "it comes later in the search" : `${agent.scope} ranks above ${other.scope}`}`,
      ]),
    ],
    ["not loaded", agent.skipped.map((text) => [text, ""])],
    ["can be started", [[agent.spawnable.value ? "yes" : "no", agent.spawnable.reason]]],
    [
      "deny rules",
      agent.denyRules.map(({ rule, layer, blocks, reason }) => [
        `${rule} in ${layer} settings ${blocks ? "blocks it" : "has no effect"}`,
        reason,
      ]),
    ],
    ["runs in", [[`the ${agent.placement.value}`, agent.placement.reason]]],
    ["model", byMode(agent, ({ model }) => [[model.value ?? "the session's", model.reason]])],
    ["tools", byMode(agent, ({ tools }) => toolLines(tools))],
    ["background tools", backgroundLines(agent, reference.agent)],
    ["permission mode", byMode(agent, ({ permissionMode: { value, reason } }) => [[value, reason]])],
    [
      "other fields",
      byMode(
        agent,
        ({ fields }) =>
          fields.map(({ field, applies, reason }) => [`${field} ${applies ? "applies" : "has no effect"}`, reason]),
      ),
    ],
    ["hooks", byMode(agent, hookLines)],
    ["git status", gitStatus ? [[gitStatus.value ? "included" : "not included", gitStatus.reason]] : []],
    ["as main agent", [mainLine(agent)]],
    ["as teammate", teammateLines(agent)],
    ["policy", withPolicy ? [[withPolicy.file, "it counts only once `muster apply` has put it into a project"]] : []],
    ["nesting depth", limitLines(agent.depth, withPolicy?.depth)],
    ["guard", withPolicy?.guardStopsNesting ? [GUARD_LINE] : []],
    ["concurrently", limitLines(agent.concurrency, withPolicy?.concurrency)],
    ["per session", limitLines(agent.sessionCap)],
  ];
  return new Map(topics.filter(([, lines]) => lines.length > 0));
}

const GUARD_LINE = [
  "the plugin's hook refuses an Agent call from any subagent",
  `with or without the policy, unless ${DEPTH_VARIABLE} is above 1`,
] as const;

function limitLines(own: Reasoned<number | null>, withPolicy?: Reasoned<number | null>): Lines {
  const line = (
    { value, reason }: typeof own,
    when = "",
  ): Lines[number] => [`${value ?? "no known limit"}${when}`, reason];
  if (!withPolicy) return [line(own)];
  if (withPolicy.value === own.value) return [line(withPolicy, ", with or without the plugin's policy")];
  return [line(own, " without the plugin's policy"), line(withPolicy, " with the policy applied")];
}

function backgroundLines({ background }: ExplainedAgent, reference: ExplainedAgent | null): Lines {
  const [own, usual] = [background.tools.builtinsOnly, reference?.background.tools.builtinsOnly];
  if (!own) return [];
  if (!usual || sameData(own, usual)) {
    return [[`of the built-in tools only ${own.join(", ")}`, "as documented for recent releases"]];
  }
  const only = (word: string, some: readonly string[], others: readonly string[]): Lines => {
    const tools = some.filter((tool) => !others.includes(tool));
    return tools.length > 0 ? [[`${word} ${tools.join(", ")}`, ""]] : [];
  };
  return [...only("without", usual, own), ...only("also", own, usual)];
}

function place({ scope, file }: Definition): string {
  return file === null ? scope === "flag" ? "--agents" : "Claude Code itself" : `${file} (${scope})`;
}

function teammateLines({ teammate }: ExplainedAgent): Lines {
  if (!teammate) return [];
  const { gains, ignoredFields } = teammate;
  return [
    [
      `the tools that it has in the background${gains.length > 0 ? `, and ${gains.join(", ")}` : ""}`,
      "as documented for in-process teammates; the task tools only where the session has them",
    ],
    ...ignoredFields.map((field) => [`${field} has no effect`, "as documented for teammates"] as const),
  ];
}

function mainLine({ main, scope }: ExplainedAgent): Lines[number] {
  if (!main && scope === "builtin") return ["not possible", "a fork is a copy of the main conversation"];
  if (!main) return ["not possible", "the release cannot make a plugin's agent the main one"];
  const lost = main.tools.removed.find(({ value }) => value === "Agent");
  if (lost) return ["starts no subagent", `it loses \`Agent\`: ${lost.reason}`];
  if (!main.spawns) return ["starts any agent that is not denied", "no `Agent(...)` list is in force"];
  if (main.spawns.length === 0) return ["starts no subagent", "its `tools` field lacks `Agent`"];
  return [`starts only ${main.spawns.join(", ")}`, "its `tools` field lists them, and only full ids count"];
}

/** Says each line once, naming the ways of running when it does not hold for all. */
function byMode(agent: ExplainedAgent, linesOf: (mode: ModeExplanation) => Lines): Lines {
  const modes = RUN_MODES.filter((mode) => agent[mode]);
  const all = modes.flatMap((mode) => linesOf(agent[mode]!).map((line) => ({ mode, line })));
  return [...groupBy(all, ({ line }) => JSON.stringify(line)).values()].map((group) => {
    const own = [...new Set(group.map(({ mode }) => mode))];
    const [value, reason] = group[0].line;
    const when = own.length === 2 && !own.includes("main")
      ? "subagent"
      : own.join(" and ").replace("main", "main agent");
    return [own.length === modes.length ? value : `${when}: ${value}`, reason];
  });
}

function toolLines({ value, reason, removed, starts }: EffectiveTools): Lines {
  return [
    [
      !starts ? "none, and the agent is not started" : value ? value.join(", ") || "none" : "every tool of the session",
      reason,
    ],
    ...[...groupBy(removed, ({ reason }) => reason)].map(([why, tools]) =>
      [`but not ${tools.map(({ value }) => value).join(", ")}`, why] as const
    ),
  ];
}

function hookLines({ hooks }: ModeExplanation): Lines {
  if (hooks.length === 0) return [["none that concern this agent or its tools", ""]];
  return hooks.map(({ event, matcher, file, handlers, reason }) => [
    `${event}${matcher ? ` ${code(matcher)}` : ""} runs ${clip(handlers.map(readableCommand).join("; "), 120)}`,
    `${reason}; from ${file ?? "a flag"}`,
  ]);
}

function layOut(
  paint: (text: string) => string,
  label: string,
  indent: number,
  lines: Lines,
  palette: Palette,
  width: number,
): string[] {
  const room = Math.max(width - indent - 1, 30);
  return lines.flatMap((line) => {
    const [value, reason] = line.map(printable);
    if (!reason) return wrap(value, room);
    if (value.length + reason.length + 4 <= room) return [`${value}  ${palette.dim(`(${reason})`)}`];
    return [...wrap(value, room), ...wrap(`(${reason})`, room - 2).map((part) => `  ${palette.dim(part)}`)];
  }).map((text, index) => `${index === 0 ? paint(label.padEnd(indent)) : " ".repeat(indent)} ${text}`);
}

function wrap(text: string, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    if (lines.length > 0 && lines.at(-1)!.length + word.length < room) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
