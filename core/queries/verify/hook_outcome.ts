// Records how a hook's command ends inside the sandbox, and says whether that is a fault of the hook.
import { clip } from "../../base/text.ts";
import { itemsOf } from "../../base/values.ts";
import { guardExecForm } from "../../tables/gates/guard.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import type { RunRecord } from "./run.ts";
import type { Status } from "./trial.ts";
import { type Handler, recordedOnWindows, whyNotOnWindows } from "./windows_hooks.ts";

/** What a shell, PowerShell, Python, Node, Ruby or Perl says of a script that it cannot parse. */
const UNPARSED = /syntax ?error|ParserError|unexpected (?:EOF|end of file)|IndentationError|TabError/i;

/** What is said for want of a program, a package or the network, all of which a user's machine may have. */
const SANDBOX_LACKS = new RegExp(
  [
    /: [\w.+-]+: (?:command )?not found/,
    /The term '[\w.+-]+' is not/,
    /env: .[\w.+-]+.: No such file/,
    /ModuleNotFoundError|Cannot find (?:module|package) ['"][\w@]|cannot load such file|spawn\w* [\w.+-]+ ENOENT/,
    /EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED|resolve host|name resolution|Connection refused/,
  ].map(({ source }) => source).join("|"),
);

/** What an interpreter says of a script that is not there, or that ends in an uncaught error. */
const CRASHED =
  /can(?:'t|not) open|Cannot find module|^Traceback|^at .+:\d+:\d+\)?$|unbound variable|parameter not set|(?:illegal|invalid) option|bad substitution/im;

/** The shell's exit codes for a file that it cannot run or cannot find. */
const NOT_STARTED = ["126", "127"];

const BLOCKING = "2";

// deno-lint-ignore no-control-regex
const COLOURS = /\x1b\[[\d;]*m/g;

/** The handler with its command inside a few shell lines that keep its exit code and its standard error. */
export function recorded(handler: Handler, index: number, release: Release): unknown {
  const isExecForm = Array.isArray(handler.args) && release.read(guardExecForm);
  if (isOnWindows(release)) return recordedOnWindows(handler, `hook-${index}`, isExecForm);
  const around = (command: unknown): string =>
    `trap 'echo $? >>/case/out/${codesFile(index)}' EXIT; exec 2>>/case/out/${errorsFile(index)}\n(\n${command}\n)`;
  return isExecForm
    ? { ...handler, command: "/bin/sh", args: ["-c", around('"$@"'), "sh", handler.command, ...itemsOf(handler.args)] }
    : { ...handler, command: around(handler.command) };
}

/** What speaks against a {@link recorded} hook: nothing if it ran well, and `undefined` if it never started. */
export function faultsOf(
  { out }: RunRecord,
  handler: Handler,
  index: number,
  release: Release,
): Partial<Record<Status, string>> | undefined {
  const errors = out[errorsFile(index)];
  if (errors === undefined) return undefined;
  const codes = out[codesFile(index)]?.trim().split("\n");
  if (!codes) return { untried: "it was still running when its timeout or the session ended" };
  const code = codes.find((code) => code !== "0");
  const lines = errors.replace(COLOURS, "").split("\n").map((line) => line.trim()).filter(Boolean);
  const unfit = isOnWindows(release) && whyNotOnWindows(handler, lines);
  if (unfit) return { broken: unfit };
  const said = (pattern: RegExp): string | undefined => lines.findLast((line) => pattern.test(line));
  const exit = (line = lines.at(-1)): string =>
    `it exits with ${code}${code === BLOCKING ? ", which Claude Code treats as a blocking error" : ""}` +
    (line ? `: ${clip(line, 300)}` : ", and gives no reason");
  if (code && said(UNPARSED)) return { broken: exit(said(/^ParserError/) ? lines.at(-1) : said(UNPARSED)) };
  if (said(SANDBOX_LACKS)) return { untried: `it needs what the sandbox lacks: ${clip(said(SANDBOX_LACKS)!, 300)}` };
  if (!code) return {};
  if (NOT_STARTED.includes(code) || said(CRASHED)) return { broken: exit(said(/Error: /) ?? said(CRASHED)) };
  if (code === BLOCKING && lines.length === 0) return { broken: exit() };
  return { untried: `it may mean to fail in an empty project; ${exit()}` };
}

function codesFile(index: number): string {
  return `hook-${index}.codes`;
}

function errorsFile(index: number): string {
  return `hook-${index}.errors`;
}
