import { once } from "../base/once.ts";
import type { Entry } from "../source/entry.ts";
import { agreedFields, type Frontmatter, readFrontmatter } from "../syntax/frontmatter.ts";
import { type Block, findBlock } from "../syntax/frontmatter_block.ts";
import { type JsonDocument, parseJson } from "../syntax/json.ts";
import { perRelease, type Release } from "../tables/releases/release.ts";

/** The text between a file's `---` fences. */
export const blockOf: (file: Entry) => Block | undefined = once((file: Entry) => findBlock(file.text ?? ""));

/** A file's frontmatter on a release. */
export const frontmatterOf: (file: Entry, release: Release) => Frontmatter = perRelease((file: Entry, release) => {
  const fields = agreedFields(file.text ?? "", release);
  return fields ? { reading: "yaml", fields } : readFrontmatter(file.text ?? "", release);
});

/** A file as JSON, or `undefined` when there is none to read. */
export const jsonOf: (file: Entry) => JsonDocument | undefined = once((file: Entry) =>
  file.text === undefined ? undefined : parseJson(file.text)
);

/** A test for files that hold some text, for picking out of a whole tree the few that are worth parsing. */
export function containing(text: string): (file: Entry) => boolean {
  return once((file: Entry) => file.text?.includes(text) ?? false);
}
