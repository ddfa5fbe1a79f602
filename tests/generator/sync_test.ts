import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { scaffold } from "../../mod.ts";
import { folderWith, muster, ROOT } from "../support/cli.ts";

const KIT = scaffold({ name: "kit" }).files;
const SETTINGS = "settings/project.json";
const CHANGED = { ...KIT, "muster.yaml": KIT["muster.yaml"].replace("deny:\n", "deny:\n  - WebFetch\n") };
const read = (folder, name) => fs.readFileSync(path.join(folder, name), "utf8");

Deno.test("sync shows a hand edit and writes nothing, until it is forced", () => {
  const edited = KIT[SETTINGS].replace("**/.env", "./keys");
  const cwd = folderWith({ ...KIT, [SETTINGS]: edited });
  const { code, stdout } = muster(["sync"], { cwd });
  deepStrictEqual([code, read(cwd, SETTINGS)], [1, edited]);
  match(stdout, /\+ +"Read\(\.\/keys\)"[^]*belongs under `deny`/);
  deepStrictEqual([muster(["sync", "--force"], { cwd }).code, read(cwd, SETTINGS)], [0, KIT[SETTINGS]]);
});

Deno.test("--check and --dry-run report drift and write nothing", () => {
  const cwd = folderWith(CHANGED);
  const { code, stdout } = muster(["sync", "--check", "--format", "json"], { cwd });
  deepStrictEqual([code, JSON.parse(stdout).plugins[0].state], [1, "outdated"]);
  match(muster(["sync", "--dry-run"], { cwd }).stdout, /changed +settings.project\.json/);
  strictEqual(read(cwd, SETTINGS), KIT[SETTINGS]);
});

Deno.test("a newer Muster's lock is not rewritten, even by force", () => {
  const cwd = folderWith({
    ...CHANGED,
    "muster.lock": KIT["muster.lock"].replace(/"muster": ".*"/, '"muster": "99.0.0"'),
  });
  const { code, stderr } = muster(["sync", "--force"], { cwd });
  deepStrictEqual([code, read(cwd, SETTINGS)], [2, KIT[SETTINGS]]);
  match(stderr, /written by Muster 99\.0\.0/);
});

Deno.test("sync clears the temporary file of a run that has ended, and not that of a live one", () => {
  const [ended, live] = [spawnSync(Deno.execPath(), ["--version"]).pid, process.pid].map((pid) => `.muster-${pid}.tmp`);
  const cwd = folderWith({ ...KIT, [`hooks/${ended}`]: "", [`hooks/${live}`]: "" });
  muster(["sync"], { cwd });
  deepStrictEqual(fs.readdirSync(path.join(cwd, "hooks")).filter((name) => name.endsWith(".tmp")), [live]);
});

// Root may write to a read-only folder, so it first gives up that right.
const UNPRIVILEGED = Deno.uid() === 0
  ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
  : ["env"];

Deno.test("add fails at a read-only folder, names the file, and completes when run again", {
  ignore: Deno.build.os === "windows" || spawnSync(UNPRIVILEGED[0], [...UNPRIVILEGED.slice(1), "true"]).status !== 0,
}, () => {
  const cwd = folderWith(CHANGED);
  fs.chmodSync(path.join(cwd, "settings"), 0o555);
  const cli = [Deno.execPath(), "run", "-A", "--config", `${ROOT}/deno.json`, `${ROOT}/generator/main.ts`];
  const [program, ...args] = [...UNPRIVILEGED, ...cli, "add", "agent", "api"];
  const { status, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  fs.chmodSync(path.join(cwd, "settings"), 0o755);
  match(stderr, /cannot write settings\/project\.json: permission denied/);
  strictEqual(status, 1);
  ok(read(cwd, "hooks/guard.json").includes("kit:api"));
  strictEqual(read(cwd, "muster.lock"), KIT["muster.lock"]);
  deepStrictEqual([["add", "agent", "api"], ["sync", "--check"]].map((args) => muster(args, { cwd }).code), [0, 0]);
});
