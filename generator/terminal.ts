import process from "node:process";
import { styleText } from "node:util";
import { type Palette, PLAIN, printable, UsageError } from "../core/base/mod.ts";
import { WriteError } from "./write_error.ts";

/** Writes a result to stdout. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Writes a result to stdout as JSON. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Writes anything that is not a result to stderr. */
export function tell(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Tells the person things worth knowing, one a line. */
export function tellNotes(notes: Iterable<string>): void {
  for (const note of notes) tell(`${palette(process.stderr).blue("note:")} ${printable(note)}`);
}

/** Tells the person what went wrong, and whether it is a fault in Muster. */
export function tellError(error: unknown): void {
  const expected = error instanceof UsageError || error instanceof WriteError ||
    (error instanceof Error && "syscall" in error);
  const message = expected
    ? error.message
    : `${error}\nThis is a fault in Muster. MUSTER_DEBUG=1 shows where it arose.`;
  tell(`${palette(process.stderr).red("error:")} ${message.split("\n").map(printable).join("\n")}`);
  if (process.env.MUSTER_DEBUG && error instanceof Error) tell(error.stack ?? "");
}

/** Whether a person is there to answer a question. */
export function isInteractive(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** The columns to fit output into. */
export function width(): number {
  return process.stdout.isTTY && process.stdout.columns || 120;
}

/** Colours for a stream: only on a terminal, and never under `NO_COLOR`. */
export function palette(stream: { isTTY?: boolean } = process.stdout): Palette {
  if (!stream.isTTY || process.env.NO_COLOR || process.env.TERM === "dumb") return PLAIN;
  const styles = Object.keys(PLAIN) as (keyof Palette)[];
  return Object.fromEntries(
    styles.map((style) => [style, (text: string) => styleText(style, text, { validateStream: false })]),
  ) as Palette;
}
