/** A literal credential in a text. */
export interface Credential {
  readonly value: string;
  /** The offset of its first character. */
  readonly start: number;
}

// Tokens whose issuers give them a prefix, and signed JSON web tokens.
const ISSUED =
  /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|xox[abprs]-|xapp-|AKIA|AIza|sbp_|figd_|ntn_|lin_api_|hf_|npm_|ctx7sk-|tvly-|pplx-|sntry[su]_|ATATT|eyJ)[\w.-]{16,}/g;

// `"API_KEY": "…"`, `"--token", "…"`, `?api_key=…`, `${TOKEN:-…}`, `token: …` and `Bearer …`.
const NAMED =
  /(?:(token|secret|passw(?:or)?d|[_-]pass|[_-]pwd|(?:api|[_-]|[?&])key|_pat|authorization|credentials?)(?:\\?["']\s{0,80}[:,]\s{0,80}\\?["']|:-|=|: ?)["']?(?:(?:Bearer|Basic|Token) )?|\bBearer )([^\s"'\\}&]{6,})/gi;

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

/** Text with an asterisk for each character of the credentials, also of one that the text has cut short. */
export function withoutCredentials(text: string, credentials: readonly Credential[]): string {
  for (const value of new Set(credentials.map(({ value }) => value))) {
    const opening = value.slice(0, 8);
    for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1)) {
      let length = opening.length;
      while (length < value.length && text[at + length] === value[length]) length++;
      if (length < value.length && text[at + length] !== "…") continue;
      text = text.slice(0, at) + "*".repeat(length) + text.slice(at + length);
    }
  }
  return text;
}

// Words joined by hyphens are a name, even with a digit among them.
function isRandom(value: string): boolean {
  return value.split(/[-_.]/).some((part) => part.length >= 8 && /\d/.test(part) && /[a-z]/i.test(part)) ||
    /^[\da-f]{8}-[\da-f-]{27}$/i.test(value) || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 4;
}
