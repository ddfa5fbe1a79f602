import { type Palette, PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, code, listed, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { RUN_MODES } from "../model/session/effective/context.ts";
import type { EffectiveTools } from "../model/session/effective/tools.ts";
import type { Definition, ExplainedAgent, Explanation, ExplanationSpan, ModeExplanation } from "../queries/explain.ts";
import { formatRanges, joinRanges, type ReleaseRange } from "../tables/releases/spans.ts";

/** One topic: pairs of a value and its reason, which may be empty. */
type Lines = readonly (readonly [value: string, reason: string])[];

const LABEL_WIDTH = 15;

/** The newest span in full, then each topic that differs on earlier releases. */
export function renderExplanation(
  { asked, id, spans }: Explanation,
  { palette = PLAIN, width = 120 }: PrettyOptions = {},
): string {
  const reference = spans.findLast(({ agent }) => agent) ?? spans[spans.length - 1];
  const topics = topicsOf(reference);
  const out = [palette.bold(printable(`${id} on ${formatRanges([reference])}`))];
  if (asked !== id) {
    out.push(palette.yellow(printable(`Spawning it needs this full id; ${code(asked)} is not enough.`)));
  }
  out.push("", ...[...topics].flatMap(([label, lines]) => layOut(label, lines, palette, width)));

  const changes = spans.toReversed().flatMap((span) => {
    const own = topicsOf(span);
    return [...new Set([...own.keys(), ...span.agent ? topics.keys() : []])]
      .filter((label) => JSON.stringify(own.get(label)) !== JSON.stringify(topics.get(label)))
      .map((label) => ({ span, label, lines: own.get(label) ?? [["none", ""] as const] }));
  });
  const distinct = [...groupBy(changes, ({ label, lines }) => JSON.stringify([label, lines])).values()];
  const rangesOf = (group: readonly { span: ReleaseRange }[]): string =>
    formatRanges(joinRanges(group.map(({ span }) => span)));
  for (const [ranges, groups] of groupBy(distinct, rangesOf)) {
    out.push("", palette.bold(`On ${ranges}`));
    for (const [{ label, lines }] of groups) {
      const known = new Set(topics.get(label)?.map(String));
      const added = lines.filter((line) => !known.has(String(line)));
      const gone = (topics.get(label) ?? []).filter((line) => !lines.some((own) => String(own) === String(line)));
      // A long topic is easier to read as the few lines that differ.
      const brief = added.length + gone.length < lines.length;
      const marked = (mark: string, some: Lines): Lines => some.map(([value, reason]) => [`${mark} ${value}`, reason]);
      out.push(...layOut(label, brief ? [...marked("-", gone), ...marked("+", added)] : lines, palette, width));
    }
  }
  return out.join("\n");
}

function topicsOf(span: ExplanationSpan): Map<string, Lines> {
  if (!span.agent) return new Map([["defined in", [["nothing: it does not load", span.skipped.join("; ")]]]]);
  const { agent } = span;
  const limit = (value: number | null): string => value === null ? "no known limit" : String(value);
  const topics: [string, Lines][] = [
    ["defined in", [[place(agent), ""]]],
    [
      "shadows",
      agent.shadows.map((
        other,
      ) => [
        place(other),
        `${other.scope === agent.scope ? "it comes later in the search" : `${agent.scope} ranks above ${other.scope}`}`,
      ]),
    ],
    ["passed over", agent.skipped.map((text) => [text, ""])],
    ["can be spawned", [[agent.spawnable.value ? "yes" : "no", agent.spawnable.reason]]],
    [
      "deny rules",
      agent.denyRules.map(({ rule, layer, blocks, reason }) => [
        `${rule} in ${layer} settings ${blocks ? "blocks it" : "does nothing"}`,
        reason,
      ]),
    ],
    ["runs in", [[`the ${agent.placement.value}`, agent.placement.reason]]],
    ["model", byMode(agent, ({ model }) => [[model.value ?? "the session's", model.reason]])],
    ["tools", byMode(agent, ({ tools }) => toolLines(tools))],
    ["permissions", byMode(agent, ({ permissionMode: { value, reason } }) => [[value, reason]])],
    [
      "other fields",
      byMode(
        agent,
        ({ fields }) =>
          fields.map(({ field, applies, reason }) => [`${field} ${applies ? "applies" : "does nothing"}`, reason]),
      ),
    ],
    ["hooks", byMode(agent, hookLines)],
    ["as main agent", [mainLine(agent)]],
    ["depth", [[limit(agent.depth.value), agent.depth.reason]]],
    ["at once", [[limit(agent.concurrency.value), agent.concurrency.reason]]],
    ["per session", [[limit(agent.sessionCap.value), agent.sessionCap.reason]]],
  ];
  return new Map(topics.filter(([, lines]) => lines.length > 0));
}

function place({ scope, file }: Definition): string {
  return file === null ? scope === "flag" ? "--agents" : "Claude Code itself" : `${file} (${scope})`;
}

function mainLine({ main }: ExplainedAgent): Lines[number] {
  if (!main) return ["not possible", "the release cannot make a plugin's agent the main one"];
  const lost = main.tools.removed.find(({ value }) => value === "Agent");
  if (lost) return ["spawns nothing", `it loses \`Agent\`: ${lost.reason}`];
  if (!main.spawns) return ["spawns any agent that is not denied", "no `Agent(...)` list is in force"];
  if (main.spawns.length === 0) return ["spawns nothing", "its `tools` field lacks `Agent`"];
  return [`spawns only ${main.spawns.join(", ")}`, "its `tools` field lists them, and only full ids count"];
}

/** Says each line once, naming the ways of running when it does not hold for all. */
function byMode(agent: ExplainedAgent, linesOf: (mode: ModeExplanation) => Lines): Lines {
  const modes = RUN_MODES.filter((mode) => agent[mode]);
  const all = modes.flatMap((mode) => linesOf(agent[mode]!).map((line) => ({ mode, line })));
  return [...groupBy(all, ({ line }) => JSON.stringify(line)).values()].map((group) => {
    const own = [...new Set(group.map(({ mode }) => mode))];
    const [value, reason] = group[0].line;
    const when = own.length === 2 && !own.includes("main") ? "subagent" : listed(own);
    return [own.length === modes.length ? value : `${when}: ${value}`, reason];
  });
}

function toolLines({ value, reason, builtinsOnly, removed, starts }: EffectiveTools): Lines {
  const everyTool = `every tool of the session${removed.length > 0 || builtinsOnly ? ", except as below" : ""}`;
  return [
    [!starts ? "none, and the spawn is refused" : value ? value.join(", ") || "none" : everyTool, reason],
    ...[...groupBy(removed, ({ reason }) => reason)].map(([why, tools]) =>
      [`not ${tools.map(({ value }) => value).join(", ")}`, why] as const
    ),
    ...builtinsOnly
      ? [[`of the built-in tools only ${builtinsOnly.join(", ")}`, "as documented for recent releases"] as const]
      : [],
  ];
}

function hookLines({ hooks }: ModeExplanation): Lines {
  if (hooks.length === 0) return [["none that concern this agent or its tools", ""]];
  return hooks.map(({ event, matcher, file, handlers, reason }) => [
    `${event}${matcher ? ` ${code(matcher)}` : ""} runs ${clip(handlers.join("; "), 100)}`,
    `${reason}; from ${file ?? "a flag"}`,
  ]);
}

function layOut(label: string, lines: Lines, palette: Palette, width: number): string[] {
  const room = Math.max(width - LABEL_WIDTH - 1, 30);
  return lines.flatMap((line) => {
    const [value, reason] = line.map(printable);
    if (!reason) return wrap(value, room);
    if (value.length + reason.length + 4 <= room) return [`${value}  ${palette.dim(`(${reason})`)}`];
    return [...wrap(value, room), ...wrap(`(${reason})`, room - 2).map((part) => `  ${palette.dim(part)}`)];
  }).map((text, index) => `${index === 0 ? palette.cyan(label.padEnd(LABEL_WIDTH)) : " ".repeat(LABEL_WIDTH)} ${text}`);
}

function wrap(text: string, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    if (lines.length > 0 && lines.at(-1)!.length + word.length < room) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
