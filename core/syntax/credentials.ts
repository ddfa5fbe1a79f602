import { groupBy } from "../base/values.ts";

/** A literal credential in a text. */
export interface Credential {
  readonly value: string;
  /** The offset of its first character. */
  readonly start: number;
}

/** How many characters of a credential are looked up. */
const OPENING = 8;

// Tokens whose issuers give them a prefix, and signed JSON web tokens.
const ISSUED =
  /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|xox[abprs]-|xapp-|AKIA|AIza|sbp_|figd_|ntn_|lin_api_|hf_|npm_|ctx7sk-|tvly-|pplx-|sntry[su]_|ATATT|eyJ)[\w.-]{16,}/g;

// `"API_KEY": "…"`, `"--token", "…"`, `--token …`, `?api_key=…`, `${TOKEN:-…}`, `token: …` and `Bearer …`.
const NAMED =
  /(?:(token|secret|passw(?:or)?d|[_-]pass|[_-]pwd|(?:api|[_-]|[?&])key|_pat|authorization|credentials?)(?:\\?["']\s{0,80}[:,]\s{0,80}\\?["']|:-|=|: ?|(?<=--[\w-]{1,40})(?:\s{1,80}- |,? ))["']?(?:(?:Bearer|Basic|Token) )?|\bBearer )([^\s"'\\}&]{5,4000}[^\s"'\\}&,\]])/gi;

const IN_URL = /:\/\/[^\s"':/@]{0,100}:([^\s"'/@]{4,200})@(?!localhost\b|127\.0\.0\.1\b|host\.docker\.internal\b)/g;

const PLACEHOLDER =
  /your|example|placeholder|change.?me|replace|redacted|dummy|sample|insert|here$|x{4}|\*{3}|\.{3}|^(?:my.?)?(?:pass(?:word)?|secret|postgres|test)\d*$/i;

/** A variable, a template, a path, an address, or the name of a variable. */
const REFERENCE = /^[$%<{[(/~.@`]|\$[{(]|:\/\/|^[A-Z]:|^[A-Z\d]+(?:_[A-Z\d]+)+$|\.(?:json|pem|key|txt|env|ya?ml)$/;

/** The literal credentials in a text, in order. It reads plain text, so the text need not parse. */
export function credentialsIn(text: string): Credential[] {
  const found = new Map<number, string>();
  function add(value: string, start: number): void {
    if (!PLACEHOLDER.test(value) && !REFERENCE.test(value)) found.set(start, value);
  }
  for (const { 0: value, index } of text.matchAll(ISSUED)) if (isRandom(value)) add(value, index);
  for (const { 0: whole, 1: name = "", 2: value, index } of text.matchAll(NAMED)) {
    const isLikely = /pass|pwd/i.test(name) ? /[^a-z]/i.test(value) : value.length >= 16 && isRandom(value);
    if (isLikely) add(value, index + whole.length - value.length);
  }
  for (const { 0: whole, 1: value, index } of text.matchAll(IN_URL)) {
    add(value, index + whole.length - value.length - 1);
  }
  let end = 0;
  return [...found].sort(([a], [b]) => a - b).flatMap(([start, value]) => {
    if (start < end) return [];
    end = start + value.length;
    return [{ start, value }];
  });
}

/** Gives a function that puts asterisks in place of the credentials in a text, also of one that `…` cuts short. */
export function maskOf(credentials: readonly Credential[]): (text: string) => string {
  const byOpening = groupBy(new Set(credentials.map(({ value }) => value)), (value) => value.slice(0, OPENING));
  const sizes = [...new Set([...byOpening.keys()].map(({ length }) => length))];
  return (text) => {
    let [result, copied] = ["", 0];
    for (let at = 0; at < text.length && sizes.length > 0; at++) {
      const candidates = sizes.flatMap((size) => byOpening.get(text.slice(at, at + size)) ?? []);
      const length = candidates.reduce((longest, value) => Math.max(longest, lengthAt(text, at, value)), 0);
      if (length === 0) continue;
      result += text.slice(copied, at) + "*".repeat(length);
      copied = at + length;
      at = copied - 1;
    }
    return result + text.slice(copied);
  };
}

function lengthAt(text: string, at: number, value: string): number {
  let length = 0;
  while (length < value.length && text[at + length] === value[length]) length++;
  return length === value.length || text[at + length] === "…" ? length : 0;
}

// Words joined by hyphens are a name, even with a digit among them.
function isRandom(value: string): boolean {
  return value.split(/[-_.]/).some((part) => part.length >= 8 && /\d/.test(part) && /[a-z]/i.test(part)) ||
    /^[\da-f]{8}-[\da-f-]{27}$/i.test(value) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 4;
}
