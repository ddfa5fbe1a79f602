import { deepStrictEqual, match, ok, throws } from "node:assert";
import { addAgent } from "../../core/changes/add/agent.ts";
import { addHook } from "../../core/changes/add/hook.ts";
import { addSkill } from "../../core/changes/add/skill.ts";
import { planChange } from "../../core/changes/sync/sync.ts";
import { addCommand, addMcpServer, check, memorySource, scaffold } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";

const KIT = scaffold({ name: "kit", deny: ["Agent(kit:lab:*)"] }).files;
const ADDITIONS = [[addAgent, "review/api"], [addSkill, "notes"], [addHook, "PreToolUse", { matcher: "Bash" }], [
  addCommand,
  "git/pr",
  { argumentHint: "[branch] [title]" },
]];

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

const warnings = (files) => check(memorySource(files)).findings.filter(({ severity }) => severity !== "note");

Deno.test("add command lists the file where the manifest replaces commands/, and takes no name twice", () => {
  const withCommands = (commands) => ({
    "muster.yaml": `name: kit\nmanifest:\n  commands: ${commands}\n`,
    "commands/old.md": "---\ndescription: Old.\n---\nGo.\n",
  });
  const rows = [
    ["./commands/", "/kit:git:pr"],
    ["./commands/old.md", "/kit:pr"],
    ["[./commands/old.md]", "/kit:pr"],
    ["{ old: { source: ./commands/old.md } }", "/kit:git:pr"],
  ];
  for (const [commands, id] of rows) {
    deepStrictEqual(addCommand(memorySource(withCommands(commands)), "git/pr").id, id);
    deepStrictEqual(warnings(added(withCommands(commands), addCommand, "git/pr").files), []);
  }
  throws(() => added({ "muster.yaml": "name: kit" }, addCommand, "doctor"), /`guard.doctor`/);
  throws(() => added(added(KIT, addSkill, "notes").files, addCommand, "notes"), /SKILL.md` is already `\/kit:notes`/);
});

Deno.test("add mcp adds to the spec alone, passes a strict check, and can be repeated", () => {
  const headers = { Authorization: "Bearer ${TOKEN}" };
  const rows = [
    [{ command: `npx -y db --name "a b" ''`, env: { DB_TOKEN: "${DB_TOKEN}", PORT: "80" } }, {
      command: "npx",
      args: ["-y", "db", "--name", "a b", ""],
      env: { DB_TOKEN: "${DB_TOKEN}", PORT: "80" },
    }],
    [{ url: "https://db.example/mcp", headers, agents: ["kit:review:*"] }, {
      type: "http",
      url: "https://db.example/mcp",
      headers,
    }],
  ];
  for (const [options, db] of rows) {
    const { files } = added(KIT, addMcpServer, "db", options);
    deepStrictEqual([JSON.parse(files[".mcp.json"]), warnings(files)], [{ mcpServers: { db } }, []]);
    deepStrictEqual(KIT["muster.yaml"].split("\n").filter((line) => !files["muster.yaml"].includes(line)), ["mcp: {}"]);
    deepStrictEqual(JSON.parse(files["hooks/guard.json"]).servers?.[0].agents, options.agents);
    deepStrictEqual(added(files, addMcpServer, "db", options).files, files);
    throws(() => added(files, addMcpServer, "db", { command: "other" }), /already has a server called `db`/);
  }
});

Deno.test("add mcp refuses a literal credential without repeating it, and a server that could not work", () => {
  const [token, url] = ["0a1b2c3d4e5f6a7b8c9d", "https://db.example/mcp"];
  for (
    const options of [
      { url, headers: { Authorization: `Bearer ${token}` } },
      { url: `${url}?api_key=${token}` },
      { command: `db --token ${token}` },
      { command: "db", env: { DB_TOKEN: "short" } },
      { command: "db", env: { DB: `postgres://app:${token}@db.example/app` } },
    ]
  ) {
    throws(
      () => added(KIT, addMcpServer, "db", options),
      ({ message }) => message.includes("`${VAR}`") && !message.includes(token),
    );
  }
  const rows = [
    [{}, /either --command/],
    [{ url, command: "db" }, /either --command/],
    [{ url: "db.example" }, /must start with https/],
    [{ url, env: { A: "b" } }, /--env is for/],
    [{ command: "cd db && ./serve" }, /without a shell/],
    [{ command: 'db "open' }, /not closed/],
  ];
  for (const [options, message] of rows) throws(() => added(KIT, addMcpServer, "db", options), message);
  const unguarded = { "muster.yaml": "name: kit\nguard: { enabled: false }\n" };
  throws(() => added(unguarded, addMcpServer, "db", { url, agents: ["main"] }), /only the guard/);
});

Deno.test("add prints JSON alone, also when a hand edit blocks it", () => {
  const args = ["add", "mcp", "db", "--url", "https://db.example", "--header", "X-Team: a:b", "--format", "json"];
  const cwd = folderWith(KIT);
  const { files, ...result } = JSON.parse(muster(args, { cwd }).stdout);
  const expected = { ok: true, written: true, kind: "mcp", id: "plugin:kit:db", file: "muster.yaml" };
  deepStrictEqual(result, { ...expected, handEdits: [], notes: [] });
  ok(files.some(({ file, status }) => file === ".mcp.json" && status === "created"));
  match(Deno.readTextFileSync(`${cwd}/.mcp.json`), /"X-Team": "a:b"/);
  const { code, stdout } = muster(args, { cwd: folderWith({ ...KIT, "hooks/guard.json": "{}" }) });
  const { written, handEdits } = JSON.parse(stdout);
  deepStrictEqual([code, written, handEdits[0].file], [1, false, "hooks/guard.json"]);
});

Deno.test("a name that Windows reserves is refused wherever it would name a file or folder", () => {
  for (
    const [add, name, options] of [[addAgent, "nul"], [addAgent, "aux/api"], [addSkill, "com1"], [
      addCommand,
      "git:con",
    ], [addHook, "Stop", { name: "prn" }]]
  ) {
    throws(() => add(memorySource(KIT), name, options), /Windows reserves `\w+` for a device; choose another name/);
  }
  const rows = [
    [
      ["init", "kit", "--name", "con"],
      /the name `con` is one that Windows reserves for a device; `team-con` would work/,
    ],
    [["init", "aux/kit"], /the folder `aux` cannot be checked out on Windows: `aux` is the name of a device/],
    [["init", "kit", "--marketplace", "--marketplace-name", "nul"], /for the marketplace, the name `nul`/],
    [["adopt", "--name", "lpt1"], /the name `lpt1` is one that Windows reserves/],
  ];
  for (const [args, error] of rows) {
    const cwd = folderWith({ ".git/HEAD": "ref: refs/heads/main\n", ".claude/settings.json": "{}" });
    const on = (platform) => muster([...args, "--dry-run", "--platform", platform], { cwd });
    const refused = on("windows");
    match(refused.stderr, error);
    deepStrictEqual([refused.code, on("linux").code], [2, 0], args.join(" "));
  }
});
