import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import path from "node:path";
import { resolveContext } from "../../../core/queries/context/context.ts";
import { fixedContext, startUpOf } from "../../../core/queries/context/start_up.ts";
import { renderContext } from "../../../core/render/context_pretty.ts";
import { Entry } from "../../../core/source/entry.ts";
import { memorySource } from "../../../core/source/memory.ts";
import { promptSize } from "../../../core/tables/gates/prompt_size.ts";
import { releaseAt } from "../../../core/tables/releases/release.ts";
import { parseTarget } from "../../../core/tables/releases/target.ts";
import { caseFolder, caseSession, replay } from "../../support/cases.ts";
import { folderWith, muster, ROOT } from "../../support/cli.ts";
import { matchSnapshot } from "../../support/snapshot.ts";

for (const name of ["context/listings", "context/listing-cap-setting"]) {
  replay(name, (spec) => {
    const folder = caseFolder(spec);
    return (release) => {
      const { agents, skills } = startUpOf(folder, caseSession(spec), release).parts;
      return [...agents, ...skills].flatMap(({ text }) => text.match(/\b[DW]_[A-Z_]+/g) ?? []).sort();
    };
  });
}

replay("context/prompt-size", () => (release) => release.read(promptSize));

const FILES = {
  "p/.git/HEAD": "",
  "p/CLAUDE.md": "Run the tests before you commit.\n\n@設計/方針.md and @gone.md\n",
  "p/設計/方針.md": "コミットする前にテストを実行してください。\n".repeat(5),
  "p/api/CLAUDE.md": "Keep handlers small.\n",
  "p/.claude/rules/ts.md": "---\npaths:\n  - src/**/*.ts\n---\nNo default exports.\n",
  "p/.claude/agents/a.md":
    "---\nname: reviewer\ndescription: Reviews.\ntools: Read\nskills: style, deploy, nope\nmemory: project\n---\nReview the change.\n",
  "p/.claude/agent-memory/reviewer/MEMORY.md": "- a note\n".repeat(230),
  "p/.claude/skills/style/SKILL.md": "---\ndescription: The house style.\n---\nUse tabs.\n",
  "p/.claude/skills/deploy/SKILL.md": "---\ndescription: Deploys.\ndisable-model-invocation: true\n---\nShip it.\n",
  "kit/.claude-plugin/plugin.json": '{"name": "kit"}',
  "kit/delegation.md": "Delegate to:\n{{roles}}\n",
  "kit/hooks/guard.json": JSON.stringify({
    name: "kit",
    deniedAgents: [],
    roles: [{ id: "kit:a", summary: "Works." }],
    depth: 1,
    relay: "off",
  }),
  "kit/hooks/hooks.json": JSON.stringify({
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: "sh hooks/guard.sh start" }] }] },
  }),
};
const SESSION = { cwd: "/p", pluginDirs: ["/kit"] };
const RELEASE = "2.1.358";
const contextOf = (options = {}, target = RELEASE, files = {}) =>
  resolveContext(memorySource({ ...FILES, ...files }), parseTarget(target), { ...SESSION, ...options });
const namesIn = ([{ parts }]) => parts.map(({ kind, name }) => `${kind} ${name}`);

Deno.test("the main conversation gets the guard's text and the listings", () => {
  deepStrictEqual(namesIn(contextOf()), ["hooks delegation rules of kit", "agents reviewer", "skills style"]);
  const { parts } = startUpOf(Entry.open(memorySource(FILES)), SESSION, releaseAt(RELEASE));
  strictEqual(parts.hooks[0].text, "Delegate to:\n- kit:a: Works.");
});

Deno.test("a subagent gets its prompt, preloaded skills and memory, and no listing without the Skill tool", () => {
  const spans = contextOf({ subagent: "reviewer" });
  deepStrictEqual(namesIn(spans), ["prompt reviewer", "preloaded style"]);
  match(spans[0].files.find(({ kind }) => kind === "agent-memory").cut, /first 200 lines load, so it loses 30 lines/);
  deepStrictEqual(spans[0].omitted.flatMap(({ name }) => name ?? []), ["deploy", "nope"]);
  deepStrictEqual(namesIn(contextOf({ subagent: "general-purpose" })), ["skills style"]);
});

Deno.test("settings take away the guard's text, an agent and a skill", () => {
  const settings = {
    disableAllHooks: true,
    permissions: { deny: ["Agent(reviewer)"] },
    skillOverrides: { style: "off" },
  };
  const spans = contextOf({ settings: JSON.stringify(settings) });
  deepStrictEqual(namesIn(spans), []);
  deepStrictEqual(spans[0].omitted.flatMap(({ name }) => name ?? []), ["delegation rules of kit", "reviewer", "style"]);
});

Deno.test("a start-up hook that is not the guard is named, not counted", () => {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "git log" }] }] };
  const [span] = contextOf({}, RELEASE, { "p/.claude/settings.json": JSON.stringify({ hooks }) });
  deepStrictEqual(span.unmeasured, ["/p/.claude/settings.json"]);
});

Deno.test("fixedContext is the report's total, with Claude Code's own text on top", () => {
  for (const [subagent, builtIn] of [[undefined, 12000], ["general-purpose", 7000], ["reviewer", 6000]]) {
    const [{ tokens }] = contextOf({ subagent });
    const fixed = fixedContext(Entry.open(memorySource(FILES)), SESSION, releaseAt(RELEASE), subagent);
    deepStrictEqual(fixed, { files: tokens, builtIn, total: tokens + builtIn });
  }
});

Deno.test("an unknown subagent is refused, with the nearest id", () => {
  throws(() => contextOf({ subagent: "reviwer" }), /did you mean `reviewer`/);
});

Deno.test("the report reads well, wide and narrow", () => {
  const range = `2.0.12 - ${RELEASE}`;
  matchSnapshot("context/main.txt", renderContext(contextOf({}, range), { cwd: "/p" }) + "\n");
  const narrow = renderContext(contextOf({ subagent: "reviewer" }), { cwd: "/p", width: 56 });
  matchSnapshot("context/subagent.txt", narrow + "\n");
  ok(narrow.split("\n").every((line) => line.length <= 56));
});

Deno.test("context --format json gives the files in order, by absolute path", async () => {
  const folder = folderWith({ "CLAUDE.md": "@a.md", "a.md": "Text." });
  const flags = ["--plugin-dir", path.join(ROOT, "plugin"), "--home", folderWith(), "--managed", folderWith()];
  const [{ files, parts }] = JSON.parse((await muster(["context", folder, ...flags, "--format", "json"])).stdout).spans;
  const [first, second] = ["CLAUDE.md", "a.md"].map((name) => path.join(folder, name));
  deepStrictEqual(files.map(({ file, importedBy }) => [file, importedBy]), [[first, null], [second, first]]);
  ok(parts.some(({ kind, tokens }) => kind === "hooks" && tokens > 0));
});
