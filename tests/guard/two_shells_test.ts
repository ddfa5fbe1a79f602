import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { chmodSync, rmSync } from "node:fs";
import { addHook } from "../../core/changes/add/hook.ts";
import { planChange } from "../../core/changes/sync/sync.ts";
import { guardFiles } from "../../core/generate/derived/guard.ts";
import { dualCommand, splitDualCommand } from "../../core/syntax/dual_command.ts";
import { memorySource, scaffold } from "../../mod.ts";
import { hookShell } from "../../runtime/guard/hook_shell.ts";
import { folderWith } from "../support/cli.ts";
import { answerOf, installGuard, setupWith, spawnOf, START, which } from "./plugin.ts";

const platforms = ["linux", "windows"];
const SILENT = { code: 0, stdout: "", stderr: "" };

/** Writes what `add hook` gives beside a guard, with another script, and returns a way to run that hook. */
function withAddedHook(guard, script) {
  const source = memorySource(scaffold({ name: "kit", platforms }).files);
  const added = addHook(source, "Stop");
  const { files } = planChange(source, added.files).plugins[0];
  for (const [path, text] of Object.entries(files)) guard.write(path, text);
  guard.write(added.path, `${added.files[added.path]}${script}`);
  const { hooks } = JSON.parse(files["hooks/hooks.json"]);
  return (input) => guard.run({ hook_event_name: "Stop", ...input }, { hooks });
}

for (const shell of ["dash", "bash", "pwsh"]) {
  for (const runtime of ["node", "deno", "bun"]) {
    Deno.test(`${shell} starts the guard and an added hook with only ${runtime}, and passes text unchanged`, {
      ignore: !which(shell) || !which(runtime),
    }, () => {
      using guard = installGuard({ shell, platforms, programs: [runtime], eol: "\r\n", folder: "a, b $c [é] it's #1" });
      guard.write("../project/bunfig.toml", "{ broken");
      guard.write("delegation.md", "日本 😀\n");
      deepStrictEqual(guard.run(START), { ...SILENT, stdout: "日本 😀\n" });
      strictEqual(answerOf(guard.run(spawnOf("kit:banned", { padding: "é".repeat(200_000) }))), "deny");
      deepStrictEqual(guard.run(spawnOf("kit:worker")), SILENT);

      rmSync(guard.path("../project/bunfig.toml"));
      const run = withAddedHook(guard, 'console.log(event.text); console.error("é"); process.exitCode = event.code;');
      for (const code of [0, 2]) {
        deepStrictEqual(run({ text: "日本 😀", code }), { code, stdout: "日本 😀\n", stderr: "é\n" });
      }
    });
  }

  Deno.test(`in ${shell}, what cannot start says so and blocks nothing`, { ignore: !which(shell) }, () => {
    using guard = installGuard({ shell, platforms, programs: [], name: `it's "$kit" é` });
    const warning = () => JSON.parse(guard.run(START).stdout).systemMessage;
    match(warning(), /^The it's "\$kit" é guard is off: none of bun, deno, node is on the PATH/);
    deepStrictEqual(guard.run(spawnOf("kit:banned")), SILENT);
    const { code, stderr } = withAddedHook(guard, "")({});
    strictEqual(code, 1);
    match(stderr, /did not run/);

    guard.write("../bin/node", "#!/bin/sh\nexit 2\n");
    chmodSync(guard.path("../bin/node"), 0o755);
    match(warning(), /node could not run hooks\/guard.mjs \(exit 2\)/);
    for (const launcher of ["sh", "ps1"]) rmSync(guard.path(`hooks/guard.${launcher}`));
    strictEqual(guard.run(spawnOf("kit:banned")).code, 1);
  });
}

Deno.test("the launcher for PowerShell is ASCII, which is all that Windows PowerShell reads alike everywhere", () => {
  match(guardFiles(setupWith({ platforms, name: "équipe" }))["hooks/guard.ps1"], /^[\n -~]+$/);
});

Deno.test("a command for two shells can be taken apart again", () => {
  const halves = { sh: "sh a || exit 1", powerShell: "& b; exit 2" };
  deepStrictEqual(splitDualCommand(dualCommand(halves)), halves);
  strictEqual(splitDualCommand("sh a #>; b"), undefined);
});

Deno.test("on Windows, hooks run in Git Bash, else in the newer PowerShell", () => {
  const top = folderWith({ "Git/cmd/git.exe": "", "Git/bin/bash.exe": "", "ps/pwsh.exe": "", "own.exe": "" });
  const program = (env) => hookShell(env, "win32").argv[0];
  strictEqual(program({ Path: `${top}/ps;${top}/Git/cmd` }), `${top}/Git/bin/bash.exe`);
  strictEqual(program({ Path: `${top}/Git/cmd`, CLAUDE_CODE_GIT_BASH_PATH: `${top}/own.exe` }), `${top}/own.exe`);
  strictEqual(program({ Path: `${top}/ps` }), "pwsh.exe");
  strictEqual(program({}), "powershell.exe");
  ok(!hookShell({ PATH: `${top}/ps` }, "linux").isPowerShell);
});
