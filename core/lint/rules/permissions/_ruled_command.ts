import { EVERYDAY_PROGRAMS, type EverydayCommand } from "../../../tables/everyday_commands.ts";

/** A flag that a rule names. */
export interface Flag {
  /** Every way to write it. */
  readonly spellings: readonly string[];
  /** What follows it, if it takes a value. `*` is any. */
  readonly value?: string;
}

/** The command that a Bash pattern is about. */
export interface RuledCommand {
  readonly program: string;
  /** Empty for a program that has none. */
  readonly subcommand: string;
  /** An option that the program takes before its subcommand. */
  readonly option?: string;
  readonly known: EverydayCommand;
  /** In the order of the table. */
  readonly flags: readonly Flag[];
  /** The words of the flags as the pattern has them. */
  readonly written: string;
  /** The arguments that the pattern fixes. They may contain `*`. */
  readonly operands: readonly string[];
  /** The pattern lets more follow. */
  readonly isOpen: boolean;
}

/** Reads a Bash pattern as a program, subcommand, flags and arguments, if it is that plain. */
export function ruledCommand(specifier: string): RuledCommand | undefined {
  if (specifier.length > 200 || /[^\w\s*./:=~+@,-]/.test(specifier)) return undefined;
  const text = specifier.trim().replace(/:\*$/, " *").replace(/(?<=\S)\*-/g, "* -").replace(/ \*-/g, " * -");
  const words = text.split(/\s+/).filter((word) => word !== "-*");
  const bare = (word: string): string => word.replace(/\*$/, "");
  const program = [words.slice(0, 2).map(bare).join(" ")].find((name) => EVERYDAY_PROGRAMS.has(name)) ?? bare(words[0]);
  if (!/^[\w./][\w./ -]*$/.test(program)) return undefined;
  const { option, commands = {} } = EVERYDAY_PROGRAMS.get(program) ?? {};

  const afterProgram = words.slice(program.split(" ").length);
  const hasGap = afterProgram[0] === "*" && !("" in commands);
  const rest = afterProgram.slice(hasGap ? 1 : 0);
  const names = rest.slice(0, [...rest, ""].findIndex((word) => !/^[a-z](?:[\w:-]*\w)?\*?$/.test(word))).map(bare);
  const listed = Object.keys(commands).find((name) => name === "" || `${names.join(" ")} `.startsWith(`${name} `));
  if (listed === undefined && (hasGap || names.length === 0)) return undefined;
  const subcommand = listed ?? names.join(" ");
  const known = listed === undefined ? {} : commands[listed];
  const parts = argumentsOf(rest.slice(subcommand ? subcommand.split(" ").length : 0), known);
  // Nothing is known about where another program takes its short flags.
  if (!parts || (!EVERYDAY_PROGRAMS.has(program) && !parts.written.startsWith("--"))) return undefined;
  // After a flag that the table lacks, a word may be its value or an operand, so no sample operands can be added.
  const isUnclear = !text.endsWith("*") &&
    parts.flags.some(({ spellings, value }) => spellings.length === 1 && value !== undefined);
  const isAlias = Object.values(commands).some(({ aliases }) => aliases?.includes(subcommand));
  return isAlias || isUnclear
    ? undefined
    : { program, subcommand, option, known, ...parts, isOpen: text.endsWith("*") };
}

function argumentsOf(
  words: readonly string[],
  known: EverydayCommand,
): Pick<RuledCommand, "flags" | "written" | "operands"> | undefined {
  const table = (known.flags ?? []).map((entry) => ({
    spellings: entry.replace(/=$/, "").split(" "),
    takesValue: entry.endsWith("="),
  }));
  const placeOf = (name: string): number => table.findIndex(({ spellings }) => spellings.includes(name));
  const flags: (Flag & { place: number })[] = [];
  const written: string[] = [];
  const operands: string[] = [];
  for (let index = 0; index < words.length; index++) {
    if (!words[index].startsWith("-")) {
      operands.push(words[index]);
      continue;
    }
    const name = words[index].replace(/\*$/, "");
    if (!/^--?\w(?:[^*]*[^*=-])?$/.test(name)) return undefined;
    const letters = [...name.slice(1)].map((letter) => `-${letter}`);
    const places = placeOf(name) < 0 && letters.every((letter) => table[placeOf(letter)]?.takesValue === false)
      ? letters.map(placeOf)
      : [placeOf(name)];
    const next = words[index + 1] ?? "*";
    const takesValue = table[places[0]]?.takesValue ?? !/^[-*]/.test(next);
    const value = takesValue ? (next.startsWith("-") ? "*" : (index++, next.replace(/(?<=.)\*$/, ""))) : undefined;
    flags.push(...places.map((place) => ({ place, spellings: table[place]?.spellings ?? [name], value })));
    written.push(name, ...value === undefined ? [] : [value]);
  }
  while (operands.at(-1) === "*") operands.pop();
  return { flags: flags.sort((a, b) => a.place - b.place), written: written.join(" "), operands };
}
