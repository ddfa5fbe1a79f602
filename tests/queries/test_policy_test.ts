import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import { callChanges } from "../../core/queries/test/since.ts";
import { renderCallChangesMarkdown } from "../../core/render/call_changes.ts";
import { renderTests, renderTestsGithub } from "../../core/render/test_report.ts";
import { diff, memorySource, renderDiff, scaffold, testPolicy } from "../../mod.ts";

const project = (settings, tests, others = {}) =>
  memorySource({
    ".claude/settings.json": JSON.stringify(settings),
    "muster.test.yaml": `tests:\n${tests}\n`,
    ...others,
  });
const hooked = (handler = {}, permissions = { allow: ["Bash(make *)"] }) => ({
  permissions,
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "check", ...handler }] }] },
});
const exiting = (code, stdout = "") => () => ({ code, stdout, stderr: "" });
const answering = (permissionDecision, more = {}) =>
  exiting(0, JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, ...more } }));
const decisions = ({ results }) => results.flatMap(({ spans }) => [...new Set(spans.map(({ decision }) => decision))]);

Deno.test("a new plugin passes its own tests on its whole target, and fails them without any one kind of rule", () => {
  for (const target of [undefined, ">=2.0.25"]) {
    const { failed, passed } = testPolicy(memorySource(scaffold({ target }).files));
    deepStrictEqual([failed, passed > 3], [0, true]);
  }
  const { files } = scaffold();
  for (
    const dropped of [
      "Read(**/.env)",
      "Read(!**/.env.example)",
      "Bash(git push* -f*)",
      "Bash(git push* --force-with-lease*)",
    ]
  ) {
    const policy = files["settings/project.json"].replace(JSON.stringify(dropped), '"WebSearch"');
    strictEqual(testPolicy(memorySource({ ...files, "settings/project.json": policy })).failed > 0, true, dropped);
  }
});

Deno.test("a failure names the expectation, the releases and the rule", () => {
  const permissions = { allow: ["Bash(git push *)"], deny: ["Bash(git push --force*)"] };
  const tests = "  - name: no force\n    deny:\n      - Bash(git push --force)\n      - Bash(git push origin --force)";
  const report = testPolicy(project({ permissions }, tests), "2.1.300 - 2.1.310");
  deepStrictEqual(renderTests(report).split("\n"), [
    "failed no force: `Bash(git push origin --force)` should be denied",
    " --> muster.test.yaml:5:9",
    "  On 2.1.300 to 2.1.310 it is allowed: an allow rule matches `git push origin --force` " +
    "(`Bash(git push *)` in .claude/settings.json).",
    "",
    "1 of 2 expectations failed on Claude Code 2.1.300 to 2.1.310.",
  ]);
  match(renderTestsGithub(report, { prefix: "app" }), /^::error file=app\/muster.test.yaml,line=5,col=9,/);
});

Deno.test("a hook's answer counts as the release reads it", () => {
  for (
    const [runHook, expected, handler] of [
      [exiting(2), "deny"],
      [exiting(1), "allow"],
      [exiting(1), "deny", { onFailure: "block" }],
      [exiting(2), "allow", { async: true }],
      [exiting(2), "allow", { if: "Bash(git *)" }],
      [exiting(2), "deny", { if: "Bash(make *)" }],
      [exiting(0, '{ "permissionDecision": "deny" }'), "allow"],
      [answering("deny"), "deny"],
      [answering("ask"), "ask"],
      [answering("allow"), "allow"],
      [answering(undefined, { updatedInput: { command: "npm publish" } }), "unknown"],
      [() => ({ code: 1, stdout: "", stderr: "", stopped: "it hung" }), "unknown"],
      [undefined, "allow"],
    ]
  ) {
    const report = testPolicy(project(hooked(handler), "  - deny: [Bash(make all)]"), { runHook });
    deepStrictEqual(decisions(report), [expected], JSON.stringify([runHook?.(), handler]));
  }
  const discarded = testPolicy(project(hooked(), "  - deny: [Bash(make all)]"), { runHook: exiting(1) });
  match(renderTests(discarded), /hook `check` has no effect: only exit code 2 blocks/);
});

Deno.test("a hook gets the input and variables of the release, the caller and the mode", () => {
  const seen = [];
  const runHook = ({ argv, env, input }) => {
    const { tool_name, tool_input, agent_type, permission_mode } = JSON.parse(input);
    seen.push([
      argv,
      env.CLAUDE_PROJECT_DIR,
      env.A,
      tool_name,
      tool_input.subagent_type ?? agent_type,
      permission_mode,
    ]);
    return exiting(0)();
  };
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "run", args: ["${CLAUDE_PROJECT_DIR}"] }] }] };
  const agent = { ".claude/agents/a.md": "---\nname: scout\ndescription: Looks.\ntools: Read\n---\n" };
  const run = (tests, target) => testPolicy(project({ hooks, env: { A: 1 } }, tests, agent), { runHook, target });
  run("  - allow: [Agent(scout)]", "2.1.62");
  run("  - { as: scout, mode: acceptEdits, allow: [Read(a)], deny: [Bash(ls)] }", "2.1.358");
  deepStrictEqual(seen, [
    [["sh", "-c", "run"], "/", "1", "Task", "scout", "default"],
    [["run", "/"], "/", "1", "Read", "scout", "acceptEdits"],
  ]);
});

Deno.test("a project's tests see the plugins that it keeps and enables, and none of the user's settings", () => {
  const { files } = scaffold({ name: "kit", target: "latest" });
  const settings = {
    extraKnownMarketplaces: { kit: { source: { source: "directory", path: "./tools/kit" } } },
    enabledPlugins: { "kit@kit": true },
  };
  const others = {
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`tools/kit/${path}`, text])),
    "me/.claude/settings.json": '{ "permissions": { "deny": ["Read"] } }',
  };
  const source = project(settings, "  - { as: reviewer, allow: [Read(a)], deny: [Write(a)] }", others);
  const { results, failed } = testPolicy(source, { home: "/me" });
  deepStrictEqual([failed, results[0].as, results.at(-1).file], [
    0,
    "kit:review:reviewer",
    "tools/kit/muster.test.yaml",
  ]);
});

Deno.test("a test file that could pass by mistake is refused, with its line", () => {
  for (
    const [tests, error] of [
      ["  []", /:1: there is no test/],
      ["  - name: empty", /:2: this test has no call/],
      ["  - denny: [Read(a)]", /:2: .*did you mean `deny`/],
      ["  - deny: [git push]", /:2: .*Bash\(git push\)/],
      ["  - deny: [Bash(echo a,b)]", /:2: .*needs quotes/],
      ["  - deny:\n    - Bash(echo a: b)", /:3: .*put it in quotes/],
      ["  - { mode: yolo, deny: [Read(a)] }", /:2: .*must be `default`/],
      ["  - { as: nobody, deny: [Read(a)] }", /:2: no agent has the id `nobody`/],
    ]
  ) throws(() => testPolicy(project({}, tests)), error);
  throws(() => testPolicy(memorySource({ "a.md": "" })), /there is no muster.test.yaml/);
});

Deno.test("a change to the files gains, loses or changes tested calls", () => {
  const tests = "  - ask: [Bash(a|b), Bash(lost), Bash(changed), Bash(same)]";
  const before = project({ permissions: { allow: ["Bash(lost)"] } }, tests);
  const after = project({ permissions: { allow: ["Bash(a)", "Bash(b)"], deny: ["Bash(changed)"] } }, tests);
  const changes = callChanges(before, after, { target: "2.1.358" });
  deepStrictEqual(renderCallChangesMarkdown(changes, "main").split("\n").slice(4), [
    "| gained | Bash(a\\|b) | asked about | allowed | 2.1.358 |",
    "| lost | Bash(lost) | allowed | asked about | 2.1.358 |",
    "| changed | Bash(changed) | asked about | denied | 2.1.358 |",
  ]);
});

Deno.test("diff opens with a verdict, which counts a tested call that stops holding", () => {
  const source = project({ permissions: { deny: ["Agent(Explore)"] } }, "  - deny: [Agent(Explore)]");
  const down = diff(source, "2.1.63", "2.1.62");
  deepStrictEqual(down.calls.map(({ call, before, after }) => [call, before, after]), [[
    "Agent(Explore)",
    "deny",
    "allow",
  ]]);
  match(renderDiff(down), /^Not safe: .*the deny for `Agent\(Explore\)`[^]*was denied, and is now allowed/);
  match(renderDiff(diff(source, "2.1.62", "2.1.63")), /^Safe: these files lose nothing/);
});

Deno.test("a rule that goes together with its test is still a change", () => {
  const before = project({ permissions: { deny: ["Read(.env)"] } }, "  - deny: [Read(.env)]\n    ask: [Bash(make)]");
  const changes = callChanges(before, project({}, "  - ask: [Bash(make)]"), { target: "2.1.358" });
  deepStrictEqual(changes.map(({ call, change }) => [call, change]), [["Read(.env)", "gained"]]);
});

Deno.test("a policy that was changed and not synced is reported", () => {
  const { files } = scaffold({ target: "latest" });
  const edited = { ...files, "muster.yaml": files["muster.yaml"].replace("  - Read(**/.env)\n", "") };
  deepStrictEqual([files, edited].map((tree) => testPolicy(memorySource(tree)).stale), [[], ["settings/project.json"]]);
});

Deno.test("a hook's condition is matched for the caller, who may have a tool that the main agent lacks", () => {
  const agent = (name, tools) => `---\nname: ${name}\ndescription: Works.\ntools: ${tools}\n---\n`;
  const agents = {
    ".claude/agents/lead.md": agent("lead", "Read, Agent"),
    ".claude/agents/b.md": agent("worker", "Bash"),
  };
  const source = project(
    { ...hooked({ if: "Bash(make *)" }), agent: "lead" },
    "  - { as: worker, deny: [Bash(make all)] }",
    agents,
  );
  strictEqual(testPolicy(source, { runHook: exiting(2) }).failed, 0);
});

Deno.test("hooks that may decide and are not run are named, without the secret in their address", () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: "http", url: "https://a.example/x?token=SECRET" }] }] };
  const source = project({ hooks: { ...hooks, PermissionRequest: hooks.PreToolUse } }, "  - ask: [Bash(make)]");
  const text = renderTests(testPolicy(source, { runHook: exiting(0) }));
  match(text, /`a.example` may also see the call[^]*PermissionRequest hook `a.example`/);
  strictEqual(text.includes("SECRET"), false);
});
