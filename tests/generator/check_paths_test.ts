import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { agent } from "../../core/lint/rules/_examples.ts";
import { folderWith, muster } from "../support/cli.ts";
import { repositoryWith } from "../support/git.ts";

const TYPO = "---\nname: a\ndescription: Works.\ntools: Raed\n---\nWork.\n";
const manifest = (name) => ({ name, keywords: "review" });
const HOOKS = { hooks: { Stop: [{ hooks: [{ type: "command", command: '"${CLAUDE_PLUGIN_ROOT}/stop.sh"' }] }] } };
const TWO = {
  "one/.claude-plugin/plugin.json": manifest("one"),
  "one/agents/a.md": TYPO,
  "one/agents/b.md": TYPO.replace("name: a", "name: b"),
  "one/hooks/hooks.json": HOOKS,
  "one/stop.sh": "#!/bin/sh\r\necho done\r\n",
  "one/README.md": "# One\n",
  "two/.claude-plugin/plugin.json": manifest("two"),
  "two/agents/a.md": TYPO,
  "src/main.ts": "",
};

function checked(cwd, ...args) {
  const { code, stdout, stderr } = muster(["check", "--format", "json", ...args], { cwd });
  ok(stdout, stderr);
  const report = JSON.parse(stdout);
  return { code, ...report, files: [...new Set(report.findings.map(({ file }) => file))] };
}

Deno.test("naming every file gives the findings of the folder, and naming some gives theirs", () => {
  const root = folderWith(TWO);
  const whole = checked(root).findings;
  const all = checked(root, ...Object.keys(TWO));
  deepStrictEqual(all.findings, whole);
  ok(all.files.includes("one/stop.sh") || all.files.includes("one/hooks/hooks.json"));
  const some = checked(root, "one/agents/b.md", "two", "two/agents/a.md", "one/hooks");
  deepStrictEqual(some.findings, whole.filter(({ file }) => /^two|b\.md$|^one\/hooks/.test(file)));
  deepStrictEqual([some.checked.plugins, some.checked.files], [1, 2]);
});

Deno.test("a file is judged with the other files, and under the muster.yaml above its plugin", () => {
  const root = folderWith({
    "muster.yaml": 'target: "2.1.200"\nrules:\n  plugin-lost: off\n',
    "kit/.claude-plugin/plugin.json": manifest("kit"),
    ".claude/agents/a.md": agent("same"),
    ".claude/agents/b.md": agent("same"),
  });
  const whole = checked(root).findings;
  ok(whole.some(({ file }) => file.startsWith(".claude/agents")));
  const named = checked(root, "kit/.claude-plugin/plugin.json", whole[0].file);
  deepStrictEqual([named.target.query, named.findings], [
    "2.1.200",
    whole.filter(({ file }) => file === whole[0].file),
  ]);
});

Deno.test("paths and globs start from the working folder, and for GitHub from the repository", () => {
  const { root } = repositoryWith(TWO);
  const cwd = path.join(root, "one/agents");
  const args = ["a.md", "b.md", "../../two/agents/a.md", "--ignore", "b.md"];
  deepStrictEqual(checked(cwd, ...args).files.sort(), [`${root.replaceAll("\\", "/")}/two/agents/a.md`, "a.md"].sort());
  const { stdout } = muster(["check", path.join(cwd, "a.md"), "--format", "github"]);
  match(stdout, /^::\w+ file=one\/agents\/a\.md,line=4/);
});

Deno.test("files that Claude Code does not load are skipped with a note, and a missing one is an error", () => {
  const cwd = folderWith(TWO);
  const { code, stdout, stderr } = muster(["check", "one/README.md", "src/main.ts"], { cwd });
  strictEqual(code, 0);
  match(stdout, /^No findings in 0 files, for Claude Code latest/);
  match(stderr, /Skipped one\/README\.md and src\/main\.ts: /);
  const missing = muster(["check", "one/agents/a.md", "one/agents/c.md"], { cwd });
  deepStrictEqual(missing, { code: 2, stdout: "", stderr: "error: there is no file or folder one/agents/c.md\n" });
});

Deno.test("a file has the finding of a misplaced folder that holds it, and a linked file has its findings by either name", () => {
  const root = folderWith({
    ".claude-plugin/plugin.json": { name: "kit" },
    ".claude-plugin/agents/a.md": agent("a"),
    "shared/b.md": TYPO,
    ".claude/agents/c.md": agent("c"),
  });
  const { files, checked: { files: amount }, notes } = checked(root, ".claude-plugin/agents/a.md");
  deepStrictEqual([files, amount, notes], [[".claude-plugin/agents"], 1, []]);
  if (Deno.build.os === "windows") return;
  fs.symlinkSync("../../shared/b.md", `${root}/.claude/agents/b.md`);
  deepStrictEqual(checked(root, "shared/b.md").files, [".claude/agents/b.md"]);
});

Deno.test("--fix edits only the named files", () => {
  const root = folderWith({
    ...TWO,
    ".claude-plugin/marketplace.json": { name: "m", owner: { name: "o" }, plugins: [] },
  });
  muster(["check", "--unsafe-fixes", "--target", ">=2.1.85", "one/.claude-plugin/plugin.json"], { cwd: root });
  const keywords = (name) => JSON.parse(fs.readFileSync(`${root}/${name}/.claude-plugin/plugin.json`, "utf8")).keywords;
  deepStrictEqual(["one", "two"].map(keywords), [["review"], "review"]);
  strictEqual(fs.readFileSync(`${root}/one/agents/a.md`, "utf8"), TYPO);
});

Deno.test("a baseline of any folder above applies to named files, and an update keeps its other entries", () => {
  const root = folderWith(TWO);
  const baseline = ["--baseline", "known.json"];
  const entries = () => JSON.parse(fs.readFileSync(`${root}/known.json`, "utf8")).findings;
  checked(root, "one", ...baseline, "--update-baseline");
  deepStrictEqual(checked(root, "one/agents/a.md", "two/agents/a.md", ...baseline).files, ["two/agents/a.md"]);
  const before = entries();
  fs.writeFileSync(`${root}/one/agents/a.md`, agent("a"));
  checked(root, "one/agents/a.md", ...baseline, "--update-baseline");
  ok(entries().length < before.length);
  deepStrictEqual(entries(), before.filter(({ file }) => file !== "agents/a.md"));
});

Deno.test("--since hides what the named files had, in each plugin", () => {
  const { root } = repositoryWith(TWO);
  fs.writeFileSync(`${root}/two/agents/c.md`, TYPO.replace("name: a", "name: c"));
  const named = ["one/agents/a.md", "two/agents/a.md"];
  const { files, since } = checked(root, ...named, "two/agents/c.md", "--since", "HEAD");
  deepStrictEqual([files, since.hidden], [["two/agents/c.md"], checked(root, ...named).findings.length]);
});
