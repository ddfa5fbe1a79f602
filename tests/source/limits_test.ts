import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { LIMITS } from "../../core/base/limits.ts";
import { globTest } from "../../core/syntax/glob.ts";
import { check, memorySource } from "../../mod.ts";
import { folderWith, muster, ROOT } from "../support/cli.ts";

const ON_UNIX = { ignore: Deno.build.os === "windows" };
const agent = (fields) => `---\nname: a\ndescription: D\ntools: Read\n${fields}\n---\n`;
const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const AGENT = ".claude/agents/a.md";
const SETTINGS = ".claude/settings.json";
const OTHER = { ".claude/agents/b.md": "---\nname: b\n---\n" };

const laughs = Array.from({ length: 9 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`).join(
  "\n",
);

for (
  const [what, path, within, past] of [
    ["8 MB", AGENT, agent("") + "x".repeat(1e6), agent("") + "x".repeat(LIMITS.fileBytes)],
    ["100000 characters", AGENT, agent(`x: ${"y".repeat(9e4)}`), agent(`x: ${"y".repeat(1e5)}`)],
    [
      "100 levels",
      AGENT,
      agent(`x: ${"[".repeat(60)}${"[],".repeat(60)}${"]".repeat(60)}`),
      agent(`x: ${nested(9000)}`),
    ],
    ["100 uses of aliases", AGENT, agent("x: &x [a]\ny: *x"), agent(laughs)],
    ["100 uses of aliases", AGENT, agent("x: a & *b"), agent("hooks: &x [*x]")],
    ["100 levels", SETTINGS, `{ "x": ${nested(99)}, "y": "${"[".repeat(200)}" }`, `{ "x": ${nested(1e5)} }`],
    [
      "20000 values",
      SETTINGS,
      `{ "x": [${Array(19_000).fill(1)}] }`,
      `{ "x": [${Array(21_000).fill(1)}] }`,
    ],
    ["100 levels", "CLAUDE.md", `${"> ".repeat(90)}a@b`, `${">".repeat(1e5)}@a`],
    ["10000 `@` signs", "CLAUDE.md", "a@b ".repeat(100), "@a ".repeat(10_001)],
    ["100 comments", "CLAUDE.md", "<!-- a -->".repeat(200), "<!--".repeat(101)],
  ]
) {
  Deno.test(`${path} past the limit of ${what} is left unchecked, and the other files are still checked`, () => {
    const findings = (text) =>
      check(memorySource({ [path]: text, ...OTHER }), { disable: ["setting-unknown"] }).findings;
    deepStrictEqual(findings(within).map(({ rule }) => rule), ["agent-skipped"]);
    const [own, other] = [true, false].map((isOwn) => findings(past).filter(({ file }) => file === path === isOwn));
    deepStrictEqual([own, other].map((list) => list.map(({ rule }) => rule)), [["file-unreadable"], ["agent-skipped"]]);
    match(own[0].message, new RegExp(`over ${what}.*Muster's limit`));
  });
}

Deno.test("a tree with too many files, or too much to read, is refused", () => {
  const endless = (names, size) => ({
    stat: (at) =>
      at.endsWith(".md") ? { kind: "file", size } : /^\/(agents)?$/.test(at) ? { kind: "directory" } : undefined,
    list: (at) => at === "/" ? ["agents"] : Array.from({ length: names }, (_, index) => `${index}.md`),
    read: () => agent(""),
  });
  throws(() => check(endless(LIMITS.entries, 1)), /UsageError: there are over 300000 files.*--ignore/);
  throws(() => check(endless(20, LIMITS.fileBytes)), /UsageError: there are over 128 MB to read/);
});

Deno.test("a flood of findings about one file is cut short, with a note", () => {
  const deny = Array.from({ length: 1000 }, (_, index) => `Bash(${index}`);
  const { findings, notes } = check(memorySource({ [SETTINGS]: JSON.stringify({ permissions: { deny } }) }));
  strictEqual(findings.length, LIMITS.findingsPerRule);
  deepStrictEqual(notes, [`${SETTINGS} has more than 200 findings of permission-malformed; the rest are left out.`]);
});

Deno.test("globs match as usual, and one with many stars does not backtrack", () => {
  for (
    const [glob, matching, others] of [
      ["**/a.md", ["a.md", "/x/.y/a.md"], ["xa.md", "a.mdx"]],
      ["src/**", ["src", "src/a/b"], ["srcs"]],
      ["a/**/b", ["a/b", "a/x/y/b"], ["a/xb"]],
      ["*.{js,ts}", ["a.js", ".b.ts"], ["x/a.js", "a,js"]],
      ["[!a-c]?(1)+", ["dé(1)+"], ["aa(1)+", "d/(1)+"]],
      ["a{b", ["a{b"], ["ab"]],
      [`${"*a".repeat(40)}b`, [`${"a".repeat(200)}b`], ["a".repeat(200)]],
    ]
  ) deepStrictEqual([...matching, ...others].filter(globTest(glob)), matching);
});

Deno.test("pipes, loops of links and keys such as __proto__ cause no crash", ON_UNIX, () => {
  const dir = folderWith({
    ...OTHER,
    [SETTINGS]: '{ "__proto__": { "agent": "x" }, "hooks": { "toString": [] }, "env": { "constructor": "1" } }',
    [AGENT]: agent("__proto__: { model: x }\nconstructor: null"),
  });
  strictEqual(spawnSync("mkfifo", [".claude/agents/pipe.md", "CLAUDE.md"], { cwd: dir }).status, 0);
  fs.symlinkSync("..", path.join(dir, ".claude/agents/up"));
  fs.symlinkSync("self.md", path.join(dir, ".claude/agents/self.md"));
  const { findings } = JSON.parse(muster(["check", dir, "--format=json"]).stdout);
  deepStrictEqual(
    findings.filter(({ file }) => file !== SETTINGS).map(({ rule, file }) => `${rule} ${path.basename(file)}`),
    ["agent-skipped b.md", "file-unreadable pipe.md", "file-unreadable self.md"],
  );
  strictEqual(muster(["context", dir, "--home", dir]).code, 0);
});

Deno.test("a closed pipe ends the run quietly", ON_UNIX, () => {
  const line = '"$0" run -A --quiet generator/main.ts gates --format json | head -c 1';
  const { stdout, stderr } = spawnSync("sh", ["-c", line, Deno.execPath()], { cwd: ROOT, encoding: "utf8" });
  deepStrictEqual([stdout, stderr], ["{", ""]);
});
