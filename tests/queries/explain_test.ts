import { deepStrictEqual, doesNotMatch, match, strictEqual, throws } from "node:assert";
import { explainAgent, memorySource, parseTarget, renderExplanation, resolveContext, scaffold } from "../../mod.ts";

const file = (...lines) => ["---", "name: a", "description: D", ...lines, "---", ""].join("\n");
const explain = (files, { id = "a", target = "2.1.358", ...options } = {}) =>
  explainAgent(memorySource(files), parseTarget(target), id, options);
const agentWith = (lines, settings = {}, options = {}) =>
  explain({ ".claude/agents/a.md": file(...lines), ".claude/settings.json": JSON.stringify(settings) }, options)
    .spans[0].agent;
const names = (items) => items.map(({ value }) => value);
const group = (matcher, command = "x") => ({ matcher, hooks: [{ type: "command", command }] });

Deno.test("the winning file is shown with those that it shadows", () => {
  const files = { "p/.claude/agents/a.md": file(), "h/.claude/agents/b.md": file() };
  const { agent } = explain(files, { cwd: "/p", home: "/h" }).spans[0];
  strictEqual(agent.file, ".claude/agents/a.md");
  deepStrictEqual(agent.shadows, [{ scope: "user", file: "/h/.claude/agents/b.md" }]);
});

Deno.test("the background keeps MCP tools and fewer built-in ones, and the main agent keeps all", () => {
  const { foreground, background, main } = agentWith(["tools: Read, LSP, AskUserQuestion, mcp__db"]);
  deepStrictEqual(foreground.tools.value, ["Read", "LSP", "mcp__db"]);
  deepStrictEqual(background.tools.value, ["Read", "mcp__db"]);
  deepStrictEqual(main.tools.value, ["Read", "LSP", "AskUserQuestion", "mcp__db"]);
});

Deno.test("an agent without a list gets no invented one", () => {
  const { tools } =
    agentWith(["disallowedTools: Write"], { permissions: { deny: ["WebFetch", "Bash(rm *)"] } }).foreground;
  strictEqual(tools.value, null);
  deepStrictEqual(["Write", "WebFetch", "Bash"].map((tool) => names(tools.removed).includes(tool)), [
    true,
    true,
    false,
  ]);
});

Deno.test("an MCP pattern removes the tools of its server and no others", () => {
  const left = (pattern) =>
    agentWith(["tools: Read, mcp__db__get, mcp__dbx__get", `disallowedTools: ${pattern}`]).foreground.tools.value;
  deepStrictEqual(left("mcp__db"), ["Read", "mcp__dbx__get"]);
  deepStrictEqual(left("mcp__db__*"), ["Read", "mcp__dbx__get"]);
  deepStrictEqual(left("mcp__*"), ["Read"]);
});

Deno.test("memory adds the file tools unless auto memory is off", () => {
  const lines = ["tools: Grep", "memory: project"];
  deepStrictEqual(agentWith(lines).foreground.tools.value, ["Grep", "Read", "Write", "Edit"]);
  deepStrictEqual(agentWith(lines, { autoMemoryEnabled: false }).foreground.tools.value, ["Grep"]);
});

Deno.test("Agent goes at the depth limit, and ExitPlanMode stays in plan mode", () => {
  const lines = ["tools: Agent, ExitPlanMode", "permissionMode: plan"];
  const manual = { permissions: { defaultMode: "default" } };
  deepStrictEqual(agentWith(lines, manual).foreground.tools.value, ["Agent", "ExitPlanMode"]);
  const shallow = { ...manual, env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "1" } };
  deepStrictEqual(agentWith(lines, shallow).foreground.tools.value, ["ExitPlanMode"]);
});

Deno.test("a model outside availableModels falls back to the session's", () => {
  const model = (availableModels) => agentWith(["model: opus"], { availableModels }).foreground.model.value;
  deepStrictEqual([["sonnet"], ["opus"], ["claude-opus-4-6"]].map(model), [null, "opus", "opus"]);
});

Deno.test("turning background tasks off beats fork mode and the background field", () => {
  const placed = (env) => agentWith(["background: true"], {}, { env }).placement.value;
  strictEqual(placed({ CLAUDE_CODE_FORK_SUBAGENT: "1" }), "background");
  strictEqual(placed({ CLAUDE_CODE_FORK_SUBAGENT: "1", CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" }), "foreground");
});

Deno.test("settings turn background tasks off only on releases that look there", () => {
  const env = { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" };
  const placed = (settings, options) => agentWith(["background: true"], settings, options).placement.value;
  strictEqual(placed({ env }, { target: "2.1.207" }), "background");
  strictEqual(placed({ env }, { target: "2.1.208" }), "foreground");
  strictEqual(placed({}, { target: "2.1.207", env }), "foreground");
});

Deno.test("of a main agent's several spawn lists, early releases keep the last", () => {
  const lead = "---\nname: lead\ndescription: D\ntools: Agent(a), Agent(b)\n---\n";
  const files = { ".claude/agents/a.md": file(), ".claude/agents/lead.md": lead };
  const spawnable = (target) => explain(files, { target, agent: "lead" }).spans[0].agent.spawnable.value;
  deepStrictEqual(["2.1.146", "2.1.147"].map(spawnable), [false, true]);
});

Deno.test("only the hooks that can fire for the agent are listed, and its Stop runs as SubagentStop", () => {
  const lines = ["tools: Read", `hooks: ${JSON.stringify({ Stop: [group(undefined, "own")] })}`];
  const hooks = {
    PreToolUse: [group("Read", "read"), group("Bash", "bash"), group("Task", "spawn")],
    SubagentStart: [group("a", "start"), group("b", "other")],
    Stop: [group(undefined, "session")],
  };
  const fired = ({ hooks }) => hooks.map(({ event, handlers }) => `${event} ${handlers}`);
  const { foreground, main } = agentWith(lines, { hooks });
  deepStrictEqual(fired(foreground), [
    "SubagentStop own",
    "PreToolUse read",
    "PreToolUse spawn",
    "SubagentStart start",
  ]);
  deepStrictEqual(fired(main), ["Stop own", "PreToolUse read"]);
  deepStrictEqual(agentWith(lines, { hooks, disableAllHooks: true }).foreground.hooks, []);
});

Deno.test("deny rules that only look as if they named the agent are shown to have no effect", () => {
  const settings = JSON.stringify({ permissions: { deny: ["Agent(a)", "Agent(kit:*)", "Agent(other)"] } });
  const { agent } = explain({ "kit/agents/a.md": file() }, { id: "kit:a", pluginDirs: ["kit"], settings }).spans[0];
  deepStrictEqual(agent.denyRules.map(({ rule, blocks }) => [rule, blocks]), [["Agent(a)", false], [
    "Agent(kit:*)",
    false,
  ]]);
  strictEqual(agent.spawnable.value, true);
});

Deno.test("a unique tail is accepted with a warning, and an ambiguous one is not", () => {
  const files = { "kit/agents/x/a.md": file(), "two/agents/a.md": file() };
  match(renderExplanation(explain(files, { pluginDirs: ["kit"] })), /^kit:x:a on .*\nAn Agent call needs this full id/);
  throws(() => explain(files, { pluginDirs: ["kit", "two"] }), /did you mean `kit:x:a` or `two:a`/);
});

Deno.test("an id whose file is skipped gets the reason", () => {
  throws(() => explain({ ".claude/agents/b.md": "---\nname: a\n---\n" }), /b\.md is not loaded: .*description/);
});

Deno.test("releases that do not load the agent say why", () => {
  const files = { ".claude/agents/a.md": "---\nname: t:a\ndescription: D\n---\n" };
  match(
    renderExplanation(explain(files, { id: "t:a", target: ">=2.1.217" })),
    /^t:a on 2\.1\.3\d+\n\n.*contains a colon[^]*On 2\.1\.217, the newest release that loads it/,
  );
});

Deno.test("a terminal escape in a field stays text", () => {
  const text = renderExplanation(explain({ ".claude/agents/a.md": file('model: "x\\e[2Jy"') }));
  match(text, /x\\u001b\[2Jy/);
  doesNotMatch(text, /[^\P{Cc}\n]/u);
});

Deno.test("a plugin agent whose frontmatter does not parse has every tool, for that reason", () => {
  const files = { "kit/agents/a.md": file("tools: Read", "a stray line") };
  const { tools } = explain(files, { id: "kit:a", pluginDirs: ["kit"] }).spans[0].agent.foreground;
  strictEqual(tools.value, null);
  match(tools.reason, /does not parse/);
});

Deno.test("a whole MCP server in tools grants nothing on the releases that take only single tools", () => {
  const tools = (target) => agentWith(["tools: Read, mcp__db, mcp__db__get"], {}, { target }).foreground.tools.value;
  deepStrictEqual(tools("2.1.162"), ["Read", "mcp__db__get"]);
  deepStrictEqual(tools("2.1.163"), ["Read", "mcp__db", "mcp__db__get"]);
});

Deno.test("a session in auto mode overrides an agent's permissionMode, whether settings or the release chose it", () => {
  const mode = (settings, target) =>
    agentWith(["permissionMode: plan"], settings, { target }).foreground.permissionMode;
  const starting = (defaultMode) => ({ permissions: { defaultMode } });
  // Newer releases do not take `auto` from a project's settings.
  deepStrictEqual(["2.1.141", "2.1.282"].map((target) => mode(starting("auto"), target).value), ["auto", "plan"]);
  const byFlag = agentWith(["permissionMode: plan"], {}, { settings: JSON.stringify(starting("auto")) });
  strictEqual(byFlag.foreground.permissionMode.value, "auto");
  deepStrictEqual(["2.1.282", "2.1.283", "2.1.358"].map((target) => mode({}, target).value), ["plan", "auto", "auto"]);
  strictEqual(mode(starting("default"), "2.1.293").value, "plan");
});

Deno.test("an agent gets only the tools that the release has", () => {
  const tools = (line, target) => agentWith([line], {}, { target }).foreground.tools;
  deepStrictEqual(tools("tools: Read, Artifact", "2.0.30").value, ["Read"]);
  deepStrictEqual(tools("tools: Read, Artifact", "2.1.358").value, ["Read", "Artifact"]);
  deepStrictEqual(["2.1.177", "2.1.178"].map((target) => tools("tools: TeamCreate", target).value), [
    ["TeamCreate"],
    [],
  ]);
  strictEqual(tools("tools: TeamCreate", "2.1.358").starts, false);
  match(tools("tools: RemoteTrigger", "2.0.30").reason, /does not know which releases have RemoteTrigger/);
  doesNotMatch(renderExplanation(explain({ ".claude/agents/a.md": file() }, { target: "2.0.30" })), /Artifact|Monitor/);
});

Deno.test("a generated plugin's agent has its limits with and without the policy", () => {
  const { files } = scaffold({ name: "kit" });
  const explained = (more = {}) =>
    explain({ ...files, ...more }, { id: "kit:review:reviewer", pluginDirs: ["/"], cwd: "/project" });
  const { depth, withPolicy } = explained().spans[0].agent;
  deepStrictEqual([depth.value, withPolicy.depth.value, withPolicy.concurrency.value], [3, 1, 8]);
  match(renderExplanation(explained()), /3 without the plugin's policy.*\n +1 with the policy applied/);
  const deeper = JSON.stringify({ env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "2" } });
  const depthWith = (name) => explained({ [`project/.claude/${name}`]: deeper }).spans[0].agent.withPolicy.depth.value;
  deepStrictEqual(["settings.json", "settings.local.json"].map(depthWith), [1, 2]);
  strictEqual(agentWith([]).withPolicy, null);
});

Deno.test("the text leads with the newest release, then gives each field's runs in order, without overlap", () => {
  const text = renderExplanation(
    explain({ ".claude/agents/a.md": file("tools: Read") }, { target: "2.1.100 - 2.1.240" }),
  );
  match(text, /^a on 2\.1\.240\n/);
  const [, depth] = /\nnesting depth\n((?: .*\n)+)/.exec(text);
  deepStrictEqual(depth.trimEnd().split("\n").map((line) => line.replace(/\(.*/, "").trim().replace(/ {2,}/, ": ")), [
    "2.1.217 to 2.1.218: 1",
    "2.1.181 to 2.1.216: 5",
    "2.1.172 to 2.1.179: 6",
    "2.1.100 to 2.1.170: 1",
  ]);
});

const FORKS_ON = { CLAUDE_CODE_FORK_SUBAGENT: "1" };

Deno.test("a fork has the main agent's tools and model, even in the background", () => {
  const files = { ".claude/agents/a.md": file("tools: Read, Agent, AskUserQuestion", "model: haiku") };
  const { background, main, placement } = explain(files, { id: "fork", agent: "a" }).spans[0].agent;
  deepStrictEqual(background.tools.value, ["Read", "Agent", "AskUserQuestion"]);
  deepStrictEqual([background.model.value, placement.value, main], ["haiku", "background", null]);
  throws(() => explain({}, { id: "fork", target: "2.1.100" }), /no agent has the id `fork`/);
});

Deno.test("Claude starts a fork only in fork mode, and when the main agent's list allows it", () => {
  const files = { ".claude/agents/a.md": file("tools: Agent(Plan)") };
  const starts = (options) => explain(files, { id: "fork", ...options }).spans[0].agent.spawnable.value;
  deepStrictEqual([{ target: "2.1.231" }, { target: "2.1.231", env: FORKS_ON }, { target: "2.1.232" }].map(starts), [
    false,
    true,
    true,
  ]);
  strictEqual(starts({ env: { CLAUDE_CODE_FORK_SUBAGENT: "0" } }), false);
  strictEqual(starts({ agent: "a" }), false);
});

Deno.test("a teammate gains the team's tools and loses its skills, only where teams are on", () => {
  const env = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1" };
  const lines = ["tools: Read, LSP, CronList", "skills: [x]"];
  const { tools, ignoredFields } = agentWith(lines, { env, permissions: { deny: ["TaskUpdate"] } }).teammate;
  deepStrictEqual(tools.value, ["Read", "SendMessage", "TaskCreate", "TaskGet", "TaskList", "CronList"]);
  deepStrictEqual(ignoredFields, ["skills"]);
  const unlisted = agentWith(["disallowedTools: CronCreate"], { env }).teammate.tools;
  deepStrictEqual(["CronCreate", "CronList"].map((tool) => unlisted.builtinsOnly.includes(tool)), [false, true]);
  deepStrictEqual([agentWith(lines).teammate, agentWith(lines, { env }, { target: "2.1.31" }).teammate], [null, null]);
});

Deno.test("explain and context agree on who starts with the git status", () => {
  const gets = (files, id, env) => [
    explain(files, { id, env }).spans[0].agent.gitStatus.value,
    resolveContext(memorySource(files), "2.1.358", { subagent: id, env })[0].gitStatus,
  ];
  const repository = { ".git/HEAD": "" };
  const off = { ...repository, ".claude/settings.json": '{ "includeGitInstructions": false }' };
  for (const id of ["general-purpose", "fork"]) deepStrictEqual(gets(repository, id), [true, true]);
  deepStrictEqual(gets(repository, "Explore"), [false, false]);
  deepStrictEqual(gets({ "a.txt": "" }, "general-purpose"), [false, false]);
  deepStrictEqual(gets(off, "general-purpose"), [false, false]);
  deepStrictEqual(gets(off, "general-purpose", { CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "0" }), [true, true]);
});

Deno.test("Agent(fork) is said to stop forks only where that is documented", () => {
  const settings = JSON.stringify({ permissions: { deny: ["Agent(fork)"] } });
  const stopped = (target) => {
    const { spawnable, denyRules } = explain({}, { id: "fork", target, settings, env: FORKS_ON }).spans[0].agent;
    return [!spawnable.value, denyRules[0].blocks];
  };
  deepStrictEqual(["2.1.145", "2.1.232"].map(stopped), [[false, false], [true, true]]);
});
