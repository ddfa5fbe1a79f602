import { once } from "../../../base/once.ts";
import type { Entry } from "../../../source/entry.ts";
import { type Token, tokensOf } from "../outline.ts";
import type { Place } from "../terms.ts";

/** The value of `name` in a file's frontmatter. */
export const nameToken: (file: Entry) => Token | undefined = once((file: Entry) =>
  tokensOf(file.text ?? "", "frontmatter").findLast(({ path, isKey }) => !isKey && path.join() === "name")
);

/** Where an agent or a skill is defined: at its `name`, or at the start of a file that has none. */
export function definitionIn(file: Entry): Place {
  return {
    file,
    get extent() {
      const { start = 0, text = "" } = nameToken(file) ?? {};
      return { start: start + text.length - text.trimStart().length, end: start + text.trimEnd().length };
    },
  };
}
