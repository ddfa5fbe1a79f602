import { deepStrictEqual, ok, strictEqual, throws } from "node:assert";
import { planInit } from "../../core/changes/init.ts";
import { changesNothing, editsIn, outcomesOf, planOf } from "../../core/changes/plan.ts";
import { Entry } from "../../core/source/entry.ts";
import { addHook, fix, memorySource, planAdoption, planApply, planChange, planRelease, planSync } from "../../mod.ts";
import { kit } from "./apply/project.ts";

const statuses = (plan) => outcomesOf(plan).map(({ status }) => status);

Deno.test("a plan tells created, changed and unchanged apart, and a CRLF checkout of a generated file is unchanged", () => {
  const folder = Entry.open(memorySource({ a: "x\r\n", b: "old" }));
  const edits = editsIn(folder, { a: "x\n", b: "new", "c/d": "" });
  deepStrictEqual(statuses(planOf(edits)), ["unchanged", "changed", "created"]);
  deepStrictEqual(statuses(planOf([{ file: folder.at("a"), text: "x\n" }])), ["changed"]);
  deepStrictEqual(planOf([{ file: folder.at("absent"), text: undefined }]).files, []);
});

Deno.test("a plan has the executable bit only where it changes", () => {
  const file = Entry.open(memorySource({ a: "x" })).at("a");
  const withBit = (executable) => statuses(planOf([{ file, text: "x", executable }]));
  deepStrictEqual([withBit(true), withBit(false)], [["changed"], ["unchanged"]]);
});

Deno.test("a plan refuses a path that leaves the folder, and one that a folder has taken", () => {
  const folder = Entry.open(memorySource({ "kit/a/b": "" }), "/kit");
  throws(() => editsIn(folder, { "../x": "" }), /is outside/);
  throws(() => planOf(editsIn(folder, { a: "" })), /other than a file/);
});

const KIT = kit();
const SHOP = {
  "/shop/.claude/agents/a.md": "---\nname: a\ndescription: A\n---\n",
  "/shop/.claude/settings.json": "{}",
};
const dir = "/kit";
const COMMANDS = {
  sync: [{ ...KIT, "/kit/muster.yaml": KIT["/kit/muster.yaml"].replace("./a", "./b") }, (s) => planSync(s, { dir })],
  add: [KIT, (s) => planChange(s, addHook(s, "Stop", { dir }).files, { dir })],
  adopt: [SHOP, (s) => planAdoption(s, { dir: "/shop", move: true, target: "latest" })],
  apply: [{ ...KIT, ...SHOP }, (s) => planApply(s, { plugin: dir, project: "/shop", claudeMd: true })],
  release: [KIT, (s) => planRelease(s, "0.2.0", { dir })],
  fix: [
    { "/.claude-plugin/plugin.json": '{ "name": "kit", "keywords": "a", }' },
    (s) => fix(s, { target: ">=2.1.85", unsafe: true }),
  ],
};

/** The files after a plan, each of whose changes must find what it says that it read. */
function after(start, plan) {
  deepStrictEqual(JSON.parse(JSON.stringify(plan)), plan);
  ok(!changesNothing(plan));
  const files = { ...start };
  for (const { path, before, after } of plan.files) {
    strictEqual(before, files[path] ?? null, path);
    if (after === null) delete files[path];
    else files[path] = after;
  }
  return files;
}

for (const [name, [files, make]] of Object.entries(COMMANDS)) {
  Deno.test(`the plan of ${name} is plain data, records what it read, and leaves nothing to do`, () => {
    ok(changesNothing(make(memorySource(after(files, make(memorySource(files)).plan))).plan));
  });
}

Deno.test("the plan of init writes the spec first, then the marketplace above it, and the lock last", () => {
  const files = { "/repo/.claude-plugin/marketplace.json": '{ "name": "ours", "plugins": [] }' };
  const { plan } = planInit(memorySource(files), { dir: "/repo/kit", cwd: "/repo", marketplace: true });
  ok(changesNothing(planSync(memorySource(after(files, plan)), { dir: "/repo" }).plan));
  deepStrictEqual([0, -2, -1].map((index) => plan.files.at(index).path), [
    "/repo/kit/muster.yaml",
    "/repo/.claude-plugin/marketplace.json",
    "/repo/kit/muster.lock",
  ]);
});

Deno.test("a file that changes while a release is planned is recorded as it was first read", () => {
  const source = memorySource(KIT);
  let reads = 0;
  const read = (path) => source.read(path) + (path === "/kit/muster.yaml" ? `# ${++reads}\n` : "");
  const { plan } = planRelease({ stat: source.stat, list: source.list, read }, "0.2.0", { dir });
  const { before, after } = plan.files.at(-1);
  deepStrictEqual([reads, before.slice(-4), after.slice(-4)], [1, "# 1\n", "# 1\n"]);
});

Deno.test("a fix that changes only line endings is a change", () => {
  const hooks = { Stop: [{ hooks: [{ type: "command", command: 'sh "${CLAUDE_PLUGIN_ROOT}/a.sh"' }] }] };
  const files = {
    "/.claude-plugin/plugin.json": '{ "name": "kit" }',
    "/hooks/hooks.json": JSON.stringify({ hooks }),
    "/a.sh": "#!/bin/sh\r\nexit 0\r\n",
  };
  strictEqual(after(files, fix(memorySource(files), { unsafe: true }).plan)["/a.sh"], "#!/bin/sh\nexit 0\n");
});
