import { deepStrictEqual } from "node:assert";
import { fragmentIndex } from "../../core/base/fragment_index.ts";

Deno.test("fragmentIndex finds what trying every pattern would, in the same order", () => {
  const words = ["", "a", "rm", "git", "Push", "pushed", "--force", "-f", "job7", "job77"];
  const patterns = words.flatMap((first) => words.map((second) => [first, second]));
  const find = fragmentIndex(patterns, (pattern) => pattern);
  for (const text of [...patterns.map((pattern) => pattern.join(" ")), "GIT PUSH --force", "gi"]) {
    const expected = patterns.filter((pattern) =>
      pattern.every((word) => text.toLowerCase().includes(word.toLowerCase()))
    );
    deepStrictEqual(find(text), expected, text);
  }
});
