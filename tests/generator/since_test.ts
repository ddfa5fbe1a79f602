import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import fs from "node:fs";
import { pastOf } from "../../generator/past_files.ts";
import { folderWith, muster } from "../support/cli.ts";
import { GIT_ENV, repositoryWith } from "../support/git.ts";

const NAMELESS = "---\ndescription: Reviews a change.\ntools: Read\n---\nReview it.\n";

Deno.test("the past has a commit's files, folders, links and executable bits, and today's ignored files", () => {
  const { root, git, write, commit } = repositoryWith({
    ".gitignore": "local\n",
    "a/same": "1",
    "a/edited": "old",
    "b/gone": "2",
  });
  write("run.sh", "echo", 0o755);
  fs.symlinkSync("a", `${root}/link`);
  commit();
  git("tag", "then");
  fs.rmSync(`${root}/b`, { recursive: true });
  fs.rmSync(`${root}/link`);
  fs.chmodSync(`${root}/run.sh`, 0o644);
  commit({ "new/committed": "3", link: "now a file" });
  for (const name of ["a/edited", "a/untracked", "local"]) write(name, "new");

  const { source } = pastOf(root, "then");
  deepStrictEqual(source.list(root).toSorted(), [".git", ".gitignore", "a", "b", "link", "local", "run.sh"]);
  deepStrictEqual(source.list(`${root}/link`).toSorted(), ["edited", "same"]);
  deepStrictEqual(["link/edited", "a/same", "b/gone"].map((name) => source.read(`${root}/${name}`)), ["old", "1", "2"]);
  deepStrictEqual([source.stat(`${root}/link`).link, source.stat(`${root}/run.sh`).executable], [`${root}/a`, true]);
  strictEqual(source.stat(`${root}/new`), undefined);
  throws(() => pastOf(root, "nope"), /--since `nope` is no branch, tag or commit/);
  throws(() => pastOf(folderWith(), "HEAD"), /needs a git repository/);
});

Deno.test("check --since reports only new findings, also when an old one moved to another line or file", () => {
  const { root, git, write, commit } = repositoryWith({ "kit/.claude/agents/old.md": NAMELESS });
  const since = (...flags) =>
    muster(["check", "kit", "--since", "first", "--strict", ...flags], { cwd: root, env: GIT_ENV });
  git("tag", "first");
  git("mv", "kit/.claude/agents/old.md", "kit/.claude/agents/moved.md");
  commit();
  const quiet = since();
  strictEqual(quiet.code, 0);
  match(quiet.stdout, /^No findings .* Not shown: 1 finding that first had too\./);

  write("kit/.claude/agents/new.md", NAMELESS);
  const { code, stdout } = since("--format", "json");
  deepStrictEqual([code, JSON.parse(stdout).findings.map(({ file }) => file)], [1, [".claude/agents/new.md"]]);
});
