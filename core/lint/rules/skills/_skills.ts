import { frontmatterOf } from "../../../model/parsed.ts";
import { writtenField } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import type { Release } from "../../../tables/releases/release.ts";

/** The text that the frontmatter of a skill or command gives a key. A file without the key reads no gate. */
export function skillField(file: Entry, key: string, release: Release): string | undefined {
  const written = file.text?.includes(key) && writtenField(file, key);
  const value = written ? frontmatterOf(file, release).fields.get(key) : undefined;
  return typeof value === "object" || value === undefined || value === "" ? undefined : String(value);
}
