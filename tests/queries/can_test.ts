import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { parseCall, toolInput } from "../../core/model/permissions/call.ts";
import { callBatches } from "../../core/queries/verify/call_probe.ts";
import { renderCan } from "../../core/render/can.ts";
import { behaviour } from "../../core/tables/call_behaviours.ts";
import { can, memorySource, UsageError } from "../../mod.ts";

const SETTINGS = "/work/.claude/settings.json";
const SESSION = { cwd: "/work", home: "/home/me", managed: "/etc/claude-code" };

function spansOf(call, permissions, { files = {}, target = "2.1.358", ...options } = {}) {
  const all = Object.entries({ [SETTINGS]: { permissions }, ...files })
    .map(([path, body]) => [path, typeof body === "string" || body.link ? body : JSON.stringify(body)]);
  return can(memorySource(Object.fromEntries(all)), target, call, { ...SESSION, ...options });
}
const answer = (...args) => spansOf(...args)[0];
const agent = (fields) => `---\nname: helper\ndescription: Helps.\n${fields}\n---\n`;

Deno.test("can names the rule and the file that decide", () => {
  const files = { "/home/me/.claude/settings.json": { permissions: { deny: ["Bash(git push -f*)"] } } };
  const { decision, rule, file } = answer("Bash(ls && git push -f)", { allow: ["Bash(git push *)"] }, { files });
  deepStrictEqual([decision, rule, file], ["deny", "Bash(git push -f*)", "/home/me/.claude/settings.json"]);
  const free = answer("Bash(git status)", {});
  deepStrictEqual([free.decision, free.rule, free.file], ["allow", null, null]);
});

Deno.test("can gives one span for each run of releases with the same answer", () => {
  const spans = spansOf("Write(vendor/src/a.ts)", { allow: ["Edit(src/**)"] }, { target: "2.1.210 - 2.1.220" });
  deepStrictEqual(spans.map(({ from, to, decision }) => [from, to, decision]), [
    ["2.1.210", "2.1.212", "allow"],
    ["2.1.213", "2.1.220", "ask"],
  ]);
});

Deno.test("between two sampled releases that differ, only the calls that differ are unknown", () => {
  const { since } = behaviour("readOnlyGetProcess").history.find(({ value }) => value === null);
  const decisionOf = (call) => answer(call, {}, { target: since, platforms: ["windows"] }).decision;
  const calls = ["PowerShell(Get-Process)", "PowerShell(make a)", "PowerShell(Get-Location)"];
  deepStrictEqual(calls.map(decisionOf), ["unknown", "ask", "allow"]);
});

Deno.test("can says why a rule that looks as if it applied does not", () => {
  const rows = [
    [
      "Bash(git push origin --force)",
      { allow: ["Bash(git *)"], deny: ["Bash(git push --force*)"] },
      /starts with `git push --force`/,
    ],
    ["Bash(git reset --hard HEAD)", { deny: ["Bash(git reset --hard)"] }, /only the exact command/],
    ["Bash(rm -rf x)", { allow: ["Bash(rm *)"], deny: ["Bash(rm -rf *)"] }, /deny rules come before allow rules/],
    ["Bash(make && deploy)", { allow: ["Bash(make *)"] }, /does not cover the whole call/],
    ["Read(/etc/hosts)", { deny: ["Read(/etc/hosts)"] }, /an absolute path starts with `\/\/`/],
    ["Read(../other/.env)", { deny: ["Read(.env)"] }, /starts from `\/work`/],
    ["Write(.env)", { deny: ["Write(.env)"] }, /only against `Read` and `Edit` rules/],
    ["WebFetch(https://www.a.example)", { deny: ["WebFetch(domain:a.example)"] }, /does not cover its subdomains/],
  ];
  for (const [call, permissions, why] of rows) {
    const { unapplied } = answer(call, permissions);
    strictEqual(unapplied.length, 1, call);
    match(unapplied[0].reason, why);
  }
  deepStrictEqual(answer("Bash(git push origin)", { deny: ["Bash(git push --force*)", "Read(.env)"] }).unapplied, []);
});

Deno.test("managed settings can shut out every other rule", () => {
  const files = { "/etc/claude-code/managed-settings.json": { allowManagedPermissionRulesOnly: true } };
  const { decision, unapplied } = answer("Bash(make)", { allow: ["Bash(make)"] }, { files });
  strictEqual(decision, "ask");
  match(unapplied[0].reason, /allowManagedPermissionRulesOnly/);
});

Deno.test("a single slash starts from the folder of user settings, and from the project otherwise", () => {
  const files = { "/home/me/.claude/settings.json": { permissions: { deny: ["Read(/notes/**)"] } } };
  const decisionOf = (path) => answer(`Read(${path})`, { deny: ["Read(/keys/**)"] }, { files }).decision;
  deepStrictEqual(["~/.claude/notes/a", "notes/a", "keys/a"].map(decisionOf), ["deny", "allow", "deny"]);
});

Deno.test("the mode comes from the option, then from the settings, unless they disable it", () => {
  const decisionOf = (permissions, permissionMode) => answer("Write(a.txt)", permissions, { permissionMode }).decision;
  strictEqual(decisionOf({ defaultMode: "acceptEdits" }), "allow");
  strictEqual(decisionOf({ defaultMode: "acceptEdits" }, "dontAsk"), "deny");
  strictEqual(decisionOf({ disableBypassPermissionsMode: "disable" }, "bypassPermissions"), "ask");
  strictEqual(decisionOf({}, "auto"), "unknown");
  strictEqual(decisionOf({ ask: ["Edit(*.txt)"] }, "auto"), "ask");
  throws(() => decisionOf({}, "yolo"), /`yolo` is not a permission mode/);
});

Deno.test("an ask rule does not hold in bypassPermissions mode for git after a change of directory", () => {
  const decisionOf = (call) =>
    answer(call, { ask: ["Bash(git pull *)"] }, { permissionMode: "bypassPermissions", target: "2.1.240" }).decision;
  deepStrictEqual([decisionOf("Bash(git pull)"), decisionOf("Bash(cd config && git pull)")], ["ask", "allow"]);
});

Deno.test("with the sandbox on, only an ask rule is sure to prompt for a command", () => {
  const files = { "/work/.claude/settings.local.json": { sandbox: { enabled: true } } };
  strictEqual(answer("Bash(make)", {}, { files }).decision, "unknown");
  strictEqual(answer("Bash(make)", { ask: ["Bash(make)"] }, { files }).decision, "ask");
});

Deno.test("a subagent's own tools and mode count", () => {
  const as = (fields, call) =>
    answer(call, {}, { as: "helper", files: { "/work/.claude/agents/helper.md": agent(fields) } });
  strictEqual(as("tools: Read", "Bash(ls)").decision, "deny");
  strictEqual(as("disallowedTools: Bash", "Bash(ls)").decision, "deny");
  strictEqual(as("tools: Read, Bash", "Bash(ls)").decision, "allow");
  const { decision, mode } = as("permissionMode: acceptEdits", "Write(a.txt)");
  deepStrictEqual([decision, mode], ["allow", "acceptEdits"]);
  throws(() => answer("Bash(ls)", {}, { as: "nobody" }), /no agent has the id `nobody`/);
});

Deno.test("a rule for a parameter matches only a call that has it", () => {
  const decisionOf = (parameters, target) =>
    answer("Agent(Explore)", { deny: ["Agent(model:op*)"] }, { parameters, target }).decision;
  deepStrictEqual([decisionOf({ model: "opus" }), decisionOf({ model: "haiku" }), decisionOf()], [
    "deny",
    "allow",
    "allow",
  ]);
  strictEqual(decisionOf({ model: "opus" }, "2.1.177"), "allow");
});

Deno.test("can names the hooks that would see the call", () => {
  const group = (matcher, command, more) => ({ matcher, hooks: [{ type: "command", command, ...more }] });
  const hooks = {
    PreToolUse: [group("Bash", "audit"), group("Edit", "format"), group("Bash", "git-only", { if: "Bash(git *)" })],
    PermissionRequest: [group("Bash", "notify")],
  };
  const handlers = (call) =>
    answer(call, {}, { files: { "/work/.claude/settings.local.json": { hooks } } }).hooks.map(({ handler }) => handler);
  deepStrictEqual([handlers("Bash(git status)"), handlers("Bash(make)")], [["audit", "git-only"], ["audit", "notify"]]);
});

Deno.test("what Muster has not observed is unknown", () => {
  for (const command of ["git log --no-such-flag", "echo 'open", `echo ${"x".repeat(10_000)}`]) {
    strictEqual(answer(`Bash(${command})`, {}).decision, "unknown");
  }
});

Deno.test("a text that is no call is refused with what to write", () => {
  const rows = [
    ["git push", /such as `Bash\(git push\)`/],
    ["bash(ls)", /Did you mean `Bash`/],
    ["Read", /Read needs an argument/],
    ["mcp__db", /mcp__server__tool/],
    ["mcp__db__*", /with no `\*`/],
    ["WebFetch(not a url)", /is not a URL/],
  ];
  for (const [text, message] of rows) {
    throws(() => parseCall(text), (error) => error instanceof UsageError && message.test(error.message), text);
  }
});

Deno.test("a call's input is what a model would send", () => {
  const input = (text) => toolInput(parseCall(text), SESSION);
  deepStrictEqual(input("Read(~/a/../b)"), { file_path: "/home/me/b" });
  deepStrictEqual(input("Read(//etc/hosts)"), { file_path: "/etc/hosts" });
  deepStrictEqual(input("Skill(/deploy staging now)"), { skill: "deploy", args: "staging now" });
  strictEqual(input("Task(Plan)").subagent_type, "Plan");
});

Deno.test("calls that need a file both to exist and to be missing go into different sessions", () => {
  const batches = callBatches(
    ["Read(a)", "Read(a)", "Write(a)", "Write(b)", "Read(b/c)"].map((text) => parseCall(text)),
  );
  deepStrictEqual(batches.map((calls) => calls.map(({ text }) => text)), [
    ["Read(a)", "Read(a)", "Write(b)"],
    ["Write(a)", "Read(b/c)"],
  ]);
});

Deno.test("the report shows a call's text as text", () => {
  const report = renderCan(spansOf("Bash(make \u001b[2J)", { allow: ["Bash(make *)"] }));
  match(report, /^allow on 2\.1\.358\n.*\n {2}Rule: Bash\(make \*\) in \.claude\/settings\.json$/);
  ok(!report.includes("\u001b"));
});
