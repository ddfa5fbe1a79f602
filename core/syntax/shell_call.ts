import { parse, type Word } from "unbash";

/** A piece of shell syntax that a permission check may be unable to see through. */
export type ShellForm =
  | "subshell"
  | "group"
  | "case"
  | "function"
  | "conditional"
  | "loop"
  | "redirected block"
  | "negation"
  | "background"
  | "comment"
  | "process substitution"
  | "arithmetic"
  | "arithmetic command"
  | "brace expansion"
  | "parameter expansion"
  | "escape codes"
  | "escaped space"
  | "here-document"
  | "expanding here-document"
  | "continued here-document"
  | "here-string"
  | "unusual";

/** A variable or a command substitution in a word. */
export interface Expansion {
  /** Absent for a command substitution. */
  readonly variable?: string;
  /** `amid text`: in double quotes, in a word that has other text too. */
  readonly place: "bare" | "quoted" | "amid text";
  /** The commands of a substitution. */
  readonly commands?: readonly SimpleCommand[];
}

/** One word of a command. */
export interface ShellWord {
  /** As written. */
  readonly text: string;
  /** Without quotes and backslashes. Expansions stay as they are written. */
  readonly value: string;
  readonly expansions: readonly Expansion[];
  readonly isGlob: boolean;
  /** It is `"$(cat <<'EOF' …)"`, the way in which models write a long message. That counts as no expansion. */
  readonly isMessage: boolean;
}

/** A redirection to or from a file. */
export interface FileRedirection {
  readonly access: "read" | "write";
  readonly target: ShellWord;
}

/** A program with its arguments. It has no words when it only sets variables or redirects a block. */
export interface SimpleCommand {
  /** As written, without its redirections. */
  readonly text: string;
  readonly assignments: readonly { readonly name: string; readonly text: string; readonly value?: ShellWord }[];
  readonly words: readonly ShellWord[];
  readonly redirections: readonly FileRedirection[];
  /** It is not at the top of the call, but in a block or a substitution. */
  readonly isEnclosed: boolean;
  /** Which stretch of the call it lies in, when the call is cut at each `|`. */
  readonly stage: number;
}

/** The command of a Bash call. */
export interface ShellCall {
  readonly text: string;
  /** All of them, however deeply nested. */
  readonly commands: readonly SimpleCommand[];
  readonly forms: ReadonlySet<ShellForm>;
  /** The last value that it assigns or exports under each name. */
  readonly variables: ReadonlyMap<string, ShellWord>;
  /** The variables that its `for` loops set. */
  readonly loopVariables: readonly string[];
  /** Every word, those outside commands included. */
  readonly words: readonly ShellWord[];
}

type Script = ReturnType<typeof parse>;
type Node = Script["commands"][number]["command"];
type Command = Extract<Node, { type: "Command" }>;
type Part = NonNullable<Word["parts"]>[number];
type Test = Extract<Node, { type: "TestCommand" }>["expression"];

const MESSAGE = /^"\$\(cat <<-? ?(['"])(\w+)\1\n(?:[^]*\n)?\s*\2\n\s*\)"$/;
const PART_FORMS = new Map<Part["type"], ShellForm>([
  ["ProcessSubstitution", "process substitution"],
  ["ArithmeticExpansion", "arithmetic"],
  ["BraceExpansion", "brace expansion"],
  ["ParameterExpansion", "parameter expansion"],
  ["AnsiCQuoted", "escape codes"],
  ["LocaleString", "unusual"],
  ["ExtendedGlob", "unusual"],
]);

/** Reads the command of a Bash call. One that is not valid shell has the form `unusual`. */
export function parseShellCall(text: string): ShellCall {
  const reader = new Reader(text);
  reader.script(parse(text), false);
  const { commands, forms, variables, loopVariables, words } = reader;
  if (/(?:^|\s)#/.test(text.replace(/'[^']*'|"(?:[^"\\]|\\.)*"|<<[^]*/gs, ""))) forms.add("comment");
  return { text, commands, forms, variables, loopVariables, words };
}

/** A word that is its own value. */
export function plainWord(text: string): ShellWord {
  return { text, value: text, expansions: [], isGlob: false, isMessage: false };
}

class Reader {
  readonly commands: SimpleCommand[] = [];
  readonly forms = new Set<ShellForm>();
  readonly variables = new Map<string, ShellWord>();
  readonly loopVariables: string[] = [];
  readonly words: ShellWord[] = [];
  #stage = 0;

  constructor(private source: string) {}

  script(script: Script | undefined, isEnclosed: boolean): void {
    if (!script || script.errors?.length) this.forms.add("unusual");
    const outer = this.source;
    this.source = script?.source ?? outer;
    this.#list(script, isEnclosed);
    this.source = outer;
  }

  #list(list: Pick<Script, "commands"> | undefined, isEnclosed = true): void {
    for (const { command, background } of list?.commands ?? []) {
      if (background) this.forms.add("background");
      this.#node(command, isEnclosed);
    }
  }

  #block(form: ShellForm, ...lists: (Pick<Script, "commands"> | undefined)[]): void {
    this.forms.add(form);
    for (const list of lists) this.#list(list);
  }

  #node(node: Node, isEnclosed: boolean, isTimed = false): void {
    switch (node.type) {
      case "Command":
        return this.#command(node, isEnclosed, isTimed);
      case "AndOr":
        return node.commands.forEach((part) => this.#node(part, isEnclosed));
      case "Pipeline": {
        const has = (type: string): boolean => node.prefixes.some((prefix) => prefix.type === type);
        if (has("Negation")) this.forms.add("negation");
        return node.commands.forEach((part, index) => {
          if (index > 0) this.#stage++;
          this.#node(part, isEnclosed || (index === 0 && has("Negation")), index === 0 && has("Time"));
        });
      }
      case "Redirected":
        this.forms.add("redirected block");
        this.#node(node.command, isEnclosed);
        return this.#add("", [], this.#redirections(node.redirects), isEnclosed);
      case "If":
        return this.#block("conditional", ...[node, ...node.elif].flatMap((it) => [it.clause, it.then]), node.else);
      case "For":
        this.loopVariables.push(node.name.value);
        // A loop may go over the output of a command.
        for (const word of node.wordlist ?? []) this.#word(word, true);
        return this.#block("loop", node.body);
      case "While":
        return this.#block("loop", node.clause, node.body);
      case "Subshell":
        return this.#block("subshell", node.body);
      case "BraceGroup":
        return this.#block("group", node.body);
      case "Case":
        return this.#block("case", ...node.items.map(({ body }) => body));
      case "Function":
        this.forms.add("function");
        return node.body.type === "CompoundList" ? this.#list(node.body) : this.#node(node.body, true);
      case "TestCommand": {
        const words = [plainWord("[["), ...operandsOf(node.expression).map((word) => this.#word(word))];
        return this.#add(this.source.slice(node.pos, node.end), words, [], isEnclosed);
      }
      case "ArithmeticCommand":
        return this.#block("arithmetic command");
      case "ArithmeticFor":
        return this.#block("arithmetic command", node.body);
      default:
        this.forms.add("unusual");
    }
  }

  #command(node: Command, isEnclosed: boolean, isTimed: boolean): void {
    const set = node.prefix.filter((item) => item.type === "Assignment");
    const items = [...node.name ? [node.name] : [], ...node.args];
    const text = [...set, ...items].map((item, index, all) => {
      const gap = index === 0 ? "" : this.source.slice(all[index - 1].end, item.pos);
      return (/^[ \t]*$/.test(gap) ? gap : " ") + item.text;
    }).join("");
    const valueOf = ({ value }: typeof set[number]): ShellWord | undefined => {
      if (value.type === "Word") return this.#word(value, true);
      this.forms.add("unusual");
    };
    const assignments = set.map((item) => ({ name: item.name, text: item.text, value: valueOf(item) }));
    const words = items.map((item) => {
      if (item.type === "Word") return this.#word(item);
      const value = valueOf(item);
      if (value) this.variables.set(item.name, value);
      return { ...plainWord(item.text), value: `${item.name}=${value?.value}` };
    });
    for (const { name, value } of words.length === 0 ? assignments : []) if (value) this.variables.set(name, value);
    const redirections = this.#redirections(node.redirects);
    if (isTimed) words.unshift(plainWord("time"));
    this.#add(isTimed ? `time ${text}` : text, words, redirections, isEnclosed, assignments);
  }

  #add(
    text: string,
    words: ShellWord[],
    redirections: FileRedirection[],
    isEnclosed: boolean,
    assignments: SimpleCommand["assignments"] = [],
  ): void {
    this.commands.push({ text, assignments, words, redirections, isEnclosed, stage: this.#stage });
  }

  #redirections(redirects: Command["redirects"]): FileRedirection[] {
    return redirects.flatMap((redirect): FileRedirection[] => {
      if (redirect.type === "HereDoc") {
        this.forms.add(redirect.delimiter?.quoted ? "here-document" : "expanding here-document");
        if (/^[ \t]*\S/.test(this.source.slice(redirect.delimiter?.end))) this.forms.add("continued here-document");
        return [];
      }
      if (!redirect.target) return [];
      const target = this.#word(redirect.target);
      if (redirect.type === "HereString") this.forms.add("here-string");
      if (redirect.type === "HereString" || (redirect.operator.endsWith("&") && /^[\d-]+$/.test(target.value))) {
        return [];
      }
      return [{ access: redirect.operator === "<" ? "read" : "write", target }];
    });
  }

  /** `isStored`: the word's value goes into a variable, so a substitution in it does not become arguments. */
  #word({ text, value, parts = [] }: Word, isStored = false): ShellWord {
    const isMessage = MESSAGE.test(text);
    const expansions: Expansion[] = [];
    const read = (part: Part, place: Expansion["place"]): void => {
      const form = PART_FORMS.get(part.type);
      if (form) this.forms.add(form);
      if (part.type === "SimpleExpansion") expansions.push({ variable: part.text.slice(1), place });
      const before = this.commands.length;
      if (part.type === "CommandExpansion" || part.type === "ProcessSubstitution") this.script(part.script, true);
      if (part.type === "CommandExpansion") {
        expansions.push({ place: isStored ? "amid text" : place, commands: this.commands.slice(before) });
      }
      if (part.type !== "DoubleQuoted") return;
      const hasText = part.parts.some(({ type }) => type === "Literal");
      for (const inner of part.parts) read(inner, hasText ? "amid text" : "quoted");
    };
    if (!isMessage) parts.forEach((part) => read(part, "bare"));
    if (/\\[ \t]/.test(text.replace(/'[^']*'|"(?:[^"\\]|\\.)*"/gs, ""))) this.forms.add("escaped space");
    const word = { text, value, expansions, isGlob: parts.some(({ type }) => type === "Glob"), isMessage };
    this.words.push(word);
    return word;
  }
}

function operandsOf(test: Test): Word[] {
  if (test.type === "TestUnary") return [test.operand];
  if (test.type === "TestBinary") return [test.left, test.right];
  if (test.type === "TestLogical") return test.operands.flatMap(operandsOf);
  return operandsOf(test.type === "TestNot" ? test.operand : test.expression);
}
