import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { Repository } from "../../../generator/git.ts";
import { pathOf } from "../../../generator/lsp/documents.ts";
import { LspClient, uriOf } from "../../../tools/lsp_client.ts";
import { folderWith, MUSTER } from "../../support/cli.ts";
import { repositoryWith } from "../../support/git.ts";
import { agent, command, documentOf, KIT, MANIFEST, save, withEditor } from "./support.ts";

const MISSPELT = agent("one", "modle: opus\n");
const KEYWORDS = '{ "name": "kit", "keywords": "review" }';

Deno.test("a diagnostic has the rule, the place, the releases, the platforms and the help", () => {
  const hooks = { hooks: { Stop: [{ hooks: [{ type: "command", command: "${CLAUDE_PLUGIN_ROOT}/a.sh" }] }] } };
  const root = folderWith({ [MANIFEST]: KEYWORDS, "hooks/hooks.json": hooks, "a.sh": "#!/bin/sh\n" });
  return withEditor(root, ({ client, uri }) => {
    deepStrictEqual(client.shown.get(uri(MANIFEST)), [{
      range: { start: { line: 0, character: 29 }, end: { line: 0, character: 37 } },
      severity: 1,
      code: "plugin-lost",
      source: "muster",
      message: "The whole plugin `kit` is dropped: `keywords` is a string, not an array\nReleases: 2.1.240\n" +
        'Help: write an array, such as `["review"]`, or target 2.1.326 and later',
    }]);
    ok(client.shown.get(uri("hooks/hooks.json")).some(({ message }) => /\nPlatforms: Windows/.test(message)));
  }, { flags: { target: "2.1.240", platform: ["windows"] } });
});

Deno.test("an unsaved edit shows in other files, which are published only when they change", () =>
  withEditor(folderWith(KIT), async ({ open, write, close, rules, published, uri }) => {
    await open("agents/one.md");
    await write("agents/one.md", agent("uno"));
    deepStrictEqual(rules("commands/go.md"), ["subagent-type-misses"]);
    published.length = 0;
    await write("agents/one.md", `${agent("uno")}More.\n`);
    deepStrictEqual(published.map(({ uri, version }) => [uri, version]), [[uri("agents/one.md"), 3]]);
    await close("agents/one.md");
    deepStrictEqual(rules("commands/go.md"), []);
  }));

Deno.test("a new file counts before it or its folder is on the disk, also in a root with nothing to check", () =>
  withEditor(folderWith({ "README.md": "Hello" }), async ({ write, close, rules, messages }) => {
    await write("web/.claude/agents/one.md", MISSPELT);
    deepStrictEqual(rules("web/.claude/agents/one.md"), ["field-misspelled"]);
    await close("web/.claude/agents/one.md");
    deepStrictEqual([rules("web/.claude/agents/one.md"), messages], [[], []]);
  }));

Deno.test("a file is seen when it appears on the disk in a folder that only the editor had", () => {
  const root = folderWith();
  return withEditor(root, async ({ write, watched, rules }) => {
    await write("web/.claude/agents/two.md", agent("two"));
    save(root, "web/.claude/agents/one.md", MISSPELT);
    await watched("web/.claude/agents/one.md");
    deepStrictEqual(rules("web/.claude/agents/one.md"), ["field-misspelled"]);
  });
});

Deno.test("a file outside the editor's folders is judged in its plugin, for as long as it is open", async () => {
  const root = folderWith({ ...KIT, "commands/go.md": command("kit:uno") });
  for (const folders of [[], [path.join(root, "agents")], [folderWith(KIT)]]) {
    await withEditor(root, async ({ open, close, rules }) => {
      await open("agents/one.md");
      deepStrictEqual(rules("commands/go.md"), ["subagent-type-misses"]);
      await close("agents/one.md");
      deepStrictEqual(rules("commands/go.md"), []);
    }, { folders });
  }
});

Deno.test("folders come and go, and where they overlap a finding is shown once", () => {
  const root = folderWith({ "a/.claude/agents/one.md": MISSPELT, "b/.claude/agents/one.md": MISSPELT });
  return withEditor(root, async ({ rules, notify, uri }) => {
    const both = () => ["a", "b"].map((name) => rules(`${name}/.claude/agents/one.md`).length);
    const change = (...lists) => {
      const [added, removed] = lists.map((names) => names.map((name) => ({ name, uri: uri(name) })));
      return notify("workspace/didChangeWorkspaceFolders", { event: { added, removed } });
    };
    deepStrictEqual(both(), [1, 0]);
    await change(["."], []);
    deepStrictEqual(both(), [1, 1]);
    await change(["b"], [".", "a"]);
    deepStrictEqual(both(), [0, 1]);
  }, { folders: [path.join(root, "a")], capabilities: { workspace: { workspaceFolders: true } } });
});

Deno.test("URIs: the editor's spelling comes back, other schemes are passed over, and a drive has one form", async () => {
  await withEditor(folderWith({ "é #1/.claude/agents/one.md": MISSPELT }), async ({ client, uri, write, rules }) => {
    const usual = uri("é #1/.claude/agents/one.md");
    const spelt = usual.replace("%C3%A9", "%c3%a9").replace("one.md", "%6Fne.md");
    await write(spelt, MISSPELT);
    deepStrictEqual([rules(usual), rules(spelt)], [[], ["field-misspelled"]]);
    for (const other of ["untitled:one.md", usual.replace("file:", "git:"), "file://server/share/CLAUDE.md"]) {
      const textDocument = { uri: other, version: 1, languageId: "markdown", text: agent("one") };
      client.connection.sendNotification("textDocument/didOpen", { textDocument });
    }
    await write(spelt, `${MISSPELT}More.\n`);
    deepStrictEqual(rules(spelt), ["field-misspelled"]);
  });
  for (const uri of ["file:///c%3A/My%20Kit/a.md", "file:///C:/My Kit/a.md", "file:///c:/My%20Kit/a.md"]) {
    strictEqual(pathOf(uri, { windows: true }), "C:/My Kit/a.md");
  }
});

Deno.test("positions hold with CRLF, a byte order mark and text beyond ASCII, in open and closed files", () => {
  const text = '{ "description": "日本 😀", "keywords": "review",\r\n  "name": "kit", "author": "😀 us" }\r\n';
  return withEditor(folderWith({ [MANIFEST]: `\uFEFF${text}` }), async ({ client, uri, write }) => {
    const marked = (shown) => client.shown.get(uri(MANIFEST)).map(({ range }) => documentOf(shown).getText(range));
    const closed = client.shown.get(uri(MANIFEST));
    ok(marked(text).includes('"review"') && marked(text).includes('"😀 us"'), String(marked(text)));
    ok(closed.some(({ message }) => /byte order mark/.test(message)));
    deepStrictEqual((await write(MANIFEST, text)).diagnostics, closed);
    await write(MANIFEST, `\uFEFF${text}`);
    ok(marked(`\uFEFF${text}`).includes('"review"'));
  }, { flags: { target: ">=2.0.12" } });
});

Deno.test("a file in UTF-16 keeps its finding when the editor decodes it", () => {
  const root = folderWith(KIT);
  save(root, "agents/one.md", Buffer.from(`\uFEFF${agent("one")}`, "utf16le"));
  return withEditor(root, async ({ write, rules }) => {
    const closed = rules("agents/one.md");
    await write("agents/one.md", agent("one"));
    ok(closed.length > 0);
    deepStrictEqual(rules("agents/one.md"), closed);
  });
});

Deno.test("what is typed in a file is seen through a link to it", () => {
  const root = folderWith({ "shared/one.md": agent("one"), ".claude/agents/.keep": "" });
  fs.symlinkSync("../../shared/one.md", path.join(root, ".claude/agents/one.md"));
  return withEditor(root, async ({ write, rules }) => {
    await write("shared/one.md", MISSPELT);
    deepStrictEqual(rules(".claude/agents/one.md"), ["field-misspelled"]);
  });
});

Deno.test("changes on the disk are seen on the editor's word, on a save, and with no word at all", () => {
  const root = folderWith(KIT);
  const registered = [];
  return withEditor(root, async ({ client, open, saved, watched, rules, uri }) => {
    deepStrictEqual(registered, ["workspace/didChangeWatchedFiles"]);
    await open("commands/go.md");
    fs.rmSync(path.join(root, "agents"), { recursive: true });
    save(root, "agents/uno.md", agent("uno"));
    await watched("agents");
    deepStrictEqual(rules("commands/go.md"), ["subagent-type-misses"]);
    save(root, "agents/one.md", MISSPELT);
    await saved("commands/go.md");
    deepStrictEqual([rules("commands/go.md"), rules("agents/one.md")], [[], ["field-misspelled"]]);
    fs.rmSync(root, { recursive: true });
    deepStrictEqual((await client.next((params) => params.uri === uri("agents/one.md"))).diagnostics, []);
  }, {
    capabilities: { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } },
    answers: { "client/registerCapability": ({ registrations }) => void registered.push(registrations[0].method) },
  });
});

Deno.test("settings replace the flags, and one that is not valid is reported once and left out", () =>
  withEditor(folderWith({ [MANIFEST]: KEYWORDS }), async ({ client, notify, open, uri, messages }) => {
    const releases = () =>
      client.shown.get(uri(MANIFEST)).find(({ code }) => code === "plugin-lost")?.message.split("\n")[1];
    const set = (muster) => notify("workspace/didChangeConfiguration", { settings: { muster } });
    strictEqual(releases(), "Releases: 2.1.100");
    await set({ target: "latest" });
    strictEqual(releases(), undefined);
    await set({ target: "", platforms: [] });
    strictEqual(releases(), "Releases: 2.1.240");
    await set({ target: "lastest", platforms: ["amiga"] });
    await open(MANIFEST);
    strictEqual(releases(), "Releases: 2.1.240");
    strictEqual(messages.length, 2);
    match(messages.join("\n"), /`target`: cannot read the target "lastest".*\n.*`platforms`: \["amiga"\] is not/);
  }, { flags: { target: "2.1.240" }, initializationOptions: { target: "2.1.100" } }));

Deno.test("an editor that only says that settings changed is asked for them", () => {
  let target = "latest";
  return withEditor(folderWith({ [MANIFEST]: KEYWORDS }), async ({ client, notify, rules }) => {
    ok(!rules(MANIFEST).includes("plugin-lost"));
    target = "2.1.240";
    const lost = client.next(({ diagnostics }) => diagnostics.some(({ code }) => code === "plugin-lost"));
    await notify("workspace/didChangeConfiguration", { settings: null });
    match((await lost).diagnostics[0].message, /Releases: 2\.1\.240/);
  }, {
    capabilities: { workspace: { configuration: true } },
    answers: { "workspace/configuration": ({ items }) => [items[0].section === "muster" ? { target } : null] },
  });
});

Deno.test("a broken muster.yaml gets a diagnostic, and the other files keep its last valid settings", () =>
  withEditor(folderWith({ [MANIFEST]: KEYWORDS, "muster.yaml": "target: [" }), async ({ write, rules, messages }) => {
    const isLost = () => rules(MANIFEST).includes("plugin-lost");
    deepStrictEqual([rules("muster.yaml"), isLost()], [["spec-invalid"], false]);
    await write("muster.yaml", "target: 2.1.240\n");
    deepStrictEqual([rules("muster.yaml"), isLost()], [[], true]);
    const { diagnostics: [{ range, message }] } = await write("muster.yaml", "format: 1\ntarget: lastest\n");
    deepStrictEqual([range.start.line, isLost()], [1, true]);
    match(message, /lastest/);
    await write("muster.yaml", "target: latest\n");
    deepStrictEqual([rules("muster.yaml"), isLost(), messages], [[], false, []]);
  }));

Deno.test("git's history counts, with unsaved edits, and typing starts no git", () => {
  const { root, git, commit } = repositoryWith({ ...KIT, [MANIFEST]: { name: "kit", version: "1.0.0" } });
  git("tag", "kit--v1.0.0");
  return withEditor(root, async ({ open, write, saved, rules }) => {
    await open("agents/one.md");
    await open(MANIFEST);
    deepStrictEqual(rules(MANIFEST), []);
    const { run } = Repository.prototype;
    const started = [];
    Repository.prototype.run = function (...args) {
      started.push(args[0]);
      return run.apply(this, args);
    };
    try {
      await write("agents/one.md", `${agent("one")}More.\n`);
      deepStrictEqual(rules(MANIFEST), ["version-unchanged"]);
      await write(MANIFEST, '{ "name": "kit", "version": "1.0.1" }');
      deepStrictEqual(rules(MANIFEST), []);
      await write(MANIFEST, '{ "name": "kit", "version": "1.0.0" }');
      deepStrictEqual([rules(MANIFEST), started], [["version-unchanged"], []]);
    } finally {
      Repository.prototype.run = run;
    }
    commit({ "agents/one.md": `${agent("one")}More.\n`, [MANIFEST]: '{ "name": "kit", "version": "1.0.0" }' });
    await saved(MANIFEST);
    deepStrictEqual(rules(MANIFEST), ["version-unchanged"]);
    git("tag", "--force", "kit--v1.0.0");
    await saved(MANIFEST);
    deepStrictEqual(rules(MANIFEST), []);
  });
});

Deno.test("edits that wait together are checked once", () =>
  withEditor(folderWith(KIT), async ({ open, write, published }) => {
    await open("agents/one.md");
    published.length = 0;
    await Promise.all(Array.from({ length: 30 }, (_, at) => write("agents/one.md", `${agent("one")}${at}\n`)));
    ok(published.length <= 3, `${published.length} publications`);
    strictEqual(published.at(-1).version, 31);
  }));

Deno.test("muster lsp --stdio writes only protocol, runs no hook, and exits with 0 after a shutdown", async () => {
  const hooks = {
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: '"${CLAUDE_PLUGIN_ROOT}/a.sh"' }] }] },
  };
  const root = folderWith({ [MANIFEST]: KEYWORDS, "hooks/hooks.json": hooks });
  fs.writeFileSync(path.join(root, "a.sh"), `#!/bin/sh\ntouch "${root}/ran"\n`, { mode: 0o755 });
  const server = spawn(MUSTER[0], [...MUSTER.slice(1), "lsp", "--stdio", "--target", "2.1.240"], { cwd: root });
  const written = { stdout: "", stderr: "" };
  for (const name in written) server[name].on("data", (bytes) => written[name] += bytes.toString("latin1"));
  const client = new LspClient(server.stdout, server.stdin);
  await client.initialize([], { workspaceFolders: null, rootUri: uriOf(root) });
  await client.write(path.join(root, "hooks/hooks.json"), JSON.stringify(hooks));
  strictEqual(client.shown.get(uriOf(path.join(root, MANIFEST)))[0].code, "plugin-lost");
  await client.stop();
  await client.connection.sendNotification("exit");
  deepStrictEqual([(await once(server, "close"))[0], written.stderr, fs.existsSync(`${root}/ran`)], [0, "", false]);
  const [before, ...frames] = written.stdout.split("Content-Length: ").map((frame) => frame.split("\r\n\r\n"));
  deepStrictEqual([before, frames.filter(([length, body]) => body.length !== Number(length))], [[""], []]);
});

Deno.test("an open file is judged in its own plugin or project where the folder's check does not go", async () => {
  const bad = agent("bad", "tools: Raed\n");
  const [ignored, worktree, leftOut] = [
    "tmp/agents/a.md",
    ".claude/worktrees/w/.claude/agents/a.md",
    "old/agents/a.md",
  ];
  const { root } = repositoryWith({ ...KIT, ".gitignore": "tmp/\n.claude/\n", "muster.yaml": "ignore: [old]\n" });
  for (const name of ["tmp", "old"]) save(root, `${name}/${MANIFEST}`, `{ "name": "${name}" }`);
  for (const name of [ignored, worktree, leftOut]) save(root, name, bad);
  await withEditor(root, async ({ open, close, rules }) => {
    for (const name of [ignored, worktree, leftOut]) await open(name);
    deepStrictEqual([ignored, worktree, leftOut].map(rules), [["tool-unknown"], ["tool-unknown"], []]);
    await close(ignored);
    deepStrictEqual(rules(ignored), []);
  });
});

Deno.test("a finding about a folder shows in the open files that it holds", () => {
  const [folder, file] = [".claude-plugin/agents", ".claude-plugin/agents/a.md"];
  return withEditor(folderWith({ [MANIFEST]: { name: "kit" }, [file]: agent("a") }), async ({ open, close, rules }) => {
    await open(MANIFEST);
    await open(file);
    deepStrictEqual([folder, file, MANIFEST].map(rules), [[], ["component-misplaced"], []]);
    await close(file);
    deepStrictEqual([folder, file].map(rules), [["component-misplaced"], []]);
  });
});
