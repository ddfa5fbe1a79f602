import { deepStrictEqual, equal, match } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { VERSION } from "../../../core/base/version.ts";
import { folderWith, ROOT } from "../../support/cli.ts";

/** A `muster.test.yaml` that a new plugin does not meet. */
export const FAILING_TEST = "format: 1\ntests:\n  - deny: [Read(README.md)]\n";

export function which(name) {
  const found = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)).find(fs.existsSync);
  if (!found) throw new Error(`these tests need ${name} on PATH; .ci/run installs it`);
  return found;
}

/** Node, npm, git and the system's tools, with no Deno on the PATH or among npm's global packages, where npx looks. */
export const NODE_ONLY = { PATH: folderWith(), npm_config_prefix: folderWith({ "lib/.keep": "" }) };
const system = ["/bin", "/usr/bin"].flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)));
const programs = new Map(
  [...system, ...["node", "npm", "npx", "git"].map(which)].map((file) => [path.basename(file), file]),
);
programs.delete("deno");
for (const [name, file] of programs) fs.symlinkSync(file, path.join(NODE_ONLY.PATH, name));

/** What the npx that started these tests says of itself would mislead an npm that they start. */
const INHERITED = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)|^npm_config_(\w+_prefix|yes)$/.test(name)),
);

/** The variables of a machine on which neither npm nor Deno has fetched anything. */
export function coldCaches() {
  return { npm_config_cache: folderWith(), DENO_DIR: folderWith(), npm_config_audit: "false" };
}

export function run(program, args, { cwd, env = {}, input } = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    input,
    env: { ...INHERITED, ...NODE_ONLY, NO_COLOR: "1", ...env },
    encoding: "utf8",
  });
  if (error) throw error;
  return { code: status, stdout, stderr };
}

/** Runs a program that has to succeed, and returns what it printed. */
export function succeed(program, args, options) {
  const { code, stdout, stderr } = run(program, args, options);
  equal(code, 0, `${program} ${args.join(" ")} exited with ${code}\n${stdout}${stderr}`);
  return stdout;
}

export function commitAll(cwd) {
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  succeed("git", ["init", "-q"], { cwd });
  succeed("git", ["add", "-A"], { cwd });
  succeed("git", [...settings.flatMap((setting) => ["-c", setting]), "commit", "-qm", "Commit"], { cwd });
  return cwd;
}

/** What a clone would hold if the work tree were committed now. */
export function freshClone() {
  const clone = folderWith();
  const files = succeed("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of files.split("\0").filter((file) => file && fs.existsSync(path.join(ROOT, file)))) {
    fs.cpSync(path.join(ROOT, file), path.join(clone, file), { verbatimSymlinks: true });
  }
  return commitAll(clone);
}

/** Puts an installed `muster` through its main job, in a folder far from the checkout. */
export function assertMainJob(bin, env = {}) {
  const cwd = folderWith();
  const muster = (...args) => succeed(bin, args, { cwd, env });
  equal(muster("--version").split(" ")[0], VERSION);

  muster("init", "kit", "--yes", "--deny", "Agent(kit:review:security)");
  match(muster("check", "kit"), /1 plugin and 4 agent files/);
  muster("sync", "--check", "kit");
  match(muster("test", "kit"), /expectations? passed/);

  const kit = path.join(cwd, "kit");
  const { hooks } = JSON.parse(fs.readFileSync(path.join(kit, "hooks/hooks.json"), "utf8"));
  const spawn = (subagent_type) =>
    succeed("sh", ["-c", hooks.PreToolUse[0].hooks[0].command], {
      env: { CLAUDE_PLUGIN_ROOT: kit, CLAUDE_PLUGIN_DATA: folderWith() },
      input: JSON.stringify({
        hook_event_name: "PreToolUse",
        session_id: "s",
        tool_name: "Agent",
        tool_input: { subagent_type, prompt: "Look." },
      }),
    });
  equal(JSON.parse(spawn("kit:review:security")).hookSpecificOutput.permissionDecision, "deny");
  equal(spawn("kit:review:reviewer"), "");

  fs.writeFileSync(path.join(kit, ".claude-plugin/plugin.json"), '{ "name": "kit", "author": "Platform team" }');
  const { code, stdout } = run(bin, ["check", "kit", "--format", "json"], { cwd, env });
  deepStrictEqual([code, JSON.parse(stdout).findings.some(({ rule }) => rule === "plugin-lost")], [1, true]);
}
