import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { DEFAULT_DENY } from "../../core/scaffold/presets.ts";
import { scaffold } from "../../core/scaffold/scaffold.ts";
import { parseSpec } from "../../core/spec/parse.ts";
import { folderWith, muster } from "../support/cli.ts";

Deno.test("init with no arguments writes team-kit and lists each file", () => {
  const cwd = folderWith();
  const { code, stdout, stderr } = muster(["init"], { cwd });
  strictEqual(code, 0, stderr);
  for (const [name, text] of Object.entries(scaffold().files)) {
    strictEqual(fs.readFileSync(path.join(cwd, "team-kit", name), "utf8"), text);
    ok(stdout.includes(`created   ${path.join("team-kit", name)}\n`), name);
  }
  match(stderr, /claude plugin install team-kit@team-kit/);
});

Deno.test("init takes its flags, makes a name of the folder's, and quotes the commands that it prints", () => {
  const cwd = folderWith({ "Our Kit's/.git/HEAD": "" });
  const flags = "--deny WebFetch WebSearch --max-depth 2 --deny Edit --preset minimal --runtime deno".split(" ");
  const { code, stderr } = muster(["init", "Our Kit's", ...flags], { cwd });
  strictEqual(code, 0, stderr);
  const spec = parseSpec(fs.readFileSync(path.join(cwd, "Our Kit's/muster.yaml"), "utf8"));
  deepStrictEqual([spec.name, spec.limits.depth, spec.guard.runtime], ["our-kit-s", 2, "deno"]);
  deepStrictEqual(spec.deny, [...DEFAULT_DENY, "WebFetch", "WebSearch", "Edit"]);
  deepStrictEqual(fs.readdirSync(path.join(cwd, "Our Kit's/agents")), ["research"]);
  ok(stderr.includes(`claude --plugin-dir './Our Kit'\\''s'`), stderr);
});

Deno.test("init refuses a folder that holds files, by name", () => {
  const cwd = folderWith({ "kit/notes.txt": "mine" });
  const { code, stderr } = muster(["init", "kit"], { cwd });
  strictEqual(code, 2);
  match(stderr, /kit already holds notes.txt/);
  deepStrictEqual(fs.readdirSync(path.join(cwd, "kit")), ["notes.txt"]);
});

Deno.test("init writes nothing on a dry run or after a mistake", () => {
  const cwd = folderWith();
  for (
    const [flags, exit, message] of [
      [["--dry-run"], 0, /nothing was written/],
      [["--name", "../x"], 2, /`x` would do/],
      [["--deny", "Bash(rm"], 2, /not a permission rule/],
      [["--max-depth", "0"], 2, /whole number/],
      [["--target", "<1"], 2, /holds no release/],
    ]
  ) {
    const { code, stderr } = muster(["init", ...flags], { cwd });
    strictEqual(code, exit, stderr);
    match(stderr, message);
    deepStrictEqual(fs.readdirSync(cwd), []);
  }
});
