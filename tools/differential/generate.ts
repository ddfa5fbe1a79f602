import { Random } from "../random.ts";
import {
  BODIES,
  COMMENTS,
  DENIED_TOOLS,
  EXAMPLE_LINES,
  ODD_NAMES,
  ODD_PHRASES,
  OTHER_FIELDS,
  PLAIN_NAMES,
  PLAIN_PHRASES,
  SCALARS,
  TOOLS,
} from "./phrases.ts";

/** One author's habits. */
export interface Hand {
  readonly random: Random;
  readonly indent: string;
}

/** A value as written: what follows the key on its line, then further lines. */
export type Written = readonly string[];

/** Files as people write them, by default those of agents. A smaller count gives the first files of a larger one. */
export function generate(seed: number, count: number, write: (hand: Hand) => string = agentFile): string[] {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const indent = random.weighted([[14, "  "], [3, "    "], [1, " "], [2, "\t"]]);
    return write({ random, indent });
  });
}

function agentFile(hand: Hand): string {
  const { random } = hand;
  const some = (probability: number, make: () => Written): Written[] => random.chance(probability) ? [make()] : [];
  const other = (): Written => random.pick(OTHER_FIELDS).map((line) => indented(line, hand));
  const fields = [
    ...some(0.96, () => field("name", name(hand), hand)),
    ...some(0.96, () => field("description", description(hand), hand)),
    ...some(0.7, () => field("tools", toolList(TOOLS, hand), hand)),
    ...some(0.06, () => field("disallowedTools", toolList(DENIED_TOOLS, hand), hand)),
    ...some(0.5, other),
    ...some(0.2, other),
    ...some(0.02, () => field("description", description(hand), hand)),
  ];
  return laidOut(fields, hand);
}

/** A whole file with these fields. */
export function laidOut(fields: readonly Written[], hand: Hand): string {
  const { random } = hand;
  const lines = (random.chance(0.2) ? random.shuffled(fields) : fields).flat();
  const insert = (line: string): unknown => lines.splice(random.between(0, lines.length), 0, line);
  if (random.chance(0.1)) insert(random.pick(["", "", "", hand.indent]) + random.pick(COMMENTS));
  if (random.chance(0.1)) insert(random.pick(["", "", hand.indent]));
  if (random.chance(0.02)) insert(random.pick(PLAIN_PHRASES));
  const margin = random.chance(0.02) ? hand.indent : "";
  const open = random.weighted([[90, "---"], [3, "--- "], [1, "---\t"], [1, "\n---"], [1, "----"], [
    1,
    "# Title\n---",
  ]]);
  const close = random.weighted([[90, "---"], [3, "--- "], [1, "----"], [1, "..."], [1, ""], [1, `${hand.indent}---`]]);
  return saved([open, ...lines.map((line) => margin + line), close, random.pick(BODIES)].join("\n"), random);
}

/** The text as an editor leaves it on disk. */
function saved(text: string, random: Random): string {
  const lineEnd = random.weighted<() => string>([
    [84, () => "\n"],
    [14, () => "\r\n"],
    [2, () => random.pick(["\n", "\r\n"])],
  ]);
  return (random.chance(0.04) ? "\uFEFF" : "") + (random.chance(0.1) ? text.trimEnd() : text).replace(/\n/g, lineEnd);
}

/** A line whose leading spaces each stand for one step of indentation. */
export function indented(line: string, { indent }: Hand): string {
  return line.replace(/^ +/, (steps) => indent.repeat(steps.length));
}

/** A key with its value. */
export function field(key: string, [first, ...rest]: Written, { random }: Hand): Written {
  const spelled = random.chance(0.01) ? `"${key}"` : key;
  const colon = random.weighted([[92, ": "], [3, ":  "], [2, ":\t"], [1, " : "], [1, ":"], [0.3, ":\u00a0"], [
    0.3,
    "：",
  ]]);
  const tail = random.weighted([[90, ""], [4, " "], [1, "\t"], [4, ` ${random.pick(COMMENTS)}`]]);
  return [(first === "" ? (spelled + colon).trimEnd() : spelled + colon + first) + tail, ...rest];
}

/** A value for `name`. */
export function name(hand: Hand): Written {
  const { random, indent } = hand;
  const text = random.pick(random.chance(0.25) ? ODD_NAMES : PLAIN_NAMES);
  return random.weighted([[96, [quoted(text, random, 0.15)]], [1, [""]], [1, ["", indent + text]], [1, [
    ">-",
    indent + text,
  ]]]);
}

/** A text that is put in quotes with some probability, and not always correctly. */
export function quoted(text: string, random: Random, probability: number): string {
  if (!random.chance(probability)) return text;
  return random.weighted([
    [4, `"${text.replace(/["\\]/g, "\\$&")}"`],
    [3, `"${text}"`],
    [2, `'${text.replaceAll("'", "''")}'`],
    [1, `'${text}'`],
    [0.2, `"${text}`],
  ]);
}

function sentence(random: Random): string {
  const phrase = (): string => random.pick(random.chance(0.4) ? ODD_PHRASES : PLAIN_PHRASES);
  return Array.from({ length: random.between(1, 3) }, phrase).join(" ");
}

function paragraph(random: Random): string[] {
  const lines = Array.from({ length: random.between(1, 3) }, () => sentence(random));
  if (random.chance(0.2)) lines.push("", sentence(random));
  if (random.chance(0.15)) lines.push(...[1, 2].map(() => `${random.pick(["- ", "  - ", "1. "])}${sentence(random)}`));
  if (random.chance(0.25)) lines.push(...random.pick([[], [""]]), ...EXAMPLE_LINES);
  return lines;
}

/** A value for `description`. */
export function description(hand: Hand): Written {
  const { random, indent } = hand;
  const below = (lines: readonly string[], margin = indent): string[] => lines.map((line) => line && margin + line);
  const runOn = (text: string): Written => {
    const [first, ...rest] = text.split("\n");
    return [first, ...below(rest, random.chance(0.7) ? indent : "")];
  };
  return random.weighted<() => Written>([
    [50, () => [quoted(sentence(random), random, 0.35)]],
    [8, () => [quoted([sentence(random), ...EXAMPLE_LINES].join(random.pick(["\\n", " "])), random, 0.3)]],
    [20, () => [random.pick(["|", "|", ">", ">", "|-", ">-", "|+", "|2"]), ...below(paragraph(random))]],
    [1, () => [random.pick(["|", ">"]), ...paragraph(random)]],
    [12, () => runOn(quoted(paragraph(random).join("\n"), random, 0.4))],
    [4, () => ["", ...below(quoted(paragraph(random).join("\n"), random, 0.2).split("\n"))]],
    [5, () => [quoted(random.pick(SCALARS), random, 0.15)]],
  ])();
}

/** A list of some of these names. */
export function toolList(names: readonly string[], { random, indent }: Hand): Written {
  const tools = Array.from({ length: random.between(1, 4) }, () => random.pick(names));
  const quoting = random.pick([0, 0, 0, 1]);
  const items = tools.map((tool) => quoted(tool, random, quoting));
  const comma = random.weighted([[12, ", "], [3, ","], [2, " "], [0.5, " , "], [0.3, "、"], [0.3, "; "], [0.3, ",\t"]]);
  const last = random.chance(0.05) ? "," : "";
  const remark = (): string => random.chance(0.08) ? ` ${random.pick(COMMENTS)}` : "";
  const margin = random.chance(0.8) ? indent : "";
  return random.weighted<() => Written>([
    [40, () => [quoted(tools.join(comma) + last, random, 0.12)]],
    [2, () => [items.join(", ")]],
    [20, () => [`[${items.join(random.pick([", ", ", ", ","]))}${last}]`]],
    [20, () => ["", ...items.map((item) => `${margin}- ${item}${remark()}`)]],
    [1, () => ["", ...items.map((item) => `${margin}${random.pick(["-", "* "])}${item}`)]],
    [4, () => ["[", ...items.map((item) => `${margin}${item},${remark()}`), `${random.pick(["", indent])}]`]],
    [2, () => ["", `${indent}[${items.join(", ")}]`]],
    [2, () => [`${tools[0]},`, ...tools.slice(1).map((tool) => `${indent}${tool},`)]],
    [2, () => [random.pick(["|", ">", ">-"]), ...tools.map((tool) => indent + tool + last)]],
    [2, () => ["", ...tools.map((tool) => `${indent}${tool}: true`)]],
    [3, () => [random.pick(["", "[]", '""', "null", "none", "true", "false", "{}"])]],
  ])();
}
