import { isAlias, parseDocument, visit } from "../parse/yaml.ts";

const MB = 1024 * 1024;

/** How much Muster takes on. Each is far above real use, and keeps a run within seconds and a small heap. */
export const LIMITS = {
  /** Of one file. */
  fileBytes: 8 * MB,
  /** Of a YAML file, or of a Markdown file's frontmatter. */
  yamlCharacters: 100_000,
  /** In one JSON file. */
  jsonValues: 100_000,
  /** Of lists and maps in JSON or YAML, and of folders. */
  nesting: 100,
  /** In one YAML text, an alias counting as often as it is followed. */
  yamlAliases: 100,
  /** Files and folders that one run lists. */
  entries: 300_000,
  /** Of all the files that one run reads. */
  totalBytes: 128 * MB,
} as const;

/** A number of bytes for a message. */
export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}

/** The limit that a file's text is past, as a clause. */
export function limitPassed(name: string, text: string): string | undefined {
  if (/\.(json|lock)$/.test(name)) return jsonLimitPassed(text);
  if (name.endsWith(".yaml")) return yamlLimitPassed(text, "it");
  const end = /\.md$/i.test(name) && /^\uFEFF?---/.test(text) ? text.indexOf("---", 4) : -1;
  return end < 0 ? undefined : yamlLimitPassed(text.slice(text.indexOf("\n"), end), "its frontmatter");
}

/** The limit that a JSON text is past, as a clause. */
export function jsonLimitPassed(text: string): string | undefined {
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"' || sign === "\n") inString = sign === '"' && !inString;
    else if (inString) at += sign === "\\" ? 1 : 0;
    else if (sign === "]" || sign === "}") depth = Math.max(depth - 1, 0);
    else if ((sign === "[" || sign === "{") && ++depth > LIMITS.nesting) return tooDeep("it");
    else if (sign === "," && ++values > LIMITS.jsonValues) return over("it", LIMITS.jsonValues, "values");
  }
}

function yamlLimitPassed(yaml: string, subject: string): string | undefined {
  if (yaml.length > LIMITS.yamlCharacters) return over(subject, LIMITS.yamlCharacters, "characters");
  // Most texts have too few of the signs that open a level, and no alias, so they need no parse.
  const hasAlias = yaml.includes("&") && /[\s[{,]\*\S/.test(yaml);
  if (!hasAlias && (yaml.match(/[[{]|[-?:](?=\s)/g)?.length ?? 0) <= LIMITS.nesting) return undefined;
  const document = parseDocument(yaml, { prettyErrors: false, logLevel: "silent", uniqueKeys: false });
  let fault = document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION") ? tooDeep(subject) : undefined;
  const aliasFault = over(subject, LIMITS.yamlAliases, "uses of aliases");
  let aliases = 0;
  visit(document, (_, node, path) => {
    // The path holds the document, and a pair below each map.
    if (path.length > 2 * LIMITS.nesting + 1) fault = tooDeep(subject);
    else if (isAlias(node) && (++aliases > LIMITS.yamlAliases || path.includes(node.resolve(document)!))) {
      fault = aliasFault;
    }
    return fault ? visit.BREAK : undefined;
  });
  try {
    if (!fault && aliases > 0) document.toJS({ maxAliasCount: LIMITS.yamlAliases });
  } catch (error) {
    if (String(error).includes("Excessive alias count")) return aliasFault;
  }
  return fault;
}

function tooDeep(subject: string): string {
  return over(subject, LIMITS.nesting, "levels of nesting");
}

function over(subject: string, limit: number, unit: string): string {
  return `${subject} has over ${limit} ${unit}, which is Muster's limit`;
}
