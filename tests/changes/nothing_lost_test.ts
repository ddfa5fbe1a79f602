import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { planBaseline } from "../../core/changes/baseline.ts";
import { agent } from "../../core/lint/rules/_examples.ts";
import { baselineText, check, fix, memorySource, planAdoption, readFrontmatter } from "../../mod.ts";
import { apply, kit } from "./apply/project.ts";

Deno.test("adopt --move keeps an agent that a link leads to", () => {
  const original = { ".claude/agents/a.md": agent("a") };
  const adopted = Object.entries(planAdoption(memorySource(original), { into: "kit", target: "latest" }).files);
  const move = (links) => {
    const files = {
      ...original,
      ...Object.fromEntries(adopted.map(([path, text]) => [`kit/${path}`, text])),
      ...links,
    };
    return planAdoption(memorySource(files), { into: "kit", move: true });
  };
  for (
    const [path, link] of [
      ["kit/agents/a.md", "../../.claude/agents/a.md"],
      ["kit/agents/other.md", "/.claude/agents/a.md"],
      ["kit/agents", "../.claude/agents"],
      [".github/agents/a.md", "../../.claude/agents/a.md"],
    ]
  ) {
    const { heldBack, plan } = move({ [path]: { link } });
    deepStrictEqual(heldBack, [{ file: ".claude/agents/a.md", reason: `the symbolic link ${path} leads to it` }]);
    deepStrictEqual(plan.files, []);
  }
  strictEqual(move({ "docs/agents": { link: "../.claude/agents" } }).moves.length, 1);
});

Deno.test("only a baseline, or an empty file, is replaced by a baseline", () => {
  const report = check(memorySource({ ".claude-plugin/plugin.json": '{ "name": "my kit" }' }));
  const baseline = baselineText(report);
  const replace = (text) => planBaseline(memorySource({ "b.json": text }), "/b.json", "new").plan.files[0].after;
  const conflicted = baseline.replace("    {", "<<<<<<< HEAD\n=======\n>>>>>>> main\n    {");
  for (const text of ["", "\n", baseline, conflicted, JSON.stringify(report), baselineText({ findings: [] })]) {
    strictEqual(replace(text), "new");
  }
  const others = [
    '{ "name": "shop" }',
    "# Notes",
    "[]",
    '{ "findings": [{ "id": 1 }] }',
    '{ "findings": [], "by": "x" }',
  ];
  for (const text of others) throws(() => replace(text), /b.json is not a baseline/);
  throws(() => replace('{ "format": 2, "findings": [] }'), /newer Muster/);
});

Deno.test("any change to the block's content is an edit, and a formatter's work is none", () => {
  const path = "/shop/CLAUDE.md";
  const applied = { ...kit(), "/kit/delegation.md": "Keep *size* < 5, and a_b.\n\n- Ask first.\n" };
  apply(applied, { claudeMd: true });
  const edits = [["first.", "first. >= ❌"], ["<", ">"], ["first.", "first?"], ["Ask first", "~~Ask first~~"], [
    "end kit",
    "end kit ours",
  ]]
    .map(([from, to]) => applied[path].replace(from === "<" ? / < / : from, to));
  for (const text of edits) {
    for (const options of [{}, { remove: true }, { claudeMd: false }]) {
      const files = { ...applied, [path]: text, "/kit/delegation.md": "Other rules." };
      match(apply(files, options).notes[0], /was edited/);
      strictEqual(files[path], text);
    }
  }
  const formatted = applied[path].replace("*size*", "_size_").replace("a_b", "a\\_b").replace(", and", ",\nand")
    .replace(/^- /gm, "*   ").replaceAll("\n", "\r\n");
  const files = { ...applied, [path]: formatted };
  apply(files);
  strictEqual(files[path], formatted);
  apply(Object.assign(files, { "/kit/delegation.md": "Other rules." }));
  match(files[path], /Other rules/);
});

Deno.test("quoting a description that spills over leaves every line after it as it is", () => {
  const spilled = "description: Use when: asked. Example:\nContext: a review\nuser: check this\nand more";
  const fixed = (path, rest) =>
    fix(memorySource({ [path]: `---\nname: a\n${spilled}\n${rest}\n---\nGo.\n` }), { target: "latest", unsafe: true })
      .files[path];
  const lines = [
    "initialPrompt: go",
    "omitClaudeMd: true",
    "x-team: web",
    '"tools": Read',
    "Model: opus",
    "# why\ncolor: red",
  ];
  for (const rest of lines) {
    const text = fixed(".claude/agents/a.md", rest);
    ok(text.endsWith(`"\n${rest.replace("Model", "model")}\n---\nGo.\n`), text);
    match(readFrontmatter(text, "2.1.358").fields.get("description"), /user: check this\nand more$/);
  }
  strictEqual(fixed(".claude/agents/a.md", "  initialPrompt: go"), undefined);
});
