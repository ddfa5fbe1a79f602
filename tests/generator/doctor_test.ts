import { deepStrictEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { versionLine } from "../../core/queries/doctor/version.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
import { which } from "../guard/plugin.ts";
import { folderWith, muster, ROOT } from "../support/cli.ts";

const POLICY = JSON.parse(fs.readFileSync(`${ROOT}/plugin/settings/project.json`, "utf8"));

/** A machine with the ready-made plugin, and a PATH that holds `sh`, the runtimes and `claude` if the files do. */
function machine(files = {}, runtimes = ["deno"]) {
  const top = folderWith({ "shop/.git/HEAD": "", "shop/src/a.ts": "", "bin/.keep": "", ...files });
  fs.cpSync(`${ROOT}/plugin`, `${top}/my kit`, { recursive: true });
  for (const program of ["sh", ...runtimes]) fs.symlinkSync(which(program), `${top}/bin/${program}`);
  if (files["bin/claude"]) fs.chmodSync(`${top}/bin/claude`, 0o755);
  const run = (...flags) =>
    muster(["doctor", `${top}/my kit`, "--home", `${top}/home`, "--managed", `${top}/managed`, ...flags], {
      cwd: `${top}/shop/src`,
      env: { PATH: `${top}/bin`, ...Object.fromEntries(Object.keys(POLICY.env).map((name) => [name, undefined])) },
    });
  return { top, run };
}

Deno.test("With no Claude Code, doctor says so and passes a project whose layers together hold the policy", () => {
  const { code, stdout } = machine({
    "shop/.claude/settings.json": { permissions: { ...POLICY.permissions, deny: POLICY.permissions.deny.slice(1) } },
    "managed/managed-settings.json": { permissions: { deny: POLICY.permissions.deny.slice(0, 1) } },
    "home/.claude/settings.json": { env: POLICY.env },
  }).run();
  match(stdout, /note +claude-code +Claude Code is not installed/);
  match(stdout, /ok +settings .*shop\.$/m);
  match(stdout, /ok +self-test/);
  equal(code, 0);
});

Deno.test("doctor names each setting that is missing or overridden, and a file that is ignored", () => {
  const { top, run } = machine({
    "other/.claude/settings.json": {
      ...POLICY,
      permissions: { ...POLICY.permissions, deny: POLICY.permissions.deny.slice(1) },
    },
    "other/.claude/settings.local.json": "{",
    "managed/managed-settings.json": { env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: 3 } },
  });
  const { code, stdout } = run("--project", `${top}/other`, "--format", "json");
  const { details, help } = JSON.parse(stdout).lines.find(({ check }) => check === "settings");
  deepStrictEqual(details, [
    `permissions.deny lacks ${POLICY.permissions.deny[0]}`,
    `env.CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH is 3, not 1, in ${top}/managed/managed-settings.json`,
  ]);
  match(help, /Repair .*settings.local.json.*muster apply/);
  equal(code, 1);
});

Deno.test("An old Claude Code and a missing runtime fail, each with what to do", () => {
  const { code, stdout } = machine({ "bin/claude": "#!/bin/sh\necho '2.1.50 (Claude Code)'\n" }, []).run();
  match(stdout, /fail +claude-code +2.1.50 is outside.*\n +help: Install a release/);
  match(stdout, /fail +runtime .*none of.*\n +help: Install/);
  equal(code, 1);
});

Deno.test("A release newer than the tables is in an open target, and not in a closed one", () => {
  equal(versionLine("9.0.0 (Claude Code)", parseTarget(">=2.1.85")).status, "ok");
  equal(versionLine("9.0.0 (Claude Code)", parseTarget("^2.1.85")).status, "fail");
  equal(versionLine("1.0.0 (Claude Code)", parseTarget("last 30")).status, "fail");
});

Deno.test("doctor finds the logs of this plugin however it was loaded, and no other plugin's", () => {
  const { top, run } = machine({
    "home/.claude/settings.json": {
      enabledPlugins: { "team-kit@acme.io": true },
      env: { AGENT_RELAY_GUARD_MODE: "log" },
    },
  });
  for (const id of ["team-kit-inline", "team-kit-acme-io", "team-kit-extra-inline"]) {
    const data = `${top}/home/.claude/plugins/data/${id}`;
    fs.mkdirSync(data, { recursive: true });
    const tool_input = { subagent_type: id, prompt: "Look." };
    spawnSync(which("sh"), [`${top}/my kit/hooks/guard.sh`, "call"], {
      env: { PATH: `${top}/bin`, CLAUDE_PLUGIN_DATA: data },
      input: JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", tool_name: "Agent", tool_input }),
    });
  }
  const { stdout } = run();
  match(stdout, /by agent type: team-kit-acme-io 1, team-kit-inline 1/);
  doesNotMatch(stdout, /team-kit-extra/);
  match(stdout, /note +relay .*AGENT_RELAY_GUARD_MODE/);
});

Deno.test("A folder without a spec is a usage error", () => {
  const { code, stderr } = muster(["doctor", folderWith()]);
  match(stderr, /has no muster.yaml/);
  equal(code, 2);
});

Deno.test("In a project, doctor finds the plugin that was applied and says that its guard is off", () => {
  const top = folderWith({ "shop/src/a.ts": "", "home/.claude/settings.json": { disableAllHooks: true } });
  fs.cpSync(`${ROOT}/plugin`, `${top}/shop/kit`, { recursive: true });
  muster(["apply", ".", "kit"], { cwd: `${top}/shop` });
  const { code, stdout } = muster(["doctor", "--home", `${top}/home`, "--managed", `${top}/managed`], {
    cwd: `${top}/shop/src`,
  });
  match(stdout, /^team-kit\n[^]*ok +settings[^]*fail +hooks .*disableAllHooks[^]*self-test +(?!Not run)/);
  equal(code, 1);
});

Deno.test("for Windows, the doctor says whether the plugin is written for it", () => {
  for (const [flags, status] of [[[], "ok"], [["--platform", "linux"], "note"]]) {
    const cwd = folderWith();
    muster(["init", "kit", "--yes", ...flags], { cwd });
    const { lines } = JSON.parse(
      muster(["doctor", "kit", "--platform", "windows", "--format", "json"], { cwd }).stdout,
    );
    deepStrictEqual(lines.filter(({ check }) => check === "platform").map((line) => line.status), [status]);
  }
});
