// What keeps a command that was written for one system from running on another.
import { parse, type Word } from "unbash";
import { MAX_LENGTH, type Node, upToScript } from "./command.ts";
import { splitDualCommand } from "./dual_command.ts";

/** A part of a command that the shell or the system does not take as its author meant it. */
export interface Obstacle {
  readonly cause:
    | "syntax"
    | "assignment"
    | "posix-shell"
    | "posix-program"
    | "posix-path"
    | "script"
    | "quoted-program"
    | "null-device"
    | "tilde"
    | "chain"
    | "chained-exit"
    | "status"
    | "block"
    | "variable"
    | "split-word"
    | "single-quotes";
  /** The part itself. */
  readonly text: string;
  /** The command fails whenever it runs. Otherwise the part may not be reached, or may not matter. */
  readonly isFatal: boolean;
}

type Command = Extract<Node, { type: "Command" }>;

const KEYWORDS: Readonly<Record<string, string>> = {
  If: "if … then",
  For: "for … do",
  Function: "name() { … }",
  Case: "case … in",
  TestCommand: "[[",
};
const POSIX_SHELL = /^(?:(?:\/usr)?\/bin\/)?(?:ba|da|z)?sh$/;
const POSIX_PROGRAM =
  /^(?:awk|basename|chmod|command|cut|dirname|env|eval|exec|export|grep|head|nohup|printf|read|sed|source|tail|test|touch|tr|uname|wc|which|xargs)$/;
const POSIX_PATH = /^\/(?:usr|bin|sbin|opt|etc|Applications|Library|System)\//;
const SCRIPT = /\.(?:sh|bash|zsh|py|rb|pl|[cm]?[jt]s)$/;
const GIVES_UP = /^(?:exit|true|:|echo)$/;
// PowerShell prints a string that stands alone, and cannot parse one that a word follows.
const OPENING_STRING =
  /^\s*("[^"]*"|'[^']*')(?!\s*[|>+]|\.\w+\(|\s+-(?:[ci]?(?:not)?(?:match|like|replace|split)|eq|ne)\s)/i;
/** A string that starts as a path does, or is one variable that may hold a program. Any other is meant to be printed. */
const PATH_STRING = /^.(?:\$\([^)]*\)|[\w.~$:{}-]*)[\\/]|^"\$\{?\w+\}?"$/;
const QUOTED_WITH_ARGUMENT = /^\s*("[^"]*"|'[^']*') +[a-z"'$./]/i;
/** How a line starts that no POSIX shell is meant to run: `&`, an assignment, a .NET call, a cmdlet or an `if` with a block. */
const POWERSHELL_OPENING =
  /^\s*(&(?= +\S)|\$[\w:]+ +=|\[[\w.]+\]::|\(?(?:Add|Get|Import|Invoke|New|Out|Remove|Set|Start|Test|Write)-[A-Z]\w+|if(?= *\(.*\) *\{))/;
/** Variables that PowerShell sets itself. */
const AUTOMATIC =
  /^(?:HOME|PWD|PID|HOST|PROFILE|LASTEXITCODE|ERROR|INPUT|ARGS|MATCHES|NULL|TRUE|FALSE|OFS|IS(?:WINDOWS|LINUX|MACOS)|PS\w+)$/;

/** What keeps Windows from starting a program by this name, when no POSIX shell is there to do it. */
export function programObstacle(name: string): Obstacle | undefined {
  if (POSIX_SHELL.test(name)) return { cause: "posix-shell", text: name, isFatal: true };
  if (POSIX_PATH.test(name)) return { cause: "posix-path", text: name, isFatal: false };
  if (SCRIPT.test(name)) return { cause: "script", text: name.split("/").at(-1)!, isFatal: false };
  return POSIX_PROGRAM.test(name) ? { cause: "posix-program", text: name, isFatal: false } : undefined;
}

/** What a line has that only a POSIX shell runs, in order. A line that is not valid in such a shell has nothing. */
export function posixObstacles(line: string): Obstacle[] {
  const tree = line.length > MAX_LENGTH ? undefined : parse(line);
  if (!tree || tree.errors?.length) return [];
  const statements = tree.commands.map(({ command }) => command);
  const nodes = statements.flatMap(partsOf);
  const commands = nodes.filter((node) => node.type === "Command");
  // PowerShell parses the whole line before it runs any of it.
  const syntax = statements.flatMap(foreignSyntax);
  const tried = statements.filter((node) => !hasAlternative(node)).flatMap(partsOf);
  return [
    ...syntax.map((text): Obstacle => ({ cause: "syntax", text, isFatal: true })),
    ...commands.filter((command) => tried.includes(command)).flatMap((command) => {
      const obstacle = startObstacle(command);
      const isOnly = statements.length === 1 && command === nodes[0];
      return obstacle ? [{ ...obstacle, isFatal: obstacle.isFatal && isOnly }] : [];
    }),
    ...nodes.flatMap((node): Obstacle[] =>
      node.type === "BraceGroup" ? [{ cause: "block", text: "{ …; }", isFatal: nodes.length === 1 }] : []
    ),
    ...commands.flatMap(argumentObstacles),
    ...statements.flatMap(exitObstacles),
    ...statements.flatMap((node): Obstacle[] =>
      node.type === "AndOr" ? [{ cause: "chain", text: node.operators[0], isFatal: false }] : []
    ),
  ];
}

function partsOf(node: Node): Node[] {
  if (node.type === "Redirected") return partsOf(node.command);
  return node.type === "AndOr" || node.type === "Pipeline" ? node.commands.flatMap(partsOf) : [node];
}

/** Whether a list tries another program when one fails, as `python3 x || py x` does. */
function hasAlternative(node: Node): boolean {
  return node.type === "AndOr" &&
    node.commands.some((next, index) =>
      node.operators[index - 1] === "||" && next.type === "Command" && !GIVES_UP.test(next.name?.value ?? "")
    );
}

/** What PowerShell cannot parse, at any depth. */
function foreignSyntax(node: Node): string[] {
  switch (node.type) {
    case "Command":
      return node.name?.text === "[" ? ["["] : foreignRedirects(node.redirects);
    case "Redirected":
      return [...foreignSyntax(node.command), ...foreignRedirects(node.redirects)];
    case "Pipeline": {
      // PowerShell's `!` takes a value, which a command in parentheses or a variable is.
      const [first] = node.commands;
      const isNegated = node.prefixes.some(({ type }) => type === "Negation") && first?.type === "Command" &&
        !first.name?.text.startsWith("$");
      return [...isNegated ? ["!"] : [], ...node.commands.flatMap(foreignSyntax)];
    }
    case "AndOr":
      return node.commands.flatMap(foreignSyntax);
    case "Subshell":
    case "BraceGroup": {
      const inner = node.body.commands.map(({ command }) => command);
      return [...node.type === "Subshell" && inner.length > 1 ? ["(…; …)"] : [], ...inner.flatMap(foreignSyntax)];
    }
    case "While":
      return [`${node.kind} … do`];
    default:
      return KEYWORDS[node.type] ? [KEYWORDS[node.type]] : [];
  }
}

function foreignRedirects(redirects: Command["redirects"]): string[] {
  return redirects.flatMap((redirect) =>
    redirect.operator.startsWith("<")
      ? [redirect.operator]
      : redirect.type === "Redirect" && redirect.operator === ">&" && redirect.target?.value === "2"
      ? [">&2"]
      : []
  );
}

/** The ways to end with a code that PowerShell reads otherwise. */
function exitObstacles(node: Node): Obstacle[] {
  const steps = node.type === "AndOr" ? node.commands : [node];
  return steps.flatMap((step, index): Obstacle[] => {
    if (step.type !== "Command" || step.name?.text !== "exit") return [];
    const status = step.args.find((word) => word.type === "Word")?.text;
    if (index > 0 && node.type === "AndOr") {
      const text = `${node.operators[index - 1]} exit ${status ?? ""}`.trimEnd();
      // The unknown command fails with 1.
      return status === "1" ? [] : [{ cause: "chained-exit", text, isFatal: false }];
    }
    return status === "$?" ? [{ cause: "status", text: "exit $?", isFatal: false }] : [];
  });
}

function startObstacle({ name, prefix }: Command): Obstacle | undefined {
  const assignment = prefix.find((item) => item.type === "Assignment");
  if (assignment) return { cause: "assignment", text: `${assignment.name}=`, isFatal: name !== undefined };
  return name && programObstacle(name.value);
}

function argumentObstacles({ name, args, redirects }: Command): Obstacle[] {
  const words = [name, ...args].filter((word): word is Word => word?.type === "Word");
  const tilde = words.length > 1 ? upToScript(words).slice(1).find(({ text }) => text.startsWith("~/")) : undefined;
  const discards = redirects.some((redirect) => redirect.type === "Redirect" && redirect.target?.value === "/dev/null");
  return [
    ...tilde ? [{ cause: "tilde", text: tilde.text, isFatal: false } as const] : [],
    ...discards ? [{ cause: "null-device", text: "/dev/null", isFatal: false } as const] : [],
  ];
}

/** How Claude Code fills in a `${NAME}` before PowerShell sees it: as text, as a variable of PowerShell, or not at all. */
export type Placeholders = (name: string) => "text" | "variable" | undefined;

/** What PowerShell reads otherwise than a POSIX shell does, in a line that may be written for either. */
export function powerShellObstacles(line: string, filled: Placeholders): Obstacle[] {
  if (line.length > MAX_LENGTH) return [];
  const opening = OPENING_STRING.exec(line)?.[1];
  const quoted = opening && PATH_STRING.test(opening) ? opening : QUOTED_WITH_ARGUMENT.exec(line)?.[1];
  const obstacles: Obstacle[] = quoted ? [{ cause: "quoted-program", text: quoted, isFatal: true }] : [];
  for (const { 0: piece, index } of line.matchAll(/"(?:`.|[^"`])*"|'[^']*'|(?<!\S)#[^\n]*|[^\s"']+/gs)) {
    if (piece.startsWith("#")) continue;
    // A path in the first words is that of the program or its script.
    const isEarly = /^\s*(?:& +|[\w.]+ +(?:run +)?)?$/.test(line.slice(0, index)) && !/^\s*(?:echo|write-)/i.test(line);
    const continues = /^[\\/]/.test(line.slice(index + piece.length));
    for (
      const { 0: text, 1: name, index: at } of piece.matchAll(
        /(?<![\\`])\$\{?([A-Z][A-Z\d_]+)\b(?!:\w)(?::?-[^}]*)?\}?/g,
      )
    ) {
      const how = text === `\${${name}}` ? filled(name) : undefined;
      const isFatal = isEarly && name.startsWith("CLAUDE_") &&
        (continues || /^[\\/]/.test(piece.slice(at + text.length)));
      if (piece.startsWith("'")) {
        if (how === "variable") obstacles.push({ cause: "single-quotes", text, isFatal });
      } else if (!how && !AUTOMATIC.test(name) && !new RegExp(`\\$${name}(?: *[-+]?=| in )`).test(line)) {
        obstacles.push({ cause: "variable", text, isFatal });
      } else if (piece.startsWith('"') && continues && !/\S$/.test(line.slice(0, index))) {
        obstacles.push({ cause: "split-word", text: piece, isFatal: isEarly });
      }
    }
  }
  return obstacles;
}

/** What is in the way when PowerShell runs a line that names no shell. */
export function withoutBash(line: string, filled: Placeholders): Obstacle[] {
  const own = splitDualCommand(line)?.powerShell;
  return [...own === undefined ? posixObstacles(line) : [], ...powerShellObstacles(own ?? line, filled)];
}

/** The start of a line, if that shows it to be written for PowerShell. */
export function powerShellOpening(line: string): string | undefined {
  const opening = line.length > MAX_LENGTH ? undefined : POWERSHELL_OPENING.exec(line)?.[1];
  return opening === "if" ? "if (…) { … }" : opening?.replace(/^\(/, "");
}

/** Why a program's name or a script's path is one for Windows alone, if it is. */
export function windowsOnly(word: string, isProgram: boolean): "program" | "drive" | "share" | "backslash" | undefined {
  if (/^[a-z]:[\\/]/i.test(word)) return "drive";
  if (/^\\\\[\w.$-]+\\/.test(word)) return "share";
  if (isProgram && /^(?:cmd|powershell|wsl)$|\.(?:exe|cmd|bat)$/i.test(word)) return "program";
  return /\\[\w.-]+\.\w+$/.test(word) ? "backslash" : undefined;
}
