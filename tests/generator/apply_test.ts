import { deepStrictEqual, equal, match, ok } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { DEPTH, kit } from "../changes/apply/project.ts";
import { folderWith, muster } from "../support/cli.ts";

Deno.test("apply writes through a linked settings file, keeps its mode, and takes everything back", () => {
  const before = '{\r\n\t"model": "opus"\r\n}';
  const cwd = folderWith({ ...kit(), "dotfiles/s.json": before, "shop/.claude/.keep": "" });
  const [real, link] = [`${cwd}/dotfiles/s.json`, `${cwd}/shop/.claude/settings.json`];
  fs.chmodSync(real, 0o640);
  const { mode } = fs.statSync(real);
  fs.symlinkSync(real, link);
  const rehearsal = muster(["apply", "shop", "kit", "--dry-run"], { cwd });
  match(rehearsal.stdout, /^changed +shop\/.claude\/settings.json$/m);
  match(rehearsal.stderr, /Dry run: nothing was written\.\n$/);
  equal(fs.readFileSync(real, "utf8"), before);
  equal(muster(["apply", "shop", "kit"], { cwd }).code, 0);
  equal(JSON.parse(fs.readFileSync(real, "utf8")).env[DEPTH], "1");
  muster(["apply", "shop", "kit", "--remove"], { cwd });
  deepStrictEqual([fs.readFileSync(real, "utf8"), fs.statSync(real).mode], [before, mode]);
  ok(fs.lstatSync(link).isSymbolicLink());
  deepStrictEqual(fs.readdirSync(`${cwd}/shop/.claude`).sort(), [".keep", "settings.json"]);
});

Deno.test("The local record stays out of git, and the last scope to leave removes the folder", () => {
  const cwd = folderWith(kit());
  spawnSync("git", ["init", "-q", "shop"], { cwd });
  for (const scope of ["project", "local"]) muster(["apply", "shop", "kit", "--scope", scope], { cwd });
  const untracked =
    spawnSync("git", ["status", "--porcelain", "-uall"], { cwd: `${cwd}/shop`, encoding: "utf8" }).stdout;
  deepStrictEqual(untracked.match(/muster.*/g), ["muster.applied.json"]);
  for (const scope of ["project", "local"]) muster(["apply", "shop", "kit", "--scope", scope, "--remove"], { cwd });
  deepStrictEqual(fs.readdirSync(`${cwd}/shop`), [".git"]);
});

Deno.test("The user scope follows CLAUDE_CONFIG_DIR unless --home is given, and doctor looks there too", () => {
  const cwd = folderWith({ ...kit(), "shop/a": "" });
  const run = (...args) =>
    JSON.parse(muster([...args, "--format", "json"], { cwd, env: { CLAUDE_CONFIG_DIR: `${cwd}/config` } }).stdout);
  equal(run("apply", "shop", "kit", "--scope", "user").files[0].path, `${cwd}/config/settings.json`);
  equal(
    run("doctor", "kit", "--project", "shop", "--managed", "none").lines.find(({ check }) => check === "settings")
      .status,
    "ok",
  );
  equal(
    run("apply", "shop", "kit", "--scope", "user", "--home", "me").files[0].path,
    `${cwd}/me/.claude/settings.json`,
  );
});
