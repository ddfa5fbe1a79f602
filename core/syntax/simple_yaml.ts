const LINE = /^([a-z][\w-]{0,99}): (?:"([^"\\]*)"|([a-z].*))$/i;
const KEYWORD = /^(?:true|false|null)$/i;
const SPECIAL_IN_PLAIN = /:(?: |$)| #| $/;
const UNUSUAL = /[^\n -~\u00a1-\u167f\u2010-\u2027\u3001-\ud7ff]/;

/**
 * The fields of YAML in which every line is `key: words` or `key: "words"`, and `undefined` for any other. Most
 * frontmatter is that simple, and starting the parser on it is a large part of a run.
 */
export function simpleFields(yaml: string): Map<string, string> | undefined {
  if (UNUSUAL.test(yaml)) return undefined;
  const fields = new Map<string, string>();
  for (const line of yaml.split("\n")) {
    if (line === "") continue;
    const [, key, quoted, plain] = LINE.exec(line) ?? [];
    if (key === undefined || fields.has(key) || KEYWORD.test(key)) return undefined;
    if (plain !== undefined && (KEYWORD.test(plain) || SPECIAL_IN_PLAIN.test(plain))) return undefined;
    fields.set(key, plain ?? quoted);
  }
  return fields;
}
