import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { renameTargetAt } from "../../../core/queries/editor/mod.ts";
import { check, planSync, scaffold } from "../../../mod.ts";
import { sourceOf } from "../../support/findings.ts";
import { agent, asked, KIT, renamed } from "./support.ts";

const SETTINGS = ".claude/settings.json";
const onStop = (matcher) => ({ hooks: { SubagentStop: [{ matcher, hooks: [{ type: "command", command: "true" }] }] } });
const changed = ({ before, after }) =>
  Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
const findings = (files) => check(sourceOf(files)).findings.map(({ rule, file }) => `${rule} ${file}`);

/** Everything that can name an agent, with `@` for its name. */
const REFERRING = {
  "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
  "kit/agents/boss.md": agent("tools: Read, Agent(Explore, kit:team:@)"),
  "kit/agents/chief.md": agent("tools:", '  - "Task(kit:team:@)"'),
  "kit/skills/go/SKILL.md":
    '---\ndescription: Asks kit:team:@.\ncontext: fork\nagent: kit:team:@\n---\n日本語 😀 subagent_type: "kit:team:@"\n',
  "kit/settings.json": '{ "agent": "@" }',
  "kit/hooks/hooks.json": JSON.stringify(onStop("^kit:team:(api|@)$")),
  "kit/hooks/log.sh": '[ "$type" = "kit:team:@" ] && exit 2\n',
  "kit/muster.test.yaml": "tests:\n  - as: team:@\n    deny: [Agent(kit:team:@)] # kit:team:@\n",
  [SETTINGS]: '{ "agent": "kit:team:@", "permissions": { "deny": ["Agent(kit:team:@)"] } }',
  "CLAUDE.md": "Ask `kit:team:@`.\n",
};

const OTHERS = {
  "other/.claude-plugin/plugin.json": '{ "name": "other" }',
  "other/agents/team/scout.md": agent("name: scout"),
  "other/settings.json": '{ "agent": "scout" }',
  "other/README.md": "other:team:scout, kit:team:scout-2\n",
  "CHANGELOG.md": "Added kit:team:scout.\n",
};

const mapped = (files, change) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const withName = (name) => mapped(REFERRING, (text) => text.replaceAll("@", name));
const withCrlf = (files) => mapped(files, (text) => text.replaceAll("\n", "\r\n"));

Deno.test("a rename changes the name and all that refers to it, and nothing else", () => {
  for (const save of [(files) => files, withCrlf, (files) => mapped(files, (text) => `\uFEFF${text}`)]) {
    const tree = (name, written) =>
      save({ ...withName(name), ...OTHERS, "kit/agents/team/a.md": agent(`name: "${written}" # its name`) });
    deepStrictEqual(renamed(tree("scout", "sco‸ut"), "finder").after, tree("finder", "finder"));
  }
});

Deno.test("an agent that has its file's name is moved, from any place that names it", () => {
  const tree = (name, cursor = "") => ({
    ...withName(name),
    [`kit/agents/team/${name}.md`]: agent(),
    "CLAUDE.md": `Ask k${cursor}it:team:${name}, or read [it](kit/agents/team/${name}.md).\n`,
  });
  deepStrictEqual(renamed(tree("scout", "‸"), "kit:team:finder").after, tree("finder"));
});

Deno.test("the paths in a manifest, a marketplace and muster.yaml follow a moved file", () => {
  const tree = (name, cursor = "") => ({
    "a/.claude-plugin/plugin.json": `{ "name": "a", "agents": ["./x/${name}.md"] }`,
    ".claude-plugin/marketplace.json": `{ "plugins": [{ "name": "a", "source": "./a", "agents": "./x/${name}.md" }] }`,
    "muster.yaml": `overrides:\n  a/x/${name}.md:\n    tool-unknown: off\n`,
    [`a/x/${name}.md`]: cursor + agent(),
  });
  deepStrictEqual(renamed(tree("scout", "‸"), "finder").after, tree("finder"));
});

Deno.test("an agent whose frontmatter some releases lose has its name changed and its file moved", () => {
  const text = (name) => `---\nname: ${name}\ndescription: Use when: asked\n---\n`;
  const { after } = renamed({ ...KIT, "kit/agents/scout.md": text("sc‸out") }, "finder", { target: ">=2.1.62" });
  deepStrictEqual([after["kit/agents/scout.md"], after["kit/agents/finder.md"]], [undefined, text("finder")]);
});

Deno.test("a project's agent is renamed where it is surely meant, and the person hears of the rest", () => {
  const tree = (name) => ({
    ".claude/agents/a.md": agent(`name: ${name}`),
    [SETTINGS]: JSON.stringify({ ...onStop(`Explore|${name.replace("‸", "")}`) }),
    "CLAUDE.md": `Ask @agent-${name.replace("‸", "")}.\nA scout looks around.\n`,
  });
  const { after, notes } = renamed(tree("sc‸out"), "finder");
  deepStrictEqual(after, tree("finder"));
  deepStrictEqual(notes, ["The word `scout` is left in CLAUDE.md:2. Change it where it means the agent."]);
});

Deno.test("a short name that would select another agent is written in full", () => {
  const { after } = renamed({ ...KIT, "kit/settings.json": '{"agent":"le‸ad"}' }, "Explore");
  strictEqual(after["kit/settings.json"], '{"agent":"kit:Explore"}');
});

Deno.test("a rename that would break something is refused, with the reason", () => {
  const lead = { ...KIT, "kit/agents/lead.md": `‸${agent()}` };
  const other = { "other/.claude-plugin/plugin.json": { name: "other" }, "other/agents/boss.md": agent() };
  for (
    const [files, name, reason] of [
      [lead, "", /letters, digits/],
      [lead, "my lead", /letters, digits/],
      [lead, "../up", /move the file/],
      [lead, "other:lead", /move the file/],
      [lead, "aux", /name of a device/],
      [lead, "123", /YAML/],
      [lead, "null", /YAML/],
      [lead, "a".repeat(300), /characters long/],
      [
        { ...lead, "kit/agents/b.md": agent("name: the-boss") },
        "The_Boss",
        /`kit:the-boss` is already in kit\/agents\/b.md/,
      ],
      [{ ...lead, "kit/agents/Boss.md": agent("name: b") }, "boss", /kit\/agents\/Boss.md already exists/],
      [{ ...lead, ...other, [SETTINGS]: { agent: "boss" } }, "boss", /settings.json:2 uses that name for `other:boss`/],
      [{ ".claude/agents/a.md": agent("name: ‸a") }, "Explore", /built in/],
      [
        { ...lead, "kit/muster.yaml": "name: kit\ndeny:\n  - Agent(kit:le*)\n" },
        "boss",
        /`kit:le\*` in kit\/muster.yaml:3 would no longer match/,
      ],
      [{ ...lead, [SETTINGS]: onStop("kit:le.*") }, "boss", /`kit:le\.\*` in .* would no longer match/],
      [{ ...KIT, [SETTINGS]: { agent: "Expl‸ore" } }, "boss", /only an agent that these files define/],
      [{ ...KIT, "CLAUDE.md": "/kit:ti‸dy" }, "boss", /only an agent/],
    ]
  ) {
    throws(
      () => renamed(files, name),
      (error) => error.name === "UsageError" && reason.test(error.message),
      String(reason),
    );
  }
});

Deno.test("a pattern that starts to match is noted", () => {
  const { notes } = renamed({ ...KIT, "kit/agents/lead.md": `‸${agent()}`, [SETTINGS]: onStop("kit:bo.*") }, "boss");
  match(notes.join(), /A pattern in .claude\/settings.json:\d+ matches `kit:boss`/);
});

Deno.test("the target of a rename is the agent's own name", () => {
  const target = (text) => renameTargetAt(...asked({ ...KIT, "CLAUDE.md": text }).args);
  deepStrictEqual(target("See k‸it:review:security."), { extent: { start: 4, end: 23 }, name: "security" });
  strictEqual(target("See kit:ti‸dy."), undefined);
});

const ID = "team-kit:review:security";
const FILE = "agents/review/security.md";
const atName = (files) => ({ ...files, [FILE]: files[FILE].replace("name: ", "name: ‸") });

function synced(files) {
  const { blocked, plugins } = planSync(sourceOf(files));
  ok(!blocked);
  return { ...files, ...plugins[0].files };
}

function fresh(preset) {
  const { files } = scaffold({ preset });
  const spec = files["muster.yaml"].replace("deny:\n", `deny:\n  - Agent(${ID})\n`)
    .replace("mcp: {}", `mcp:\n  db: { command: db, agents: ["${ID}", "team-kit:review:*"] }`);
  return synced({ ...files, "muster.yaml": spec });
}

Deno.test("after a rename in a fresh plugin, check finds nothing new, sync has nothing to do and the old id is gone", () => {
  const [team, lead] = [fresh("team"), scaffold({ preset: "orchestrator" }).files];
  const unnamed = synced({ ...team, [FILE]: team[FILE].replace("name: security\n", "") });
  for (
    const [files, id] of [
      [atName(team), ID],
      [withCrlf(atName(team)), ID],
      [{ ...unnamed, [FILE]: `‸${unnamed[FILE]}` }, ID],
      [atName(lead), ID],
      [{ ...lead, "muster.yaml": lead["muster.yaml"].replace("main: ", "main: ‸") }, "team-kit:lead"],
    ]
  ) {
    const { before, after, notes } = renamed(files, "audit", { target: undefined });
    deepStrictEqual(findings(after), findings(before));
    deepStrictEqual(planSync(sourceOf(after)).plan.files.filter((file) => file.before !== file.after), []);
    deepStrictEqual(Object.keys(after).filter((path) => after[path].includes(id)), []);
    deepStrictEqual(notes.filter((note) => note.includes("sync")), []);
  }
});

Deno.test("derived files that were out of date are left to sync, and the person is told", () => {
  const files = fresh("team");
  const result = renamed(atName({ ...files, "muster.yaml": files["muster.yaml"].replace("0.1.0", "0.2.0") }), "audit");
  deepStrictEqual(changed(result).sort(), ["README.md", FILE, "muster.yaml"]);
  match(result.notes.join(), /Run `muster sync`/);
  deepStrictEqual(Object.entries(synced(result.after)).filter(([, text]) => text.includes(ID)), []);
});

Deno.test("the text that apply wrote is left to apply", () => {
  const block = "<!-- muster:begin kit 01234567 -->\nkit:lead\n<!-- muster:end kit -->\n";
  const { after, notes } = renamed({ ...KIT, "CLAUDE.md": `${block}kit:le‸ad\n` }, "boss");
  strictEqual(after["CLAUDE.md"], `${block}kit:boss\n`);
  deepStrictEqual(notes, ["Run `muster apply` again to rewrite its text in CLAUDE.md:2."]);
});

Deno.test("a name that lacks its plugin follows the agent within that plugin, and stays a finding", () => {
  const call = (name) => `Start subagent_type: "${name}".\n`;
  const files = { ...KIT, ...OTHERS, "kit/commands/go.md": call("le‸ad"), "other/commands/go.md": call("lead") };
  const { before, after } = renamed(files, "boss");
  deepStrictEqual([after["kit/commands/go.md"], after["other/commands/go.md"]], [call("boss"), call("lead")]);
  deepStrictEqual(findings(after), findings(before));
});

const onStart = (command) => ({ hooks: { SubagentStart: [{ hooks: [{ type: "command", command }] }] } });

Deno.test("a rename follows an id into command lines, and into scripts wherever they lie and whatever their name", () => {
  const tree = (name) => ({
    ...KIT,
    "kit/agents/a.md": agent(`name: ${name}`),
    ...mapped({
      "kit/hooks/hooks.json": JSON.stringify(onStart(`jq -e '.agent_type != "kit:@"' || exit 2`)),
      "kit/bin/ask": "#!/bin/sh\nclaude --agent kit:@\n",
      "kit/skills/go/SKILL.md": "---\ndescription: Go.\nallowed-tools: Bash(claude --agent kit:@ *)\n---\nGo.\n",
      [SETTINGS]: JSON.stringify(onStart('"$CLAUDE_PROJECT_DIR"/tools/gate.py')),
      "tools/gate.py": 'if agent == "kit:@": exit(2)\n',
    }, (text) => text.replace("@", name.replace("‸", ""))),
    "kit/data": "kit:scout",
  });
  const { after } = renamed(tree("sc‸out"), "finder");
  deepStrictEqual(after, asked(tree("fi‸nder")).plain);
});

Deno.test("a rename lists the name where a script or a command may mean the agent, and not in derived files", () => {
  const files = {
    ".claude/agents/a.md": agent("name: sc‸out"),
    ".claude/hooks/gate.sh": '#!/bin/sh\n[ "$type" = scout ] && exit 2\n',
    [SETTINGS]: JSON.stringify(onStart(`jq -e '.agent_type != "scout"'`)),
  };
  match(renamed(files, "finder").notes[0], /left in .claude\/settings.json:1 and .claude\/hooks\/gate.sh:2\./);
  const kit = { ...scaffold({ name: "kit" }).files, "agents/a.md": agent("name: ru‸ntime") };
  const { notes } = renamed(kit, "finder");
  match(notes[0], /muster.yaml/);
  ok(!notes[0].includes("hooks/"), notes[0]);
});

Deno.test("a rename says what else the old name then means, and that the agent's memory stays behind", () => {
  const notesOf = (lines, more = {}) =>
    renamed({ ".claude/agents/a.md": agent(...lines), ...more }, "finder").notes.join("\n");
  match(notesOf(["name: Ex‸plore"]), /^`Explore` now means the built-in agent, to which the renamed rules/);
  match(
    notesOf(["name: sc‸out"], { ".claude/agents/b.md": agent("name: scout") }),
    /^`scout` now means .claude\/agents\/b.md/,
  );
  match(notesOf(["name: sc‸out", "memory: project"]), /memory is in a folder named `scout`. Rename that to `finder`/);
  strictEqual(notesOf(["name: sc‸out"]), "");
});

Deno.test("a rename names the files that it could not search", () => {
  const { notes } = renamed({ ...KIT, [SETTINGS]: "[".repeat(200), "CLAUDE.md": "kit:le‸ad" }, "boss");
  deepStrictEqual(notes, ["Muster could not read .claude/settings.json. Look there for `kit:lead`."]);
});
