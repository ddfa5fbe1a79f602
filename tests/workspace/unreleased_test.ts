import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { check } from "../../core/lint/check.ts";
import { absolute, disk } from "../../generator/disk.ts";
import { Repository } from "../../generator/git.ts";
import { folderWith, muster } from "../support/cli.ts";
import { repositoryWith } from "../support/git.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const MARKET = ".claude-plugin/marketplace.json";
const kit = (folder, name = "kit", version = "1.0.0") => ({
  [`${folder}/${MANIFEST}`]: { name, version },
  [`${folder}/notes.md`]: "One",
});

function compared(dir, { base = undefined, ...options } = {}) {
  const history = Repository.around(dir);
  if (base) history.compareWith(base);
  const { findings, notes } = check(disk, { dir: absolute(dir), history, ...options });
  const own = findings.filter(({ rule }) => rule === "version-unchanged");
  return { said: own.map(({ file, help }) => `${file}: ${help.split("deliver ")[1]}`), notes };
}
const QUIET = { said: [], notes: [] };

function tagged(files = kit("tools/kit")) {
  const repository = repositoryWith(files);
  repository.git("tag", "-a", "kit--v1.0.0", "-m", "Release");
  return repository;
}

Deno.test("committed, edited, deleted and untracked files count, until the version is raised", () => {
  const { root, commit, write } = tagged({ ...kit("tools/kit"), "tools/kit/old.md": "", ".gitignore": "*.log" });
  commit({ "README.md": "Root", "tools/kit-two/a.md": "" });
  write("tools/kit/run.log", "");
  deepStrictEqual(compared(root), QUIET);
  commit({ "tools/kit/é b.md": "New" });
  write("tools/kit/new/a.md", "");
  fs.rmSync(path.join(root, "tools/kit/old.md"));
  deepStrictEqual(compared(root).said, [`tools/kit/${MANIFEST}: \`new/a.md\`, \`old.md\` and \`é b.md\``]);
  write("tools/kit/notes.md", "Two");
  const link = path.join(folderWith(), "link");
  fs.symlinkSync(path.join(root, "tools/kit"), link, "junction");
  deepStrictEqual(compared(link).said, [`${MANIFEST}: \`new/a.md\`, \`notes.md\`, \`old.md\` and 1 more`]);
  deepStrictEqual(compared(root, { disable: ["version-unchanged"] }), QUIET);
  deepStrictEqual(compared(root, { ignore: ["**/*.md"] }), QUIET);
  write(`tools/kit/${MANIFEST}`, { name: "kit", version: "1.0.1" });
  deepStrictEqual(compared(root).said, []);
  match(compared(root).notes[0], /no `kit--v1.0.1` yet/);
});

Deno.test("an edit that undoes a committed one is no change", () => {
  const { root, commit, write } = tagged();
  commit({ "tools/kit/notes.md": "Two", "tools/kit/more.md": "" });
  write("tools/kit/notes.md", "One");
  fs.rmSync(path.join(root, "tools/kit/more.md"));
  deepStrictEqual(compared(root), QUIET);
});

Deno.test("a plugin at the root does not own the workflows or other plugins, and one never released is left alone", () => {
  const { root, commit } = tagged({ ...kit("."), ...kit("more/inner", "inner") });
  commit({ ".github/workflows/a.yml": "", "more/inner/notes.md": "Two" });
  deepStrictEqual(compared(root), QUIET);
  commit({ "notes.md": "Two" });
  deepStrictEqual(compared(root).said, [`${MANIFEST}: \`notes.md\``]);
});

Deno.test("a base is compared from where HEAD left it, with versions from manifests or the marketplace", () => {
  const market = (version) => ({ name: "m", owner: { name: "o" }, plugins: [{ name: "b", source: "./b", version }] });
  const { root, git, commit } = repositoryWith({ ...kit("a", "a"), "b/notes.md": "", [MARKET]: market("1") });
  git("branch", "topic");
  commit({ "a/on-main.md": "" });
  git("switch", "topic");
  commit(kit("fresh", "fresh"));
  deepStrictEqual(compared(root, { base: "main" }), QUIET);
  commit({ "a/notes.md": "Two", "b/notes.md": "Two" });
  deepStrictEqual(compared(root, { base: "main" }).said, [`${MARKET}: \`notes.md\``, `a/${MANIFEST}: \`notes.md\``]);
  commit({ [MARKET]: market("2"), ...kit("a", "a", "1.1.0") });
  deepStrictEqual(compared(root, { base: "main" }), QUIET);
  for (const base of ["nope", "--all", "-h"]) throws(() => compared(root, { base }), /is no branch, tag or commit/);
});

Deno.test("a shallow clone, a moved folder and a broken repository are said", () => {
  const { root, git, commit } = tagged();
  commit({ "tools/kit/notes.md": "Two" });
  const clone = folderWith();
  git("clone", "--depth=1", pathToFileURL(root).href, clone);
  match(compared(clone).notes[0], /shallow and has no tag/);
  match(compared(clone, { base: "HEAD~1" }).notes[0], /shallow and lacks the commit/);
  git("mv", "tools/kit", "kit");
  commit();
  match(compared(root).notes[0], /has moved/);
  match(compared(folderWith({ ...kit("."), ".git": "gitdir: nowhere" })).notes[0], /git for-each-ref failed/);
});

Deno.test("check starts as many git processes for many plugins as for one, and none outside a repository", {
  ignore: Deno.build.os === "windows",
}, () => {
  const spy = folderWith({ git: `#!/bin/sh\necho "$1" >> "$0.log"\nPATH=\${PATH#*:} exec git "$@"\n` });
  fs.chmodSync(path.join(spy, "git"), 0o755);
  const run = (dir) => {
    fs.writeFileSync(path.join(spy, "git.log"), "");
    const { stdout } = muster(["check", dir, "--format", "json"], { env: { PATH: `${spy}:${Deno.env.get("PATH")}` } });
    return { warned: JSON.parse(stdout).findings.length, log: fs.readFileSync(path.join(spy, "git.log"), "utf8") };
  };
  const names = [..."abcdef"];
  const { root, git, commit } = repositoryWith(Object.assign({}, ...names.map((name) => kit(name, name))));
  for (const name of names) {
    git("tag", `${name}--v1.0.0`);
    commit({ [`${name}/notes.md`]: name });
  }
  const one = run(path.join(root, "a"));
  strictEqual(one.warned, 1);
  match(one.log, /diff-tree/);
  deepStrictEqual(run(root), { ...one, warned: names.length });
  strictEqual(run(folderWith(kit("."))).log, "");
});

Deno.test("without git, check says that it could not compare", () => {
  const { code, stderr } = muster(["check", tagged().root], { env: { PATH: folderWith() } });
  match(stderr, /Could not tell whether `kit` changed without a new version: git did not run/);
  strictEqual(code, 0);
});
