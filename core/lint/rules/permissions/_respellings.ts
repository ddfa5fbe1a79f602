import { type Flag, type RuledCommand, ruledCommand } from "./_ruled_command.ts";

/** Another ordinary way to write the command that a rule names. */
export interface Respelling {
  readonly command: string;
  /** Patterns that match it and others like it. */
  readonly patterns: readonly string[];
}

/**
 * The ways in which a model may write a pattern's command in honest work, the likeliest first. The patterns that come
 * with them have no respellings beyond these, so adding them leaves nothing more to add.
 */
export function respellingsOf(specifier: string): Respelling[] {
  const ruled = ruledCommand(specifier);
  if (!ruled) return [];
  const { program, subcommand, option, known: { aliases = [] } } = ruled;
  const own = joined(program, subcommand);
  const forms = formsOf(ruled, specifier);
  const startingWith = (command: string, pattern: string, some: readonly Form[]): Respelling[] =>
    some.map((form) => ({ command: joined(command, form.text), patterns: form.patterns(pattern) }));
  return [
    ...startingWith(own, own, forms),
    ...aliases.flatMap((alias) => {
      const start = joined(program, alias);
      const pattern = ruled.flags.length + ruled.operands.length > 0 ? joined(start, forms[0].fixed) : start;
      return { command: joined(start, forms[0].text), patterns: closed(pattern, true) };
    }),
    ...option ? startingWith(joined(program, option, subcommand), joined(program, "-*", subcommand), forms) : [],
  ];
}

/** What follows the subcommand. */
interface Form {
  readonly text: string;
  /** The words of it that the rule is about. */
  readonly fixed: string;
  patterns(start: string): string[];
}

function formsOf(ruled: RuledCommand, specifier: string): Form[] {
  const { known, flags, operands, isOpen } = ruled;
  const samples = known.operands?.split(" ") ?? (flags.length > 0 && !known.common ? ["NAME"] : []);
  const common = known.common?.find((name) => !flags.some(({ spellings }) => spellings.includes(name)));
  const spellings = flags.length > 0 ? spellingsOf(ruled, operands.length > 0 ? undefined : common) : [""];
  const filled = (text: string): string => text.replaceAll("*", "VALUE");

  if (operands.length > 0) {
    const more = isOpen && flags.length === 0 && !operands.at(-1)!.endsWith("*") ? samples.slice(operands.length) : [];
    const given = [...operands, ...more].map((word) =>
      word === "*" ? samples[0] ?? "NAME" : word.replace(/(?<=\w)\*$/, "").replaceAll("*", samples.at(-1) ?? "NAME")
    ).join(" ");
    const fixed = operands.join(" ");
    const form = (text: string, fixed: string): Form => ({
      text: filled(text),
      fixed,
      patterns: (start) => closed(joined(start, fixed), isOpen),
    });
    return spellings.flatMap((spelling) => [
      form(joined(spelling, given), joined(spelling, fixed)),
      ...spelling && !known.flagsFirst ? [form(joined(given, spelling), joined(fixed, spelling))] : [],
      ...!spelling && common && operands[0] !== "*" ? [form(joined(common, given), joined("-*", fixed))] : [],
    ]);
  }

  const given = samples.join(" ");
  if (flags.length === 0) {
    return [{ text: given, fixed: "", patterns: (start) => [start.includes("*") ? `${start}*` : `${start}:*`] }];
  }
  return spellings.flatMap((spelling) => {
    const fixed = spelling.replace(/ \*$/, "");
    // `--force*` would also take in `--force-with-lease`, which the rule may have left out on purpose.
    const isStartOfAnother = known.flags?.some((entry) => entry.startsWith(`${fixed}-`)) &&
      !specifier.includes(`${fixed}*`);
    const moved = !known.flagsFirst && given ? joined(given, spelling) : common && joined(common, spelling, given);
    const patterns = (start: string): string[] =>
      !moved && !start.includes("*") && specifier.endsWith(":*")
        ? [`${start} ${fixed}:*`]
        : (isStartOfAnother ? ["", " *"] : ["*"]).map((end) => `${start}${moved ? "*" : ""} ${fixed}${end}`);
    return [joined(spelling, given), ...moved ? [moved] : []].map((text) => ({ text: filled(text), fixed, patterns }));
  });
}

/** The flags as written, then by their other names, apart and combined. */
function spellingsOf({ flags, written }: RuledCommand, common: string | undefined): string[] {
  const isShort = (name: string): boolean => name.length === 2;
  const spelt = (pick: (flag: Flag) => string): string[] => flags.map((flag) => joined(pick(flag), flag.value));
  const combined = (names: readonly string[]): string[] =>
    names.every(isShort) ? [`-${names.map((name) => name[1]).join("")}`] : [];
  const short = spelt(({ spellings }) => spellings[0]);
  const others = flags.length === 1
    ? [...flags[0].spellings.map((name) => joined(name, flags[0].value)), ...common ? combined([common, ...short]) : []]
    : [
      ...[short, short.toReversed(), spelt(({ spellings }) => spellings.findLast(isShort) ?? spellings[0])]
        .flatMap(combined),
      ...[short, short.toReversed(), spelt(({ spellings }) => spellings.at(-1)!)].map((names) => names.join(" ")),
    ];
  return [...new Set([written, ...others])];
}

/** The patterns for some words, alone or also with more after them. */
function closed(words: string, isOpen: boolean): string[] {
  if (!isOpen || words.endsWith("*")) return [words];
  return words.includes("*") ? [words, `${words} *`] : [`${words}:*`];
}

function joined(...words: (string | undefined)[]): string {
  return words.filter(Boolean).join(" ");
}
