/** One word of a PowerShell command. */
export interface PowerShellWord {
  /** As written. */
  readonly text: string;
  /** Without its quotes. */
  readonly value: string;
  /** `expression`: it has a variable, parentheses or a block, so its value is not known before it runs. */
  readonly kind: "bare" | "quoted" | "expression";
}

/** A cmdlet or program with its arguments. */
export interface PowerShellCommand {
  /** As written, without its redirections. */
  readonly text: string;
  /** The first is the name. */
  readonly words: readonly PowerShellWord[];
  /** It is started with the call operator `&`. */
  readonly isCalled: boolean;
  /** It reads the output of the command before it. */
  readonly isPiped: boolean;
  /** It has a redirection, if only `2>&1`. */
  readonly isRedirected: boolean;
  /** The files that its output is redirected to. */
  readonly outputs: readonly PowerShellWord[];
}

/** The command of a PowerShell call. */
export interface PowerShellCall {
  /** All of them, also those in parentheses and blocks. */
  readonly commands: readonly PowerShellCommand[];
  /** It has more than lists and pipelines of commands with literal arguments. */
  readonly hasExpressions: boolean;
  /** It has `&&` or `||`. */
  readonly hasChain: boolean;
}

type Token = PowerShellWord & { readonly inner: readonly string[] };

const SEPARATOR = /^(?:&&|\|\||[;|\n])$/;
const REDIRECTION = /^[2*]?>>?$/;
const OPERATOR = /^(?:&&|\|\||2>&1|[2*]?>>?|[;|\n&])/;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "{": "}" };
/** Statements that run the commands in their parentheses and blocks. */
const BLOCK_KEYWORDS = /^(?:if|foreach|for|while|try)$/i;
const OTHER_KEYWORDS =
  /^(?:function|filter|class|enum|param|using|switch|do|trap|return|exit|throw|break|continue|data)$/i;
/** Backticks, here-strings, block comments, `--%`, and the characters that PowerShell takes for quotes, dashes or spaces. */
const UNREAD = /`|@['"]|<#|--%|[^\r\n\t -~\p{L}\p{N}]/u;
const DEEPEST = 20;

/** Reads the everyday part of PowerShell's syntax. For anything beyond it, the answer is `undefined`. */
export function parsePowerShellCall(text: string, depth = 0): PowerShellCall | undefined {
  const tokens = UNREAD.test(text) || depth > DEEPEST ? undefined : tokensOf(text.replaceAll("\r\n", "\n"));
  if (!tokens) return undefined;
  const commands: PowerShellCommand[] = [];
  let hasExpressions = false;
  let start = 0;
  for (let end = 0; end <= tokens.length; end++) {
    if (end < tokens.length && !SEPARATOR.test(tokens[end].text)) continue;
    const [own, before, after] = [tokens.slice(start, end), tokens[start - 1]?.text ?? "", tokens[end]?.text ?? ""];
    start = end + 1;
    if (own.length === 0 && /[&|]/.test(before + after)) return undefined;
    if (own.length === 0) continue;
    const isAssignment = own[0].text.startsWith("$") && own[1]?.text === "=";
    const statement = isAssignment ? own.slice(2) : own;
    const isCommand = statement.length > 0 && startsCommand(statement);
    const command = isCommand ? commandOf(statement, before === "|") : undefined;
    if (isCommand ? !command : !isWellFormed(statement)) return undefined;
    if (command) commands.push(command);
    hasExpressions ||= isAssignment || !command ||
      [...command.words, ...command.outputs].some(({ kind }) => kind === "expression");
    for (const inner of own.flatMap((token) => token.inner)) {
      const nested = parsePowerShellCall(inner, depth + 1);
      if (!nested) return undefined;
      commands.push(...nested.commands);
    }
  }
  return { commands, hasExpressions, hasChain: tokens.some(({ text }) => text === "&&" || text === "||") };
}

function startsCommand([first, second]: readonly Token[]): boolean {
  if (first.text === "&") return second !== undefined && second.kind !== "expression";
  return first.kind === "bare" && /^(?:[\p{L}%?]|\.\.?[\\/])/u.test(first.text) && !BLOCK_KEYWORDS.test(first.text) &&
    !OTHER_KEYWORDS.test(first.text);
}

/** Whether a statement that is no command is a value, a comparison, or a keyword with its parentheses and blocks. */
function isWellFormed(tokens: readonly Token[]): boolean {
  const [first, ...rest] = tokens.map(({ text }) => text);
  if (first === undefined) return false;
  if (first === "&") return rest.length === 1 && rest[0].startsWith("{");
  if (BLOCK_KEYWORDS.test(first)) {
    return rest.at(-1)?.startsWith("{") === true &&
      rest.every((text) => /^[({]|^(?:else|elseif|catch|finally)$/i.test(text));
  }
  const isValue = ({ kind, text }: Token): boolean => kind !== "bare" || /^[\d.]*\d$/.test(text);
  return tokens.length % 2 === 1 &&
    tokens.every((token, index) => index % 2 ? /^-[a-z]+$/i.test(token.text) : isValue(token));
}

function commandOf(tokens: readonly Token[], isPiped: boolean): PowerShellCommand | undefined {
  const isCalled = tokens[0].text === "&";
  const [words, outputs]: PowerShellWord[][] = [[], []];
  let isRedirected = false;
  for (let index = isCalled ? 1 : 0; index < tokens.length; index++) {
    const { text } = tokens[index];
    if (text === "&") return undefined;
    if (text !== "2>&1" && !REDIRECTION.test(text)) {
      words.push(tokens[index]);
      continue;
    }
    isRedirected = true;
    if (text === "2>&1") continue;
    const target = tokens[++index];
    if (!target || OPERATOR.test(target.text)) return undefined;
    if (target.text.toLowerCase() !== "$null") outputs.push(target);
  }
  if (words.length === 0) return undefined;
  return { text: words.map(({ text }) => text).join(" "), words, isCalled, isPiped, isRedirected, outputs };
}

function tokensOf(text: string): Token[] | undefined {
  const tokens: Token[] = [];
  for (let at = 0; at < text.length;) {
    const rest = text.slice(at);
    const skipped = /^(?:[ \t]+|#.*)/.exec(rest)?.[0];
    const operator = OPERATOR.exec(rest)?.[0];
    const token = operator
      ? { text: operator, value: operator, kind: "bare" as const, inner: [] }
      : !skipped && wordAt(rest);
    if (token === undefined) return undefined;
    if (token) tokens.push(token);
    at += token ? token.text.length : skipped!.length;
  }
  return tokens;
}

/** The word that a text starts with. */
function wordAt(rest: string): Token | undefined {
  const inner: string[] = [];
  let [value, at, isQuoted, isOpen] = ["", 0, false, false];
  while (at < rest.length && !/[\s;|&]/.test(rest[at])) {
    const first = rest[at];
    if (/[<>)}]/.test(first)) return undefined;
    const end = /['"({]/.test(first) ? endOf(rest, at) : at + 1;
    if (end === undefined) return undefined;
    const body = rest.slice(at + 1, end - 1);
    if (first in CLOSERS) {
      // A hash table, or the arguments of a method.
      if (at > 0 && !(first === "(" && /[$@]/.test(rest[at - 1]))) return undefined;
      inner.push(body);
    } else if (first === '"') {
      for (const { index } of body.matchAll(/\$\(/g)) {
        const close = endOf(body, index + 1);
        if (close === undefined) return undefined;
        inner.push(body.slice(index + 2, close - 1));
      }
    }
    const isString = first === "'" || first === '"';
    // A quote or parenthesis that starts a word also ends it.
    if (at === 0 && end > 1 && /^[^\s;|&,.]/.test(rest.slice(end))) return undefined;
    isQuoted ||= isString;
    isOpen ||= first in CLOSERS || first === "$" || (first === "@" && at === 0) ||
      (first === '"' && body.includes("$"));
    value += isString ? body.replaceAll(first + first, first) : rest.slice(at, end);
    at = end;
  }
  if (at === 0) return undefined;
  return { text: rest.slice(0, at), value, kind: isOpen ? "expression" : isQuoted ? "quoted" : "bare", inner };
}

/** Where the string, parentheses or block that starts at an index ends. */
function endOf(text: string, start: number): number | undefined {
  const open: string[] = [];
  for (let at = start; at < text.length; at++) {
    const string = /['"]/.test(text[at]) ? /^(?:'(?:[^']|'')*'|"(?:[^"]|"")*")/.exec(text.slice(at))?.[0] : "";
    if (string === undefined) return undefined;
    if (string) at += string.length - 1;
    else if (text[at] in CLOSERS) open.push(CLOSERS[text[at]]);
    else if (/[)}]/.test(text[at]) && open.pop() !== text[at]) return undefined;
    if (open.length === 0) return at + 1;
  }
}
