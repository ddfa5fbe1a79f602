import { deepStrictEqual, match, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { raise } from "../../core/generate/plugin_version.ts";
import { scaffold } from "../../core/generate/scaffold.ts";
import { Repository } from "../../generator/git.ts";
import { memorySource, planAdoption, planRelease } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";
import { GIT_ENV, repositoryWith } from "../support/git.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const MARKET = ".claude-plugin/marketplace.json";
const KIT = scaffold({ name: "kit" }).files;
const release = (cwd, ...args) => muster(["release", ...args], { cwd, env: GIT_ENV });
const below = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);

Deno.test("raise resets the smaller parts, and makes a prerelease final", () => {
  const rows = [
    ["1.2.9", "patch", "1.2.10"],
    ["1.2.3", "minor", "1.3.0"],
    ["1.2.3", "major", "2.0.0"],
    ["1.3.0-rc.1", "minor", "1.3.0"],
    ["1.3.1-rc.1", "minor", "1.4.0"],
    ["1.3.1-rc.1", "patch", "1.3.1"],
  ];
  deepStrictEqual(rows.map(([from, level]) => [from, level, raise(from, level)]), rows);
});

Deno.test("release takes one plugin of a monorepo, with its listing, and completes what a hook refused", () => {
  const entry = (name, version) => `\t\t{ "name": "${name}", "source": "./${name}", "version": "${version}" }`;
  const market = (version) =>
    `{ "name": "m", "owner": { "name": "o" }, "plugins": [\r\n${entry("a", "0.1.0")},\r\n${entry("b", version)}] }`;
  const plugins = ["a", "b"].flatMap((name) => below(name, scaffold({ name, marketplace: "m" }).files));
  const { root, git, write, read } = repositoryWith({ ...Object.fromEntries(plugins), [MARKET]: market("0.1.0") });
  match(release(root, "minor", "b", "--dry-run").stdout, /Would release b 0.2.0/);
  strictEqual(git("status", "--porcelain"), "");

  write(".git/hooks/pre-commit", "#!/bin/sh\necho Not today >&2\nexit 1\n", 0o755);
  const refused = release(root, "minor", "b");
  deepStrictEqual([refused.code, git("tag")], [1, ""]);
  match(refused.stderr, /Not today[^]*completes 0.2.0/);
  match(release(root, "major", "b").stderr, /`muster release minor` completes it/);
  fs.rmSync(path.join(root, ".git/hooks/pre-commit"));
  match(release(root, "minor", "b").stderr, /git push --atomic origin HEAD b--v0.2.0[^]*plugin update b@m/);
  deepStrictEqual([git("tag", "--points-at"), git("status", "--porcelain")], ["b--v0.2.0", ""]);
  deepStrictEqual(git("diff", "--name-only", "HEAD^").split("\n"), [
    MARKET,
    `b/${MANIFEST}`,
    "b/muster.lock",
    "b/muster.yaml",
  ]);
  strictEqual(read(MARKET), market("0.2.0"));
});

Deno.test("a release that lacks only its tag gets it, and the next change is warned about until released", () => {
  const { root, git, commit } = repositoryWith(KIT);
  release(root, "patch");
  const head = git("rev-parse", "HEAD");
  git("tag", "-d", "kit--v0.1.1");
  strictEqual(release(root, "patch").code, 0);
  deepStrictEqual([git("tag"), git("rev-parse", "HEAD")], ["kit--v0.1.1", head]);
  commit({ "delegation.md": "Delegate less.\n" });
  match(muster(["check"], { cwd: root }).stdout, /muster.yaml:\d+[^]*`muster release` to deliver `delegation.md`/);
  release(root, "patch");
  strictEqual(git("tag", "--points-at"), "kit--v0.1.2");
  strictEqual(muster(["check", "--strict"], { cwd: root }).code, 0);
});

Deno.test("release refuses before it writes", () => {
  const rows = [
    [({ write }) => write("stray.txt", ""), 2, /uncommitted changes, in `stray.txt`/],
    [({ write }) => write("muster.yaml", `${KIT["muster.yaml"]}# More\n`), 2, /changes, in `muster.yaml`/],
    [
      ({ commit }) =>
        commit({
          "agents/a.md": "---\nname: a\ndescription: A.\ntools: Nope\n---\n",
          "agents/b.md": "---\nname: a\ndescription: B.\n---\n",
        }),
      1,
      /without errors/,
    ],
    [({ commit }) => commit({ "hooks/hooks.json": "{}" }), 1, /edited by hand/],
    [({ git }) => git("tag", "kit--v0.1.1"), 2, /exists already/],
    [({ git }) => git("config", "user.name", ""), 2, /who you are/],
    [({ git }) => git("switch", "--detach"), 2, /no branch/],
    [({ git }) => git("update-ref", "-d", "HEAD"), 2, /no commit yet/],
    [({ git, commit }) => (git("rm", "muster.lock"), commit({ ".gitignore": "*.lock" })), 2, /ignores .*muster.lock/],
  ];
  for (const [spoil, code, words] of rows) {
    const repository = repositoryWith(KIT);
    spoil(repository);
    const state = () => [repository.git("status", "--porcelain"), repository.git("for-each-ref")];
    const before = state();
    const result = release(repository.root, "patch");
    match(result.stdout + result.stderr, words);
    deepStrictEqual([result.code, state()], [code, before]);
  }
});

Deno.test("--no-git changes only files, and a run that was cut short is not raised twice", () => {
  const folder = folderWith({ ...KIT, [MANIFEST]: KIT[MANIFEST].replace("0.1.0", "0.1.1") });
  match(release(folder, "patch").stderr, /in no git repository/);
  strictEqual(release(folder, "patch", "--no-git").code, 0);
  match(fs.readFileSync(path.join(folder, "muster.yaml"), "utf8"), /^version: 0.1.1/m);

  const { root, git, write, read } = repositoryWith(KIT);
  write("delegation.md", "Delegate less.\n");
  release(root, "minor", "--no-git");
  match(release(root, "minor", "--no-git").stderr, /git tag -a kit--v0.2.0/);
  deepStrictEqual([JSON.parse(read(MANIFEST)).version, git("tag"), git("rev-list", "--count", "HEAD")], [
    "0.2.0",
    "",
    "1",
  ]);
});

const marketOf = (entry) => JSON.stringify({ name: "m", owner: { name: "o" }, plugins: [{ name: "kit", ...entry }] });

function adoptedKit(manifest, listed) {
  const files = {
    [MARKET]: marketOf({ source: "./kit", version: listed }),
    [`kit/${MANIFEST}`]: JSON.stringify({ name: "kit", ...manifest }),
  };
  return { ...files, ...Object.fromEntries(below("kit", planAdoption(memorySource(files), { dir: "/kit" }).files)) };
}

Deno.test("release gives a version to a manifest that has none, above any that people have installed", () => {
  const rows = [[{}, undefined, "0.1.1"], [{}, "2.3", "2.3.1"], [{ version: "1.4" }, undefined, "1.4.1"]];
  for (const [manifest, listed, version] of rows) {
    const { root, git, write } = repositoryWith(adoptedKit(manifest, listed));
    if (listed) {
      write(".git/hooks/pre-commit", "#!/bin/sh\nrm $0\nexit 1\n", 0o755);
      strictEqual(release(root, "patch", "kit").code, 1);
    }
    strictEqual(release(root, "patch", "kit").code, 0);
    const tagged = (file) => JSON.parse(git("show", `kit--v${version}:${file}`));
    deepStrictEqual(tagged(`kit/${MANIFEST}`), { name: "kit", version });
    deepStrictEqual([tagged(MARKET).plugins[0].version, git("status", "--porcelain")], [listed && version, ""]);
  }
});

Deno.test("release takes manifest.version out of a spec, and nothing else", () => {
  const rows = [
    ["manifest:\n  version: null\n  license: MIT\n", "manifest:\n  license: MIT\n"],
    ["manifest:\r\n  version:\r\n# End\r\n", "manifest:\r\n# End\r\n"],
    ["manifest:\n  license: MIT\n  version: ~ # Ours\n", "manifest:\n  license: MIT\n  # Ours\n"],
    ["manifest: { version: null, license: MIT }\n", "manifest: { license: MIT }\n"],
  ];
  for (const [before, after] of rows) {
    const { stated } = planRelease(memorySource({ "muster.yaml": `name: kit\nversion: 1.0.0\n${before}` }), "1.1.0");
    strictEqual(stated["/muster.yaml"], `name: kit\nversion: 1.1.0\n${after}`);
  }
});

Deno.test("the tag is on the release's commit, wherever a hook leaves HEAD", () => {
  for (const move of ["git commit -q --allow-empty -m Later", "git switch -q -c other HEAD^"]) {
    const { root, git, write } = repositoryWith(KIT);
    write(".git/hooks/post-commit", `#!/bin/sh\nrm $0\n${move}\n`, 0o755);
    strictEqual(release(root, "patch").code, 0);
    strictEqual(git("log", "-1", "--format=%s", "kit--v0.1.1"), "Release kit 0.1.1");
  }
});

Deno.test("nothing is tagged when git does not see the new version, or a tag differs only in case", () => {
  const { root, git } = repositoryWith(KIT);
  git("tag", "Kit--v0.2.0");
  match(release(root, "minor").stderr, /`Kit--v0.2.0` exists already, and a case-insensitive disk/);
  git("update-index", "--assume-unchanged", "muster.yaml", "muster.lock", MANIFEST);
  const { code, stderr } = release(root, "patch");
  deepStrictEqual([code, git("tag")], [1, "Kit--v0.2.0"]);
  match(stderr, /no commit has 0.1.1/);
});

Deno.test("on a case-insensitive disk, a folder in another case gives the same release and git's own paths", () => {
  const files = { ...adoptedKit({ version: "1.0.0" }), [MARKET]: marketOf({ source: "./Kit", version: "1.0.0" }) };
  const exact = memorySource(files);
  const stored = (path) => path.replace(/^\/kit/i, "/kit");
  const source = Object.fromEntries(["stat", "list", "read"].map((ask) => [ask, (path) => exact[ask](stored(path))]));
  const changed = planRelease(source, "1.1.0", { dir: "/KIT" }).plan.files.filter((file) => file.before !== file.after);
  deepStrictEqual(changed.map(({ path }) => path), [
    `/kit/${MANIFEST}`,
    "/kit/muster.lock",
    `/${MARKET}`,
    "/kit/muster.yaml",
  ]);

  const { root, git } = repositoryWith(files);
  const named = () =>
    ["KIT/Muster.yaml", "KIT/Hooks/New.sh"].map((file) =>
      Repository.around(root).followIndexCase().pathOf(`${root}/${file}`)
    );
  git("config", "core.ignorecase", "true");
  deepStrictEqual(named(), ["kit/muster.yaml", "kit/hooks/New.sh"]);
});
