import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { planAdoption } from "../../core/changes/adopt/adopt.ts";
import { planSync } from "../../core/changes/sync/sync.ts";
import { scaffold } from "../../core/generate/scaffold.ts";
import { check } from "../../core/lint/check.ts";
import { resolveAgents } from "../../core/queries/agents.ts";
import { memorySource } from "../../core/source/memory.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
import { folderWith, muster } from "../support/cli.ts";

const MANIFEST = "kit/.claude-plugin/plugin.json";
const HOOKS = "kit/hooks/hooks.json";
const json = (value) => JSON.stringify(value, null, 2);
const agent = (name, lines = "") => `---\nname: ${name}\ndescription: Does a job.\n${lines}---\nDo it.\n`;
const group = (command) => [{ hooks: [{ type: "command", command }] }];
const plugin = (manifest = {}, files = {}) => ({
  [MANIFEST]: json({ name: "kit", ...manifest }),
  "kit/agents/review/a.md": agent("a"),
  ...files,
});

/** The files after the first `steps` of a plan, in the order of the command. */
function adopted(files, options = {}, steps = Infinity) {
  const plan = planAdoption(memorySource(files), { dir: "/kit", ...options });
  const all = [
    ...Object.entries(plan.files).map(([name, text]) => [`${plan.folder}/${name}`.slice(1), text]),
    ...plan.moves.map(({ from }) => [`${plan.project}/${from}`.slice(1), undefined]),
  ];
  const entries = Object.entries({ ...files, ...Object.fromEntries(all.slice(0, steps)) });
  return { ...plan, steps: all.length, after: Object.fromEntries(entries.filter(([, text]) => text !== undefined)) };
}

const ids = (files) =>
  resolveAgents(memorySource(files), parseTarget("*"), { pluginDirs: ["/kit"] })
    .map(({ from, agents }) => [from, agents.map(({ id }) => id)]);
const errors = (files) =>
  check(memorySource(files), { dir: "/kit" }).findings.filter(({ severity }) => severity === "error");

Deno.test("adopt keeps the manifest and the ids of every release, and leaves no drift and no error", () => {
  for (
    const manifest of [
      {},
      { name: "My_Kit", version: "1.0" },
      { name: "claude-tools", version: "2.0.0", description: "no: #1\nand more" },
      { author: { name: "Team", url: "https://example.com" }, keywords: ["on"], mcpServers: { db: { command: "db" } } },
      { author: "Team" },
      { engines: { "claude-code": ">=2.1.200", node: ">=20" } },
      { agents: ["./agents/review/a.md"], hooks: { Stop: group("true") } },
    ]
  ) {
    const before = plugin(manifest);
    const { after, files } = adopted(before);
    deepStrictEqual(JSON.parse(after[MANIFEST]), JSON.parse(before[MANIFEST]));
    deepStrictEqual(ids(after), ids(before));
    deepStrictEqual(errors(after), [], json(manifest));
    const [synced] = planSync(memorySource(after), { dir: "/kit" }).plugins;
    deepStrictEqual({ ...files, ...synced.files }, files);
    deepStrictEqual(adopted(after).files, {});
  }
});

Deno.test("adopt starts with a guard that logs, no deny rule, and the newest release's limits", () => {
  const { spec, notes } = adopted(plugin());
  deepStrictEqual([spec.guard.relay, spec.deny, spec.limits], ["log", [], { depth: 3, concurrent: 64 }]);
  match(notes[0], /`kit:review:a` can start subagents/);
});

Deno.test("the guard's roles are the agents that the manifest lists", () => {
  const { files } = adopted(plugin({ agents: "./extra/b.md" }, { "kit/extra/b.md": agent("b") }), { target: "latest" });
  deepStrictEqual(JSON.parse(files["hooks/guard.json"]).roles.map(({ id }) => id), ["kit:b"]);
});

Deno.test("adopt keeps every hook and the file's description, by a later target if need be", () => {
  const hooks = { SessionStart: group("echo 'a: b' # c"), DirectoryAdded: group("true") };
  const before = plugin({}, { [HOOKS]: json({ description: "Ours", hooks }).replaceAll("\n", "\r\n") });
  const { after, spec } = adopted(before);
  const written = JSON.parse(after[HOOKS]);
  strictEqual(spec.target, ">=2.1.219");
  strictEqual(written.description, "Ours");
  deepStrictEqual(written.hooks.DirectoryAdded, hooks.DirectoryAdded);
  deepStrictEqual(written.hooks.SessionStart.slice(1), hooks.SessionStart);
  throws(() => adopted(before, { target: ">=2.1.100" }), /`DirectoryAdded` would be left out.*">=2.1.219"/);
});

Deno.test("a plugin's own doctor, settings and listed commands stay", () => {
  const own = { "kit/commands/doctor.md": "Mine", "kit/settings.json": "{}", "kit/delegation.md": "Ours" };
  const { after } = adopted(plugin({ commands: "./commands/doctor.md" }, own));
  deepStrictEqual({ ...after, ...own }, after);
  deepStrictEqual(JSON.parse(after[MANIFEST]).commands, ["./commands/doctor.md", "./commands/guard-doctor.md"]);
  ok(after["kit/commands/guard-doctor.md"]);
});

Deno.test("a listed plugin without a manifest keeps its listed name, and its marketplace stays the team's", () => {
  const marketplace = json({ name: "shop", owner: { name: "Team" }, plugins: [{ name: "tools", source: "./kit" }] });
  const { files, spec } = adopted({ ".claude-plugin/marketplace.json": marketplace, "kit/agents/a.md": agent("a") });
  deepStrictEqual(JSON.parse(files[".claude-plugin/plugin.json"]), { name: "tools" });
  deepStrictEqual([spec.marketplace, files[".claude-plugin/marketplace.json"]], ["shop", undefined]);
});

Deno.test("a muster.yaml that only set up check keeps its keys and comments", () => {
  const config = '# Too noisy\nrules: { agent-may-delegate: "off" }\ntarget: ">=2.1.200"\n';
  const { files, spec } = adopted(plugin({}, { "kit/muster.yaml": config }));
  deepStrictEqual([spec.name, spec.target, spec.rules], ["kit", ">=2.1.200", { "agent-may-delegate": "off" }]);
  match(files["muster.yaml"], /# Too noisy/);
});

Deno.test("adopt refuses what it would lose, and names the place", () => {
  for (
    const [files, message] of [
      [{ [HOOKS]: '{\n// why\n"hooks": {} }' }, /hooks.json:2: it has a comment/],
      [{ [HOOKS]: '{ "hooks": {\n"Stop": [],\n"Stop": [] } }' }, /hooks.json:3: this key appears twice/],
      [{ [HOOKS]: json({ Stop: group("true") }) }, /hooks.json:2: the events are not inside/],
      [{ [HOOKS]: json({ hooks: { Stop: [{ type: "command" }] } }) }, /hooks.json:4: .*no `hooks` list/],
      [{ [HOOKS]: { link: "/shared.json" }, "shared.json": json({ hooks: {} }) }, /hooks.json is a symbolic link/],
      [{ [MANIFEST]: '{ "name": "kit", }' }, /plugin.json:1: it has a trailing comma/],
      [{ [MANIFEST]: '{ "name": "../x" }' }, /plugin.json:1: the name/],
      [{ [MANIFEST]: "{}" }, /no `name`/],
      [{ "kit/hooks/guard.sh": "exit 2" }, /guard.sh is where a derived file must go/],
      [{ "kit/settings/project.json": "{}" }, /project.json is where a derived file must go/],
      [{ "kit/settings": "text" }, /settings is where a folder must go/],
      [{ "kit/muster.yaml": "name: kit" }, /plugin.json contains something that muster.yaml does not/],
    ]
  ) throws(() => adopted(plugin({}, files)), { name: "UsageError", message });
  throws(() => adopted(plugin(), { move: true }), /--move is for a project/);
  throws(() => scaffold({ name: "My_Kit" }), /`my-kit` would work/);
});

const PROJECT = {
  "app/.claude/agents/team/reviewer.md": agent("reviewer"),
  "app/.claude/agents/planner.md": agent("planner", "permissionMode: plan\n"),
  "app/.claude/agents/explore.md": agent("Explore"),
  "app/.claude/agents/README.md": "Notes",
  "app/.claude/settings.json": json({
    permissions: { deny: ["Agent(reviewer)"] },
    env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "2" },
  }),
  "app/CLAUDE.md": "Ask a code-reviewer.\nThen @agent-reviewer.\n",
};

Deno.test("in a project adopt only adds a plugin, in a free folder inside it", () => {
  const { after, folder, spec } = adopted(PROJECT, { dir: "/app", into: "tools/rails" });
  deepStrictEqual({ ...after, ...PROJECT }, after);
  deepStrictEqual([folder, spec.name, spec.limits.depth], ["/app/tools/rails", "rails", 2]);
  for (const into of ["../x", ".", ".claude/x", "CLAUDE.md"]) {
    throws(() => adopted(PROJECT, { dir: "/app", into }), { name: "UsageError" }, into);
  }
});

Deno.test("--move holds back what would change, keeps a denied agent denied, and lists references", () => {
  const later = adopted(PROJECT, { dir: "/app" }).after;
  for (const files of [PROJECT, later]) {
    const { after, moves, heldBack, references, spec } = adopted(files, { dir: "/app", move: true });
    deepStrictEqual(moves.map(({ newId }) => newId), ["team-kit:team:reviewer"]);
    strictEqual(after["app/team-kit/agents/team/reviewer.md"], agent("reviewer"));
    deepStrictEqual(heldBack.map(({ file }) => path.basename(file)), ["README.md", "explore.md", "planner.md"]);
    deepStrictEqual(spec.deny, ["Agent(team-kit:team:reviewer)"]);
    deepStrictEqual(references.map(({ file, line }) => `${file}:${line}`), [".claude/settings.json:4", "CLAUDE.md:2"]);
  }
});

Deno.test("a run cut short after any write is completed by the next", () => {
  const hooks = json({ description: "Ours", hooks: { Stop: group("true") } });
  for (
    const [files, options] of [
      [plugin({ name: "claude-kit", commands: ["./x.md"] }, { [HOOKS]: hooks, "kit/x.md": "X" }), {}],
      [PROJECT, { dir: "/app", move: true }],
      [adopted(PROJECT, { dir: "/app" }).after, { dir: "/app", move: true }],
    ]
  ) {
    const whole = adopted(files, { ...options, target: "latest" });
    for (let steps = 1; steps < whole.steps; steps++) {
      const cut = adopted(files, { ...options, target: "latest" }, steps).after;
      deepStrictEqual(adopted(cut, options).after, whole.after, `after ${steps} steps`);
    }
  }
});

Deno.test("muster adopt --move writes nothing in a dry run, and then points at apply", () => {
  const cwd = path.join(folderWith(PROJECT), "app");
  match(muster(["adopt", "--move", "--dry-run"], { cwd }).stdout, /removed +\.claude.agents.team.reviewer\.md/);
  deepStrictEqual(fs.readdirSync(cwd).sort(), [".claude", "CLAUDE.md"]);
  const { code, stderr } = muster(["adopt", "--move"], { cwd });
  strictEqual(code, 0);
  match(stderr, /muster apply \. team-kit/);
  deepStrictEqual(fs.readdirSync(path.join(cwd, ".claude/agents/team")), []);
  strictEqual(fs.readFileSync(path.join(cwd, "team-kit/agents/team/reviewer.md"), "utf8"), agent("reviewer"));
});
