import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { folderWith, muster } from "../support/cli.ts";

const SETTINGS = '{\r\n\t"model": "opus",\r\n\t"permissions": { "deny": ["WebSearch"] }\r\n}\r\n';

Deno.test("a plugin's whole history: init, edit, add, a new target, sync, apply, release, remove", () => {
  const cwd = folderWith({ ".claude/settings.json": SETTINGS });
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
  const read = (file) => fs.readFileSync(path.join(cwd, file), "utf8");
  const edit = (file, from, to) => fs.writeFileSync(path.join(cwd, file), read(file).replace(from, to));
  const denied = (file) => JSON.parse(read(file)).permissions.deny;
  const commit = () => [git("add", "-A"), git("commit", "-qm", "Work")];
  function run(line, exit = 0) {
    const { code, stdout, stderr } = muster(line.split(" "), { cwd });
    strictEqual(code, exit, `${line}\n${stdout}${stderr}`);
    return stdout + stderr;
  }
  git("init", "-q");
  for (
    const setting of ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false", "tag.gpgsign=false"]
  ) {
    git("config", ...setting.split("="));
  }

  run("init tools/kit --marketplace-name shop --target >=2.1.62");
  edit("tools/kit/muster.yaml", "deny:\n", "deny:\n  - Agent(kit:lab:*)\n");
  run("sync --check");
  run("add agent lab/idea tools/kit");
  ok(denied("tools/kit/settings/project.json").includes("Task(kit:lab:idea)"));

  edit("tools/kit/muster.yaml", ">=2.1.62", ">=2.1.240");
  run("sync --check", 1);
  run("sync");
  ok(denied("tools/kit/settings/project.json").includes("Agent(kit:lab:idea)"));

  edit("tools/kit/settings/project.json", '"deny": [', '"deny": [\n      "WebFetch",');
  match(run("sync", 1), /WebFetch[^]*`deny`/);
  edit("tools/kit/muster.yaml", "deny:\n", "deny:\n  - WebFetch\n");
  run("sync");

  run("apply . tools/kit --claude-md");
  const merged = denied(".claude/settings.json");
  deepStrictEqual([...merged.slice(0, 2), merged.at(-1)], ["WebFetch", "Agent(kit:lab:idea)", "WebSearch"]);
  deepStrictEqual(JSON.parse(read(".claude/settings.json")).enabledPlugins, { "kit@shop": true });
  run("check --strict");

  run("release minor tools/kit", 2);
  commit();
  run("release minor tools/kit");
  deepStrictEqual([git("tag", "--points-at", "HEAD"), git("status", "--short")], ["kit--v0.2.0", ""]);
  strictEqual(JSON.parse(read("tools/kit/.claude-plugin/plugin.json")).version, "0.2.0");

  edit("tools/kit/muster.yaml", "  - WebFetch\n", "");
  run("sync");
  match(run("check --strict", 1), /version-unchanged/);
  run("apply . tools/kit");
  ok(!denied(".claude/settings.json").includes("WebFetch"));
  commit();
  run("release patch tools/kit");
  run("check --strict");

  run("apply . tools/kit --remove");
  strictEqual(read(".claude/settings.json"), SETTINGS);
  deepStrictEqual(fs.readdirSync(path.join(cwd, ".claude")), ["settings.json"]);
  ok(!fs.existsSync(path.join(cwd, "CLAUDE.md")));
});
