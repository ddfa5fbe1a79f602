import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { agent, MANIFEST, markdown } from "../../core/lint/rules/_examples.ts";
import { folderWith, muster } from "../support/cli.ts";

const hostile = () =>
  folderWith({
    ".git/HEAD": "",
    [`my tools/${MANIFEST}`]: { name: "kit" },
    "my tools/agents/a,b.md": markdown('name: "x\\n::error::100%\\e[2J[a](b){0}"', "tools: Read"),
  });

Deno.test("--format github gives one command a finding, with paths from the repository's root", () => {
  const { stdout } = muster(["check", "my tools", "--format", "github"], { cwd: hostile() });
  match(
    stdout,
    /^::warning file=my tools\/agents\/a%2Cb\.md,line=1,col=1,title=Muster%3A agent-undescribed::.*100%25\\u001b.*%0AReleases: .*\n$/,
  );
});

Deno.test("--format sarif names each result's rule and place, and keeps names text", () => {
  const { version, runs: [{ tool, results: [result] }] } = JSON.parse(
    muster(["check", "my tools", "--format", "sarif"], { cwd: hostile() }).stdout,
  );
  deepStrictEqual([version, result.level, tool.driver.rules[result.ruleIndex].id], ["2.1.0", "warning", result.ruleId]);
  strictEqual(result.locations[0].physicalLocation.artifactLocation.uri, "my%20tools/agents/a%2Cb.md");
  ok(result.message.text.includes("\\[a\\](b){{0}}"), result.message.text);
});

Deno.test("with a baseline only new findings fail, and a moved line is not new", () => {
  const cwd = folderWith({ ".claude/agents/a.md": agent("team:a") });
  const run = (...flags) => muster(["check", "--baseline", "base.json", ...flags], { cwd });
  match(run().stderr, /no baseline base\.json; add --update-baseline/);
  strictEqual(run("--update-baseline").code, 0);
  fs.writeFileSync(path.join(cwd, ".claude/agents/a.md"), agent("team:a").replace("---\n", "---\n# moved\n\n"));
  match(run().stdout, /^No findings.*hides 1 known finding\.\n$/);
  fs.writeFileSync(path.join(cwd, ".claude/agents/b.md"), agent("team:b"));
  const { code, stdout } = run("--format", "json");
  deepStrictEqual([code, JSON.parse(stdout).findings.map(({ file }) => file)], [1, [".claude/agents/b.md"]]);
});

Deno.test("--fix writes the file, unless it is a dry run, and keeps stdout for the report", () => {
  const cwd = folderWith({ [MANIFEST]: '{ "name": "kit", "author": "Ops" }' });
  const run = (...flags) => muster(["check", "--target", ">=2.1.85", "--fix", "--format", "json", ...flags], { cwd });
  deepStrictEqual([run("--dry-run").code, fs.readFileSync(path.join(cwd, MANIFEST), "utf8")], [
    1,
    '{ "name": "kit", "author": "Ops" }',
  ]);
  const { code, stdout, stderr } = run();
  deepStrictEqual([code, JSON.parse(stdout).findings], [0, []]);
  match(stderr, /changed .*plugin\.json\nMade 1 fix\./);
  strictEqual(fs.readFileSync(path.join(cwd, MANIFEST), "utf8"), '{ "name": "kit", "author": { "name": "Ops" } }');
  match(run().stderr, /^Made 0 fixes/);
});
