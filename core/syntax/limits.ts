import { LIMITS } from "../base/limits.ts";
import { isAlias, parseDocument, visit } from "./yaml.ts";

const MARKER = String.raw`(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])`;
const DEEP_MARKDOWN = new RegExp(
  String.raw`^(?:(?:[ \t]{0,4}${MARKER}){${LIMITS.nesting + 1}}|[ \t]{${2 * LIMITS.nesting + 1},}${MARKER})`,
  "m",
);

/** All of JSON but its brackets and commas. A line's end also ends a string. */
const STRINGS_AND_WORDS = /"[^"\n]*"?|[^[\]{},"]+/g;

/** The limit that a file's text is past, as a clause. */
export function limitPassed(name: string, text: string): string | undefined {
  if (/\.(json|lock)$/.test(name)) {
    return jsonLimitPassed(
      text,
      LIMITS.jsonValues * (/^(marketplace|\.claude|(muster\.)?applied)\./.test(name) ? 25 : 1),
    );
  }
  if (name.endsWith(".yaml")) return yamlLimitPassed(text, "it");
  const end = /\.md$/i.test(name) && /^\uFEFF?---/.test(text) ? text.indexOf("---", 4) : -1;
  return end > 0 && yamlLimitPassed(text.slice(text.indexOf("\n"), end), "its frontmatter") ||
    markdownLimitPassed(text);
}

/** Any text can be imported as Markdown, but only one with an `@` or a comment is parsed. */
function markdownLimitPassed(text: string): string | undefined {
  const [mentions, comments] = [text.includes("@"), text.includes("<!--")];
  if (!mentions && !comments) return undefined;
  if (has(text, "@", LIMITS.mentions)) return over("it", LIMITS.mentions, "`@` signs");
  if (comments && has(text.slice(text.lastIndexOf("-->") + 1), "<!--", LIMITS.openComments)) {
    return over("it", LIMITS.openComments, "comments that are never closed");
  }
  return DEEP_MARKDOWN.test(text) ? tooDeep("it") : undefined;
}

function jsonLimitPassed(text: string, mostValues: number): string | undefined {
  let [depth, values] = [0, 0];
  for (const sign of text.replace(/\\["\\]/g, "").replace(STRINGS_AND_WORDS, "")) {
    if (sign === "]" || sign === "}") depth = Math.max(depth - 1, 0);
    else if (sign !== "," && ++depth > LIMITS.nesting) return tooDeep("it");
    else if (sign === "," && ++values > mostValues) return over("it", mostValues, "values");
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

/** Whether a text has more of a sign than a limit. */
function has(text: string, sign: string, limit: number): boolean {
  return text.split(sign, limit + 2).length > limit + 1;
}

function tooDeep(subject: string): string {
  return over(subject, LIMITS.nesting, "levels of nesting");
}

function over(subject: string, limit: number, unit: string): string {
  return `${subject} has over ${limit} ${unit}, which is Muster's limit`;
}
