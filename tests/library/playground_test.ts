import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { inPage, inTree } from "../../examples/playground/files.ts";
import { ask, judge } from "../../examples/playground/judge.ts";
import { kindOf, KINDS, OTHER, pathFor } from "../../examples/playground/kinds.ts";
import { formatsOf } from "../../examples/playground/recognise.ts";
import { SAMPLES } from "../../examples/playground/samples.ts";
import { parseTarget, scaffold } from "../../mod.ts";

const LATEST = parseTarget("latest");
const json = JSON.stringify;
const pasted = (files) => Object.entries(files).map(([path, text]) => ({ path, text }));
const deny = (rule) => json({ permissions: { deny: [rule] } });
const decisionOn = (files, call) => ask(pasted(files), LATEST, { call, mode: "", as: "" })[0].decision;

Deno.test("each kind of file has a place where it is that kind, and where Muster reads its sample", () => {
  for (const kind of KINDS.filter(({ format }) => format !== "other" && format !== "tests")) {
    const text = SAMPLES[kind.format];
    const path = pathFor(kind, text, []);
    const { doubts, findings } = judge([{ path, text }], LATEST);
    deepStrictEqual([kindOf(path).label, inPage(inTree(path)), doubts], [kind.label, path, []]);
    deepStrictEqual(findings.filter(({ file }) => file !== path), []);
  }
  strictEqual(kindOf("hooks/check.sh"), OTHER);
});

Deno.test("a text is recognised, also when it is broken or saved with a byte order mark", () => {
  const cases = [
    ...Object.entries(SAMPLES).filter(([format]) => format !== "other"),
    ["settings", json({ fileSuggestion: { type: "command", command: "~/suggest.sh" } })],
    ["other", json({ version: "0.0.1", configurations: [{ name: "web" }] })],
    ["manifest", '\uFEFF{ "name": "my kit", "version": '],
    ["settings", '// Ours\n{ "name": "x", "permissions": { "allow": [,] } }'],
    ["settings", json({ hooks: { Stop: [{ hooks: [{ command: "$CLAUDE_PROJECT_DIR/a.sh" }] }] } })],
    ["hooks", json({ PreToolUse: [] })],
    ["skill", "---\nname: pdf\ndescription: Reads PDFs\n---\n# PDF\n"],
    ["agent", "\uFEFF---\nname: a\ndescription: Reviews\n---\nYou are a reviewer.\n"],
    ["agent", "name: a\ntools: Read\n---\nReview.\n"],
    ["other", json({ name: "app", scripts: {} })],
    ["other", "#!/bin/sh\n"],
    ["other", json([{ permissions: {} }])],
    ["settings", '"permissions": { "deny": [] }'],
    ["settings", '```json\n{ "permissions": {} }\n```\n'],
    ["instructions", "```sh\nmake\n```\nThen:\n```sh\nmake test\n```\n"],
    ["agent", "  ---\n  name: a\n  tools: Read\n  ---\n"],
    ["agent", "---\nname: a\nallowed-tools: Read\n---\nYou are a reviewer.\n"],
    ["settings", json({ hooks: {}, effortLevel: "high" })],
    ["manifest", json({ version: "1.0.0", description: "No name" })],
    ["mcp", json({ servers: { a: { command: "a" } } })],
    ["settings", "[{".repeat(100_000)],
    ["instructions", "/".repeat(100_000)],
  ];
  for (const [format, text] of cases) strictEqual(formatsOf(text)[0], format, text.slice(0, 80));
});

Deno.test("a file is in doubt when Muster does not read it, and not when another file names it", () => {
  const doubtful = (files) => judge(pasted(files), LATEST).doubts.map(({ path }) => path);
  deepStrictEqual(doubtful({ "CLAUDE.md": "@style.md\n", "style.md": "Be brief.", "notes.md": "Later." }), [
    "notes.md",
  ]);
  for (const path of ["settings.json", ".claude/hooks/more.json", "node_modules/a/.claude/settings.json"]) {
    deepStrictEqual(
      doubtful({ "CLAUDE.md": "Hello", ".claude/agents/a.md": SAMPLES.agent, [path]: deny("Read(.env)") }),
      [path],
    );
  }
  deepStrictEqual(doubtful({ "CLAUDE.md": deny("Read(.env)") }), ["CLAUDE.md"]);
});

Deno.test("no file of a generated plugin has a finding when it is pasted alone", () => {
  for (const [path, file] of Object.entries(scaffold({ name: "kit" }).files)) {
    const { findings } = judge([{ path: `kit/${path}`, text: file.text ?? file }], LATEST);
    deepStrictEqual([path, findings.map(({ message }) => message)], [path, []]);
  }
});

Deno.test("a muster.yaml is judged by the files that come from it, and they have no findings of their own", () => {
  const found = (files, target = LATEST) =>
    judge(pasted(files), target).findings.filter(({ severity }) => severity !== "note")
      .map(({ rule, file, line }) => `${rule} ${file}:${line}`);
  deepStrictEqual(found({ "kit/muster.yaml": "name: kit\ndeny: [Write(.env)]\n" }), [
    "path-rule-unused kit/muster.yaml:2",
  ]);
  deepStrictEqual(found({ "kit/muster.yaml": "name: kit\n" }, parseTarget("2.1.70")), [
    "plugin-lost kit/muster.yaml:1",
  ]);
  const { files } = scaffold({ name: "kit" });
  for (const path of Object.keys(files)) {
    const pair = ["muster.yaml", path].map((path) => [`kit/${path}`, files[path].text ?? files[path]]);
    deepStrictEqual(found(Object.fromEntries(pair)), [], path);
  }
});

Deno.test("a test of a call that a hook sees has no verdict, and the others keep theirs", () => {
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "exit 2" }] }] };
  const { findings, doubts } = judge(
    pasted({
      ".claude/settings.json": json({ hooks }),
      "muster.test.yaml": "tests:\n  - deny:\n      - Bash(make)\n      - Read(a.txt)\n",
    }),
    LATEST,
  );
  deepStrictEqual(findings.map(({ line }) => line), [4]);
  match(doubts[0].reason, /^a hook may decide `Bash\(make\)`/);
});

Deno.test("messages and rows name files as the page does", () => {
  const { findings, groups } = judge(
    pasted({
      ".claude/rules/long.md": "A line.\n".repeat(600),
      "/etc/claude-code/managed-settings.json": "{}",
    }),
    LATEST,
  );
  match(findings[0].message, /^`\.claude\/rules\/long\.md` has/);
  deepStrictEqual(groups.flatMap(({ rows }) => rows).map(({ name }) => name).sort(), [
    ".claude/rules/long.md",
    "/etc/claude-code/managed-settings.json",
  ]);
});

Deno.test("a call is decided by user and managed settings too, and a path outside the project is outside it", () => {
  for (const path of [".claude/settings.json", "~/.claude/settings.json", "/etc/claude-code/managed-settings.json"]) {
    strictEqual(decisionOn({ [path]: deny("Read(~/.ssh/**)") }, "Read(~/.ssh/id_rsa)"), "deny", path);
  }
  deepStrictEqual(["Read(a.txt)", "Read(/etc/hosts)"].map((call) => decisionOn({ "CLAUDE.md": "Hello" }, call)), [
    "allow",
    "ask",
  ]);
});

Deno.test("the policy of a muster.yaml decides calls, and a test that fails is a finding", () => {
  const { files } = scaffold({ name: "kit" });
  const spec = { "kit/muster.yaml": files["muster.yaml"] };
  strictEqual(decisionOn(spec, "Read(.env)"), "deny");
  const tests = { "kit/muster.test.yaml": "tests:\n  - deny:\n      - Read(.env)\n      - Read(a.txt)\n" };
  const { findings, doubts } = judge(pasted({ ...spec, ...tests }), LATEST);
  deepStrictEqual([findings.map(({ file, line }) => `${file}:${line}`), doubts], [["kit/muster.test.yaml:4"], []]);
  match(findings[0].message, /^`Read\(a\.txt\)` gets allow, not deny/);
  ok(judge(pasted(tests), LATEST).doubts[0].reason.startsWith("add the settings"));
});
