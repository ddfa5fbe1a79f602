import { deepStrictEqual, ok } from "node:assert";
import { agreedFields, readFrontmatter } from "../../core/syntax/frontmatter.ts";
import { simpleFields } from "../../core/syntax/simple_yaml.ts";
import { parseDocument } from "../../core/syntax/yaml.ts";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { Random } from "../../tools/random.ts";

const KEYS = ["name", "description", "a-b", "true", "Null", "name", "x y", "e1"];
const WORDS = ["Use", "it", "x", "null", "TRUE", "e3", "no", "a,b", "é", "—", "語", "http://a/b", "(c)", "it's"];
const SIGNS = [...` :#"'\\\t\r[]{}&*!|>%@\`-?.~\u00a0\u2028\ufeff`, ": ", " #", "\n ", "\n", "1"];

Deno.test("where simpleFields has an answer, it is the parser's, and agreed fields are every release's", () => {
  const random = new Random(7);
  const part = () => random.chance(0.15) ? random.pick(SIGNS) : random.pick(WORDS) + random.pick(["", " ", ""]);
  const line = () => {
    const value = Array.from({ length: random.pick([1, 2, 4]) }, part).join("");
    return `${random.pick(KEYS)}: ${random.chance(0.3) ? `"${value}"` : value}\n`;
  };
  let answered = 0;
  for (let round = 0; round < 6000; round++) {
    const yaml = line() + (random.chance(0.5) ? line() : "");
    const fields = simpleFields(yaml);
    if (!fields) continue;
    answered++;
    const document = parseDocument(yaml);
    deepStrictEqual([yaml, [], [...fields]], [yaml, document.errors, Object.entries(document.toJS())]);
    const text = `---\n${yaml}---\n`;
    for (const release of [RELEASES[0], RELEASES.at(-1)].map(releaseAt)) {
      const agreed = agreedFields(text, release);
      if (agreed) deepStrictEqual([yaml, agreed], [yaml, readFrontmatter(text, release).fields]);
    }
  }
  ok(answered > 500, String(answered));
});
