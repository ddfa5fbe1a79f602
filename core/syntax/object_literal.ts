import type { Extent } from "../base/position.ts";

/** Stands for a value that is only known when the script runs. */
export const COMPUTED: unique symbol = Symbol("computed");

/** An object written out in JSON, jq, Python or JavaScript. */
export interface ObjectLiteral extends Extent {
  readonly value: Readonly<Record<string, unknown>>;
}

const MAX_LENGTH = 4000;
const MAX_DEPTH = 4;
// A string in quotes that a shell's double quotes escape, a plain string, a word, or any other character.
const TOKEN = /\\"(?:[^\\\n]|\\[^"])*\\"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|[\w$]+|\S/g;
const CONSTANTS = new Map<string, unknown>([
  ["true", true],
  ["True", true],
  ["false", false],
  ["False", false],
  ["null", null],
  ["None", null],
]);

/** Reads the object whose `{` is at `start`. One that is long, spreads another or has a computed key is `undefined`. */
export function readObjectLiteral(text: string, start: number): ObjectLiteral | undefined {
  const tokens = [...text.slice(start, start + MAX_LENGTH).matchAll(TOKEN)];
  let at = 0;
  const peek = (ahead = 0): string | undefined => tokens[at + ahead]?.[0];
  const endsValue = (token: string | undefined): boolean => token === undefined || token === "," || token === "}";

  function object(depth: number): Record<string, unknown> | undefined {
    const entries: [string, unknown][] = [];
    for (at++; peek() !== "}"; at += peek() === "," ? 1 : 0) {
      const key = unquoted(peek() ?? "") ?? peek();
      if (key === undefined || !/^[\w-]+$/.test(key)) return undefined;
      const isShorthand = endsValue(peek(1));
      if (!isShorthand && peek(1) !== ":") return undefined;
      at += isShorthand ? 1 : 2;
      entries.push([key, isShorthand ? COMPUTED : value(depth)]);
    }
    at++;
    return Object.fromEntries(entries);
  }

  function value(depth: number): unknown {
    const [first, token = ""] = [at, peek()];
    const inner = token === "{" && depth < MAX_DEPTH ? object(depth + 1) : undefined;
    if (inner && endsValue(peek())) return inner;
    at = first;
    for (let open = 0; peek() !== undefined && (open > 0 || !endsValue(peek())); at++) {
      open += "([{".includes(peek()!) ? 1 : ")]}".includes(peek()!) ? -1 : 0;
    }
    if (at !== first + 1) return COMPUTED;
    const string = unquoted(token);
    if (string !== undefined) return /[$%`{]|\\\(/.test(string) ? COMPUTED : string;
    return CONSTANTS.has(token) ? CONSTANTS.get(token) : COMPUTED;
  }

  const found = object(0);
  return found && { value: found, start, end: start + tokens[at - 1].index + 1 };
}

function unquoted(token: string): string | undefined {
  return /^(\\"|["'`])(.*)\1$/s.exec(token)?.[2];
}
