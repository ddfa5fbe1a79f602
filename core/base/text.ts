const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Users' text as one harmless line: controls, terminal escapes and direction marks are spelled out. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu,
    (character) => ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Cuts text to a number of characters, marking the cut. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, Math.max(limit - 1, 0)).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A name or value inside a message. */
export function code(text: string): string {
  return `\`${clip(text, 120)}\``;
}

/** `1 agent`, `2 agents`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** A number with commas between thousands. `toLocaleString` would first load the locale's data, which is slow. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
