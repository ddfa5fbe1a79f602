import { deepStrictEqual, match, strictEqual } from "node:assert";
import { renderTests } from "../../core/render/test_report.ts";
import { can, memorySource, parseTarget, testPolicy } from "../../mod.ts";

const ALL = ["linux", "macos", "windows"];
const project = (settings, others = {}) =>
  memorySource({ "/work/.claude/settings.json": JSON.stringify(settings), ...others });

function asking(call, settings, { target = "2.1.358", platforms = ["windows"], headless, files, ...options } = {}) {
  const session = { cwd: "/work", home: "/home/me", ...options };
  return can(project(settings, files), parseTarget(target, { platforms, headless }), call, session);
}
const decisions = (...args) => asking(...args).map(({ decision }) => decision);

function testing(settings, tests, { target = "2.1.358", runHook } = {}) {
  const source = project(settings, { "/work/muster.test.yaml": `tests:\n  - ${tests}\n` });
  return testPolicy(source, { dir: "/work", target: parseTarget(target, { platforms: ALL }), runHook });
}

Deno.test("without Git Bash, can answers for the same command in PowerShell", () => {
  const permissions = { allow: ["PowerShell(git *)"], deny: ["Bash(git push -f*)"] };
  const [withBash, without] = asking("Bash(git push -f)", { permissions });
  deepStrictEqual([withBash.gitBash, withBash.decision], [true, "deny"]);
  deepStrictEqual([without.gitBash, without.decision, without.rule], [false, "allow", "PowerShell(git *)"]);
  deepStrictEqual(without.unapplied.map(({ rule, reason }) => [rule, reason]), [
    ["Bash(git push -f*)", "a `Bash` rule does not apply to PowerShell"],
  ]);
  for (const call of ["Bash(CI=1 git push -f)", "Bash(timeout 5 git push -f)", "Bash(git push -f $REMOTE)"]) {
    strictEqual(decisions(call, { permissions }).at(-1), "unknown", call);
  }
});

Deno.test("a PowerShell call is decided by its rules on Linux too, unless the tool is switched off", () => {
  const permissions = { allow: ["PowerShell(make *)"] };
  const files = {
    "/work/.claude/agents/helper.md": "---\nname: helper\ndescription: Helps.\ntools: PowerShell\n---\n",
  };
  for (const as of [undefined, "helper"]) {
    const [{ decision, notes }] = asking("PowerShell(make a)", { permissions }, { platforms: ["linux"], files, as });
    strictEqual(decision, "allow");
    match(notes[0], /only with `CLAUDE_CODE_USE_POWERSHELL_TOOL=1`/);
  }
  const env = { CLAUDE_CODE_USE_POWERSHELL_TOOL: "0" };
  deepStrictEqual(decisions("PowerShell(make a)", { permissions, env }), ["deny"]);
});

Deno.test("PowerShell that was not observed stays unknown where everything else would run", () => {
  const permissions = { allow: ["PowerShell"], deny: ["PowerShell(npm publish *)", "Read(.env)"] };
  for (const command of ["npm `publish", "Import-Csv .env", "cat -Pa .env", "cat .e*"]) {
    for (const permissionMode of ["default", "bypassPermissions"]) {
      deepStrictEqual(decisions(`PowerShell(${command})`, { permissions }, { permissionMode }), ["unknown"], command);
    }
  }
});

Deno.test("a deny expectation for Bash fails on Windows until PowerShell is denied too", () => {
  const report = testing({ permissions: { deny: ["Bash(npm publish *)"] } }, "deny: [Bash(npm publish a)]");
  match(renderTests(report), /Windows without Git Bash.* asked about: there is no Bash tool/);
  const deny = ["Bash(npm publish *)", "PowerShell(npm publish *)"];
  strictEqual(testing({ permissions: { deny } }, "deny: [Bash(npm publish a)]", { target: ">=2.1.0" }).failed, 0);
});

Deno.test("in PowerShell, a Bash command that should be allowed may be asked about, and one to ask about may not run", () => {
  const failed = (permissions, tests) => testing({ permissions }, tests).failed;
  strictEqual(failed({ allow: ["Bash(make *)"] }, "allow: [Bash(make all), Bash(ls -la), Bash(CI=1 make a)]"), 0);
  strictEqual(failed({ allow: ["Bash(make *)"], deny: ["PowerShell(make *)"] }, "allow: [Bash(make all)]"), 1);
  strictEqual(failed({ ask: ["Bash(make *)"], allow: ["PowerShell(make *)"] }, "ask: [Bash(make all)]"), 1);
});

Deno.test("releases without the PowerShell tool count only when the target has no other", () => {
  const failed = (target) =>
    testing({ permissions: { allow: ["PowerShell(make *)"] } }, "allow: [PowerShell(make all)]", { target }).failed;
  deepStrictEqual(["2.1.62 || 2.1.358", "2.1.62"].map(failed), [0, 1]);
});

Deno.test("test gives a hook the input of the shell tool that the machine has", () => {
  const hooks = { PreToolUse: [{ matcher: "Bash|PowerShell", hooks: [{ type: "command", command: "check" }] }] };
  const seen = new Set();
  const runHook = ({ input }) => {
    const { tool_name, tool_input } = JSON.parse(input);
    seen.add(`${tool_name} ${tool_input.command}`);
    return { code: 2, stdout: "", stderr: "" };
  };
  strictEqual(testing({ hooks }, "deny: [Bash(make all)]", { runHook }).failed, 0);
  deepStrictEqual([...seen], ["Bash make all", "PowerShell make all"]);
  hooks.PreToolUse[0].matcher = "Bash";
  strictEqual(testing({ hooks }, "deny: [Bash(make all)]", { runHook }).failed, 1);
});

Deno.test("on Windows, an absolute path in a rule or a call needs its drive", () => {
  const permissions = { deny: ["Read(//work/a)", "Read(//**/b)", "Read(C:\\keys\\**)", "Read(//etc/**)"] };
  const calls = ["Read(a)", "Read(b)", "Read(c:/Keys/id)", "Read(/etc/hosts)"];
  const on = (platform) => calls.flatMap((call) => decisions(call, { permissions }, { platforms: [platform] }));
  deepStrictEqual(on("windows"), ["allow", "deny", "deny", "unknown"]);
  deepStrictEqual(on("linux"), ["deny", "deny", "ask", "deny"]);
  strictEqual(testing({ permissions }, "deny: [Read(/etc/hosts)]").failed, 0);
});

Deno.test("headless mode leaves a prompt as ask, and says that it is refused", () => {
  const [atTerminal, headless] = [false, true].map((headless) =>
    asking("Bash(make a)", {}, { platforms: ["linux"], headless, permissionMode: "default" })[0]
  );
  deepStrictEqual([atTerminal.notes, headless.decision], [[], "ask"]);
  match(headless.notes[0], /is refused/);
});

Deno.test("disableAutoMode counts at the top of the settings too", () => {
  const options = { platforms: ["linux"], permissionMode: "auto" };
  deepStrictEqual([{}, { disableAutoMode: "disable" }].flatMap((it) => decisions("Bash(make a)", it, options)), [
    "unknown",
    "ask",
  ]);
});

Deno.test("a hook with a PowerShell pattern in its if stops no call on the releases where that never matches", () => {
  const handler = { type: "command", command: "exit 2", if: "PowerShell(make clean*)" };
  const hooks = { PreToolUse: [{ matcher: "PowerShell", hooks: [handler] }] };
  const runHook = () => ({ code: 2, stdout: "", stderr: "" });
  const failed = (target) => testing({ hooks }, "deny: [PowerShell(make clean)]", { target, runHook }).failed;
  deepStrictEqual(["2.1.120", "2.1.143"].map(failed), [1, 0]);
});

Deno.test("Remove-Item is not denied for a project's own folder because the project lies at the source's root", () => {
  const source = memorySource({});
  const decision = (path) => can(source, "2.1.358", `PowerShell(Remove-Item ${path})`)[0].decision;
  deepStrictEqual(["dist", "C:\\Windows", "dist\\*"].map(decision), ["ask", "deny", "deny"]);
});
