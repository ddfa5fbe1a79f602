import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { check, reportOf } from "../../core/lint/check.ts";
import { liveCheck } from "../../core/lint/live.ts";
import { RULES } from "../../core/lint/rules/mod.ts";
import { memorySource } from "../../core/source/memory.ts";
import { scaffold, UsageError } from "../../mod.ts";
import { EXAMPLES, faultyTree, mutated, property } from "./support.ts";

const KIT = scaffold({ name: "kit" }).files;
const TARGETS = [undefined, undefined, "latest", "2.1.85 || 2.1.240"];

/** A live check over files that can be replaced. */
function opened(files, options) {
  let current = memorySource(files);
  const source = Object.fromEntries(["stat", "list", "read"].map((key) => [key, (path) => current[key](path)]));
  const live = liveCheck(source, options);
  const edit = (path, file) => {
    const others = Object.entries(files).filter(([name]) => !`${name}/`.startsWith(`${path}/`));
    files = Object.fromEntries(file === null ? others : [...others, [path, file]]);
    current = memorySource(files);
    live.changed(`/${path}`);
  };
  return { live, source, edit };
}

function outcome(compute) {
  try {
    return compute();
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

function history(random) {
  const start = random.chance(0.2) ? { ...KIT } : faultyTree(random);
  const texts = { ...start };
  const edits = Array.from({ length: 12 }, () => {
    const path = random.pick(Object.keys(texts));
    const text = texts[path].text ?? texts[path];
    return random.weighted([
      [4, () => [[path, typeof text === "string" ? mutated(text, random) : ""]]],
      [2, () => [[path, texts[path]]]],
      [3, () => {
        const [example, folder] = [random.pick(EXAMPLES), random.pick(["", "", "sub/"])];
        const added = Object.entries(example).map(([name, file]) => [folder + name, file]);
        Object.assign(texts, Object.fromEntries(added));
        return added;
      }],
      [1, () => [[path, null]]],
      [1, () => [[path.split("/")[0], null]]],
      [1, () => [[path, { link: `/${random.pick(Object.keys(texts))}` }]]],
      [0.5, () => [[path, "[".repeat(500)]]],
      [0.5, () => [["muster.yaml", `format: 1\ntarget: ">=2.1.${random.between(300, 358)}"\nplatforms: [windows]\n`]]],
    ])();
  });
  return { start, edits, target: random.pick(TARGETS) };
}

property("after any edits, a live check finds what a fresh one finds", 15, history, ({ start, edits, target }) => {
  const { live, source, edit } = opened(start, { target });
  for (const batch of [[], ...edits]) {
    for (const [path, file] of batch) edit(path, file);
    deepStrictEqual(outcome(() => reportOf(live.run())), outcome(() => check(source, { target })));
  }
});

Deno.test("an edit runs the rules again only for the files that depend on it", () => {
  const agent = (name) => `---\nname: ${name}\ndescription: Works.\n---\nWork.\n`;
  const { live, edit } = opened({
    "a/.claude-plugin/plugin.json": '{ "name": "a" }',
    "a/agents/one.md": agent("one"),
    "b/.claude-plugin/plugin.json": '{ "name": "b" }',
    "b/agents/two.md": agent("two"),
    "b/commands/go.md": '---\ndescription: Go.\n---\nUse subagent_type: "a:one".\n',
  });
  const misses = () => live.run().rawFindings.filter(({ rule }) => rule === "subagent-type-misses").length;
  strictEqual(misses(), 0);

  const ran = new Set();
  const originals = RULES.map(({ check }) => check);
  RULES.forEach((rule, at) => rule.check = (it, ...rest) => (ran.add(it.file.path), originals[at](it, ...rest)));
  try {
    live.run();
    deepStrictEqual([...ran], []);
    edit("a/agents/one.md", agent("ones"));
    strictEqual(misses(), 1);
    ok(ran.has("/a/agents/one.md") && ran.has("/b/commands/go.md"));
    ok(!ran.has("/b/agents/two.md") && !ran.has("/b/.claude-plugin/plugin.json"), [...ran].join());
  } finally {
    RULES.forEach((rule, at) => rule.check = originals[at]);
  }
});
