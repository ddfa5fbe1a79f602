import { PLAIN_POLICY } from "../../core/generate/default_policy.ts";
import { deepStrictEqual, match, notStrictEqual, ok, strictEqual } from "node:assert";
import { deriveFiles } from "../../core/generate/derived/derive.ts";
import { hashOf } from "../../core/generate/lock.ts";
import { PRESETS } from "../../core/generate/presets.ts";
import { scaffold } from "../../core/generate/scaffold.ts";
import { parseSpec } from "../../core/generate/spec/parse.ts";
import { agentsBelow } from "../../core/model/agents/plugin_agents.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../core/source/memory.ts";
import { hookEvents } from "../../core/tables/gates/hook_events.ts";
import { passes } from "../../core/tables/releases/spans.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
import { readCase, replay } from "../support/cases.ts";

const folderOf = (files) => Entry.open(memorySource(files));

function derive(spec) {
  const { files, notes } = deriveFiles(
    folderOf(PRESETS.team.agents),
    parseSpec(JSON.stringify({ name: "kit", ...spec })),
  );
  const json = (path) => JSON.parse(files[path]);
  return { json, notes: notes.join("\n"), settings: json("settings/project.json"), guard: json("hooks/guard.json") };
}

Deno.test("the written spec reads back the same and derives the same files, whatever its text", () => {
  for (const text of ["plain", "a: b # c", `"q" 'r' \\ $& {{name}}`, "two\nlines", "123", "null", "- チーム"]) {
    const { spec, files } = scaffold({ name: "123", description: text, owner: text, deny: [`Bash(${text})`] });
    deepStrictEqual(parseSpec(files["muster.yaml"]), spec);
    const derived = deriveFiles(folderOf(files), parseSpec(files["muster.yaml"])).files;
    deepStrictEqual({ ...files, ...derived }, files);
  }
});

Deno.test("every release reads each preset's agents alike, and none of them can spawn", () => {
  for (const { agents } of Object.values(PRESETS)) {
    const expected = Object.entries(agents).map(([path, text]) => [
      `kit:${path.slice("agents/".length, -".md".length).replaceAll("/", ":")}`,
      JSON.parse(/^description: (.*)$/m.exec(text)[1]),
    ]).sort();
    const folder = folderOf(agents).at("agents");
    for (const { value } of passes(parseTarget(">=2.1.0"), (release) => agentsBelow(folder, "kit", release))) {
      deepStrictEqual(value.agents.map(({ id, description }) => [id, description]).sort(), expected);
    }
    for (const [path, text] of Object.entries(agents)) {
      match(text, path.includes("build/") ? /^tools: (?!.*(Agent|Task)).+$/m : /^tools: Read, Grep, Glob$/m);
    }
  }
});

Deno.test("the default deny rules are those that real releases were seen to enforce", () => {
  const { files } = readCase("runtime/default-deny-rules");
  deepStrictEqual(PLAIN_POLICY.deny, files["project/.claude/settings.json"].permissions.deny);
});

Deno.test("a glob becomes exact ids, which leave the menu of roles", () => {
  const { settings, guard } = derive({ deny: ["Agent(kit:*:*r*er)", "Task(Expl*)"] });
  deepStrictEqual(settings.permissions.deny, ["Agent(kit:review:reviewer)", "Agent(Explore)"]);
  deepStrictEqual(guard.deniedAgents, ["kit:review:reviewer", "Explore"]);
  ok(guard.roles.length === 3 && !guard.roles.some(({ id }) => id === "kit:review:reviewer"));
});

Deno.test("Agent(*) denies the whole tool", () => {
  const { settings, guard } = derive({ deny: ["Agent(*)"] });
  deepStrictEqual([settings.permissions.deny, guard.deniedAgents, guard.roles], [["Agent"], ["*"], []]);
});

Deno.test("a rule that misses is reported", () => {
  match(derive({ deny: ["Agent(kit:old:*)"] }).notes, /matches no agent/);
  match(derive({ deny: ["Agent(kit:security)"] }).notes, /does not name `kit:review:security`/);
  strictEqual(derive({ target: "2.1.358", deny: ["Agent(other:thing)"] }).notes, "");
});

Deno.test("rules and the manifest are lowered to the target", () => {
  for (
    const [target, rule, engines] of [
      [">=2.1.62", "Task(Explore)", undefined],
      [">=2.1.75", "Agent(Explore)", undefined],
      ["2.1.76 - 2.1.100", "Agent(Explore)", { "claude-code": ">=2.1.76" }],
    ]
  ) {
    const { json, settings } = derive({ target, deny: ["Agent(Explore)"] });
    deepStrictEqual([settings.permissions.deny, json(".claude-plugin/plugin.json").engines], [[rule], engines]);
  }
});

Deno.test("a Bash rule that would void an old release's settings is lowered or left out", () => {
  const deny = ["Bash(rm -rf *)", "Bash(git * main)", "Bash(npm:*)", "Bash(*)"];
  const old = derive({ target: ">=2.0.76", deny });
  deepStrictEqual(old.settings.permissions.deny, ["Bash(rm -rf:*)", "Bash(npm:*)", "Bash"]);
  match(old.notes, /On 2.0.76 .* left out .*`Bash\(git \* main\)`/);
  deepStrictEqual(derive({ target: ">=2.0.77", deny }).settings.permissions.deny, [...deny.slice(0, 3), "Bash"]);
});

Deno.test("a limit that some release ignores is reported", () => {
  match(derive({}).notes, /^On 2.1.85 to 2.1.216 the limit of 8 concurrent subagents is ignored[^\n]*$/);
  match(derive({ limits: { depth: 2 } }).notes, /On 2.1.85 to 2.1.216 the depth limit of 2/);
  strictEqual(derive({ target: ">=2.1.217", limits: { depth: 2 } }).notes, "");
});

Deno.test("a team's hook is kept unless it would silence the file on a release of the target", () => {
  const group = { hooks: [{ type: "command", command: "true" }] };
  const hooks = { PreToolUse: [group], PostToolBatch: [group], Stop: [{ hooks: [{ type: "mcp_tool" }] }] };
  const wide = derive({ hooks });
  const written = wide.json("hooks/hooks.json").hooks;
  deepStrictEqual([written.PostToolBatch, written.Stop, written.PreToolUse.slice(1)], [undefined, undefined, [group]]);
  match(wide.notes, /`PostToolBatch` are left out: on 2.1.85 to 2.1.117/);
  match(wide.notes, /`mcp_tool` are left out/);
  deepStrictEqual(derive({ hooks, target: ">=2.1.118" }).json("hooks/hooks.json").hooks.PostToolBatch, [group]);
});

Deno.test("settings enable the plugin only when there is a repository to get it from", () => {
  deepStrictEqual(Object.keys(derive({}).settings), ["permissions", "env"]);
  const { settings } = derive({ repository: "acme/kit" });
  deepStrictEqual(settings.extraKnownMarketplaces, { kit: { source: { source: "github", repo: "acme/kit" } } });
  deepStrictEqual(settings.enabledPlugins, { "kit@kit": true });
});

Deno.test("a moving target is stored as a range", () => {
  strictEqual(scaffold({ target: "last 3" }).spec.target, `>=${parseTarget("last 3").from}`);
});

Deno.test("the lock sees an edit but not a CRLF checkout", () => {
  const { files } = scaffold();
  const locked = JSON.parse(files["muster.lock"]).files["hooks/hooks.json"];
  strictEqual(hashOf(files["hooks/hooks.json"].replaceAll("\n", "\r\n")), locked);
  notStrictEqual(hashOf(`${files["hooks/hooks.json"]} `), locked);
});

replay(
  "plugins/hook-events",
  () => (release) => [...hookEvents].filter(([, gate]) => !release.read(gate)).map(([name]) => name).sort(),
  (unknown) => unknown.split(" ").filter((name) => name && name !== "MadeUp").sort(),
);
