import { deepStrictEqual, match, ok, throws } from "node:assert";
import { addAgent } from "../../core/changes/add/agent.ts";
import { addHook } from "../../core/changes/add/hook.ts";
import { addSkill } from "../../core/changes/add/skill.ts";
import { planChange } from "../../core/changes/sync/sync.ts";
import { check, memorySource, scaffold } from "../../mod.ts";

const KIT = scaffold({ name: "kit", deny: ["Agent(kit:lab:*)"] }).files;
const ADDITIONS = [[addAgent, "review/api"], [addSkill, "notes"], [addHook, "PreToolUse", { matcher: "Bash" }]];

function added(before, add, name, options) {
  const source = memorySource(before);
  const { files, notes } = add(source, name, options);
  return { notes, own: files, files: { ...before, ...planChange(source, files).plugins[0].files } };
}

Deno.test("what add writes passes a strict check, and a run that is cut short can be completed", () => {
  for (const addition of ADDITIONS) {
    const { files, own } = added(KIT, ...addition);
    deepStrictEqual(check(memorySource(files)).findings.filter(({ severity }) => severity !== "note"), []);
    for (const done of [1, 2]) {
      deepStrictEqual(
        added({ ...KIT, ...Object.fromEntries(Object.entries(own).slice(0, done)) }, ...addition).files,
        files,
      );
    }
    throws(() => added({ ...KIT, [Object.keys(own)[0]]: "mine" }, ...addition), /already exists/);
  }
});

Deno.test("a new agent under a denied glob is denied at once", () => {
  const { files, notes } = added(KIT, addAgent, "lab/x");
  ok(JSON.parse(files["settings/project.json"]).permissions.deny.includes("Agent(kit:lab:x)"));
  deepStrictEqual(JSON.parse(files["hooks/guard.json"]).deniedAgents, ["kit:lab:x"]);
  match(notes[0], /is denied, by `Agent\(kit:lab:\*\)`/);
});

Deno.test("add agent points to the main agent's list", () => {
  const { files } = scaffold({ name: "kit", preset: "orchestrator" });
  match(added(files, addAgent, "api").notes[0], /add `kit:api` to Agent\(\.\.\.\) in agents\/lead.md/);
});

Deno.test("add agent joins the agents that the manifest lists", () => {
  const before = { "muster.yaml": "name: kit\nmanifest:\n  agents: [./a.md]\n", "a.md": "Hello" };
  const { files } = added(before, addAgent, "b");
  deepStrictEqual(JSON.parse(files[".claude-plugin/plugin.json"]).agents, ["./a.md", "./agents/b.md"]);
});

Deno.test("add refuses what would not work", () => {
  const taken = { ...KIT, "agents/x.md": "---\nname: twin\n---\n" };
  for (
    const [add, name, options, message] of [
      [addAgent, "../x", {}, /words of a-z/],
      [addAgent, "/x", {}, /words of a-z/],
      [addAgent, "twin", {}, /already has the id/],
      [addAgent, "a", { description: "a --- b" }, /ends the frontmatter/],
      [addSkill, "../x", {}, /words of a-z/],
      [addSkill, "doctor", {}, /already `\/kit:doctor`/],
      [addHook, "Stop", { name: "../x" }, /words of a-z/],
      [addHook, "PreTooluse", {}, /did you mean `PreToolUse`/],
      [addHook, "DirectoryAdded", {}, /would be left out/],
    ]
  ) throws(() => added(taken, add, name, options), message);
});

Deno.test("a skill's name is taken by whatever loads under it, and by nothing that does not load", () => {
  const declaring = (keys, file) =>
    memorySource({ ...KIT, ".claude-plugin/plugin.json": JSON.stringify({ name: "kit", ...keys }), [file]: "Text" });
  throws(() => addSkill(declaring({ skills: "./extra" }, "extra/notes/SKILL.md"), "notes"), /extra.* is already/);
  throws(() => addSkill(declaring({ commands: "./own" }, "own/notes.md"), "notes"), /own\/notes.md` is already/);
  deepStrictEqual(addSkill(declaring({ commands: "./own" }, "commands/notes.md"), "notes").id, "/kit:notes");
});
