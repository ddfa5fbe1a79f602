import { description, field, type Hand, indented, laidOut, name, quoted, toolList, type Written } from "./generate.ts";
import { OTHER_FIELDS, TOOLS } from "./phrases.ts";

const FLAGS = [
  "true",
  "true",
  "true",
  "false",
  "false",
  "false",
  "True",
  "FALSE",
  "yes",
  "no",
  "on",
  "1",
  "0",
  "",
  "auto",
];

const HINTS = [
  "[file]",
  "[file] [focus]",
  "<issue>",
  "<env> [--dry-run]",
  "[topic: a | b]",
  "add [id] | list",
  "PR number",
];

const PATHS = ["src/**", "**/*.ts", "*.md, docs/**", "**", "src/**/*.{ts,tsx}", ""];

/** Other fields, as lines. Those that start with a space are indented one step for each. */
// deno-fmt-ignore
const SKILL_FIELDS: readonly (readonly string[])[] = [
  ["context: fork"], ["context: fork", "agent: Explore"], ["effort: high"], ["effort: extreme"], ["license: MIT"], ["shell: bash"],
  ["license: Complete terms in LICENSE.txt"], ["compatibility: Needs git and jq"], ["arguments: [issue, branch]"], ["arguments: issue"],
  ["user_invocable: false"], ["disableModelInvocation: true"], ["triggers:", " - review", " - audit"], ["background: false"],
];

/** The file of a skill or command, as people write it. */
export function skillFile(hand: Hand): string {
  const { random } = hand;
  if (random.chance(0.03)) {
    return random.pick(["# Deploy\n\nShip it.\n", "\nReview $ARGUMENTS.\n", "#Tight\r\n", "", "\uFEFF# Saved\n"]);
  }
  const some = (probability: number, key: string, make: () => Written): Written[] =>
    random.chance(probability) ? [field(key, make(), hand)] : [];
  const oneOf =
    (values: readonly string[], quoting: number) => (): Written => [quoted(random.pick(values), random, quoting)];
  const other = (fields: typeof SKILL_FIELDS): Written[] =>
    random.chance(0.35) ? [random.pick(fields).map((line) => indented(line, hand))] : [];
  return laidOut([
    ...some(0.7, "name", () => name(hand)),
    ...some(0.92, "description", () => description(hand)),
    ...some(0.08, "when_to_use", () => description(hand)),
    ...some(0.3, "argument-hint", oneOf(HINTS, 0.4)),
    ...some(0.4, "allowed-tools", () => toolList(TOOLS, hand)),
    ...some(0.2, "disable-model-invocation", oneOf(FLAGS, 0.1)),
    ...some(0.2, "user-invocable", oneOf(FLAGS, 0.1)),
    ...some(
      0.06,
      "paths",
      () => random.chance(0.5) ? oneOf(PATHS, 0.6)() : ["", `${hand.indent}- ${oneOf(PATHS, 0.7)()}`],
    ),
    ...other(SKILL_FIELDS),
    ...other(OTHER_FIELDS),
  ], hand);
}
