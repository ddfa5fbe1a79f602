import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import { agent } from "../../core/lint/rules/_examples.ts";
import { Repository } from "../../generator/git.ts";
import { check, fix, parseTarget, planSync, resolveContext } from "../../mod.ts";
import { found, sourceOf } from "../support/findings.ts";
import { repositoryWith } from "../support/git.ts";

const BROKEN = `\n${agent("a")}`;
const filesFound = (files, options) => [...new Set(found(files, options).map((line) => line.split(/[ :]/)[2]))];

Deno.test("a folder that git ignores is neither reported nor fixed", () => {
  const tree = { ".git/HEAD": "", ".claude/agents/a.md": BROKEN, ".venv/pkg/.claude/agents/a.md": BROKEN };
  const ways = [[".gitignore", ".venv/\r\n"], [".gitignore", "/.venv"], [".venv/.gitignore", "*"], [
    ".git/info/exclude",
    "pkg",
  ]];
  for (const [file, text] of ways) {
    const files = { ...tree, [file]: text };
    deepStrictEqual(filesFound(files), [".claude/agents/a.md"]);
    deepStrictEqual(Object.keys(fix(sourceOf(files), { unsafe: true }).files), [".claude/agents/a.md"]);
  }
  for (const more of [{ ".gitignore": ".VENV" }, { ".gitignore": "pkg/", ".venv/.gitignore": "!pkg/" }]) {
    strictEqual(filesFound({ ...tree, ...more }).length, 2);
  }
});

Deno.test("what a session loads is checked although git ignores it", () => {
  const files = { ".claude/settings.local.json": "{,}", "web/.claude/agents/a.md": BROKEN, ".mcp.json": "{,}" };
  deepStrictEqual(filesFound({ ...files, ".gitignore": ".claude/\n*.json\n" }), Object.keys(files).sort());
});

Deno.test("an ignored folder is checked when it is named, listed in a marketplace, or tracked", () => {
  const files = { ".git/HEAD": "", ".gitignore": "dist/", "CLAUDE.md": "", "dist/web/.claude/agents/a.md": BROKEN };
  deepStrictEqual(filesFound(files), []);
  deepStrictEqual(filesFound(files, { dir: "/dist" }), ["web/.claude/agents/a.md"]);
  const marketplace = { name: "m", owner: { name: "Team" }, plugins: [{ name: "kit", source: "./dist/kit" }] };
  const listed = { ...files, ".claude-plugin/marketplace.json": marketplace, "dist/kit/agents/a.md": BROKEN };
  match(filesFound(listed).join(), /dist\/kit\/agents\/a.md/);
  strictEqual(filesFound(files, { isTracked: () => true }).length, 1);

  const { root, git } = repositoryWith({ ".gitignore": "dist*/", "dist/a": "", "dist2/a": "" });
  git("add", "--force", "dist2");
  deepStrictEqual(["dist", "dist2"].map((name) => Repository.around(root).isTracked(`${root}/${name}`)), [false, true]);
});

Deno.test("an invalid muster.yaml in a tree is a finding, and the rest is checked", () => {
  const specs = [["name: kit\ntraget: latest\n", 2], ["name: kit\ndeny: [\n", 3], ["format: 9\n", 1], [
    { link: "gone" },
    1,
  ]];
  for (const [spec, line] of specs) {
    const files = {
      "kit/muster.yaml": spec,
      "kit/.claude-plugin/plugin.json": { name: "kit" },
      "kit/agents/a.md": BROKEN,
      "web/.claude/agents/a.md": BROKEN,
    };
    deepStrictEqual(found(files, { rule: "spec-invalid" }), [`error spec-invalid kit/muster.yaml:${line}`]);
    deepStrictEqual(filesFound(files, { target: undefined }), [
      "kit/agents/a.md",
      "kit/muster.yaml",
      "web/.claude/agents/a.md",
    ]);
    deepStrictEqual(Object.keys(fix(sourceOf(files), { unsafe: true }).files), ["web/.claude/agents/a.md"]);
    throws(() => check(sourceOf(files), { dir: "/kit" }), /muster.yaml/);
    throws(() => planSync(sourceOf({ ...files, "good/muster.yaml": "name: good" })), /kit\/muster.yaml/);
  }
});

Deno.test("context leaves out what `ignore` covers, unless it loads at start-up", () => {
  const source = sourceOf({
    "muster.yaml": "ignore: [tests/fixtures, docs]",
    "CLAUDE.md": "See @docs/style.md",
    "docs/style.md": "Tabs.",
    "tests/fixtures/a/CLAUDE.md": "A",
    "web/CLAUDE.md": "B",
  });
  const listed = (ignore) => {
    const [{ files, later }] = resolveContext(source, parseTarget("latest"), { ignore });
    return [...files, ...later].flatMap(({ file }) => file ?? []);
  };
  deepStrictEqual(listed(), ["/CLAUDE.md", "/docs/style.md", "/web/CLAUDE.md"]);
  deepStrictEqual(listed(["web/*.md"]), ["/CLAUDE.md", "/docs/style.md"]);
});
