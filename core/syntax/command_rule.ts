/** The pattern of a `Bash` rule. */
export interface CommandPattern {
  /** `prefix` ends in `:*`, and `wildcard` has a `*` elsewhere. */
  readonly kind: "exact" | "prefix" | "wildcard";
  /** The text around the wildcards. An exact command or a prefix is one piece. */
  readonly pieces: readonly string[];
  /** The first word of every command that it matches, if it fixes one. */
  readonly program?: string;
}

/** Reads the text between the parentheses of a Bash rule. */
export function parseCommandPattern(specifier: string): CommandPattern {
  const text = specifier.replace(/\\([()\\])/g, "$1");
  const isPrefix = /.:\*$/s.test(text);
  const around = text.trim().split(/(?<!\\)\*/).map((piece) => piece.replaceAll("\\*", "*"));
  const kind = isPrefix ? "prefix" : around.length > 1 ? "wildcard" : "exact";
  const pieces = kind === "wildcard" ? around : [isPrefix ? text.slice(0, -2) : text];
  return { kind, pieces, program: (kind === "wildcard" ? /^\S+(?=\s)/ : /^\S+/).exec(pieces[0])?.[0] };
}
