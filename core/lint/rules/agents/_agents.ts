import { AGENT_KEYS } from "../../../model/agents/fields.ts";
import type { Entry } from "../../../source/entry.ts";

const fold = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");
const BY_FOLDED = new Map([...AGENT_KEYS.map((key) => [fold(key), key] as const), ["allowedtools", "tools"]]);

/** The agent key that a key spells but for case and separators, or under the name that skills use. */
export function keySpelledBy(key: string): string | undefined {
  return BY_FOLDED.get(fold(key));
}

/** Whether a file's name says that it is for people. */
export function isDocumentation(file: Entry): boolean {
  return /^(readme|changelog|contributing|license|index|claude|agents)\./i.test(file.name);
}
