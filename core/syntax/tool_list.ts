/**
 * The entries of a `tools` or `disallowedTools` value. Text splits at commas and spaces outside parentheses, and so
 * do the items of a list. Any other value has no entries.
 */
export function splitTools(value: unknown): string[] {
  return [value].flat().flatMap((item) => typeof item === "string" ? item.match(/(?:\([^)]*\)?|[^, (])+/g) ?? [] : [])
    .map((entry) => entry.trim()).filter(Boolean);
}
