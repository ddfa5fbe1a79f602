import { deepStrictEqual, equal, match, ok } from "node:assert/strict";
import fs from "node:fs";
import { kit } from "../changes/apply/project.ts";
import { folderWith, muster } from "../support/cli.ts";

Deno.test("apply takes a glob, goes on after a failure, and fleet shows the result", () => {
  const cwd = folderWith({ ...kit(), "r/a/.claude/settings.json": "{", "r/b/x": "", "r/c/x": "", "r/README.md": "" });
  const run = (...args) => muster(args, { cwd });
  const checked = run("apply", "r/[bc]", "kit", "--check");
  deepStrictEqual([checked.code, fs.readdirSync(`${cwd}/r/b`)], [1, ["x"]]);
  match(checked.stdout, /2 projects: 2 would change/);

  const { code, stdout } = run("apply", "r/*", "kit");
  match(
    stdout,
    /^failed +r\/a: .*ignores this whole file.*\nchanged +r\/b: .*\nchanged +r\/c: .*\n\n3 projects: 2 changed, 0 unchanged, 1 failed.\n$/,
  );
  equal(code, 1);

  const again = run("apply", "r/README.md", "r/b", "r/c", "kit", "--check", "--format", "json");
  deepStrictEqual([again.code, JSON.parse(again.stdout).summary], [0, { changed: 0, unchanged: 2, failed: 0 }]);
  fs.rmSync(`${cwd}/r/c/.claude/settings.json`);
  equal(run("apply", "r/c", "kit", "--check").code, 1);
  match(
    run("fleet", "r/*").stdout,
    /r\/a +no plugin applied\nr\/b +kit +0.1.0 +ok\nr\/c +kit +0.1.0 +drifted\n +settings.json is missing/,
  );
});

Deno.test("Arguments that could be read in two ways, or match nothing, write nothing", () => {
  const top = folderWith({ ...kit(), ...kit({ name: "other" }), "a/x": "", "b/x": "" });
  const rows = [
    [["../a", "../b"], /put a glob in quotes/],
    [["../a", "../b", "../other"], /not clear which to apply/],
    [["../z*"], /no folder matches/],
    [["../*", "--scope", "user", "--home", "../a"], /one project at most/],
  ];
  for (const [args, expected] of rows) {
    const { code, stderr } = muster(["apply", ...args], { cwd: `${top}/kit` });
    match(stderr, expected);
    equal(code, 2);
  }
  deepStrictEqual(fs.readdirSync(`${top}/a`), ["x"]);
});

Deno.test("The managed scope needs no project, and its removal leaves nothing", () => {
  const cwd = folderWith({ ...kit(), "etc/managed-settings.json": "{}" });
  const flags = ["--scope", "managed", "--managed", `${cwd}/etc`];
  equal(muster(["apply", "kit", ...flags], { cwd }).code, 0);
  ok(fs.existsSync(`${cwd}/etc/managed-settings.d/50-muster-kit.json`));
  muster(["apply", ...flags, "--remove"], { cwd: `${cwd}/kit` });
  deepStrictEqual(fs.readdirSync(`${cwd}/etc`), ["managed-settings.json"]);
});
