import { deepStrictEqual, strictEqual } from "node:assert";
import { resolveSession } from "../../core/model/session/session.ts";
import { Entry } from "../../core/source/entry.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { compat, resolveContext } from "../../mod.ts";
import { sourceOf } from "../support/findings.ts";

const SETTINGS = "p/.claude/settings.json";
const OPTIONS = { cwd: "/p", home: "/home", managed: "/managed" };
const run = (name) => ({ command: name });
const plugin = (name, files) =>
  Object.fromEntries(
    Object.entries({ ".claude-plugin/plugin.json": { name }, ...files }).map((
      [path, body],
    ) => [`${name}/${path}`, body]),
  );

function sessionOf(files, ...plugins) {
  const options = { ...OPTIONS, pluginDirs: plugins.map((name) => `/${name}`) };
  return resolveSession(Entry.open(sourceOf(files)), options, releaseAt("2.1.358"));
}

Deno.test("only a project's server that nothing approves needs approval", () => {
  const needing = (settings) =>
    sessionOf({
      "p/.mcp.json": { mcpServers: { a: run("a"), b: run("b"), c: run("c") } },
      "home/.claude.json": { mcpServers: { own: run("own") }, projects: { "/p": { enabledMcpjsonServers: ["c"] } } },
      [SETTINGS]: settings,
    }).mcpServers().loaded.filter(({ needsApproval }) => needsApproval).map(({ id }) => id);
  deepStrictEqual(needing({ enabledMcpjsonServers: ["a"] }), ["b"]);
  deepStrictEqual(needing({ enableAllProjectMcpServers: true }), []);
});

Deno.test("a serverUrl pattern ignores the host's case, and without a path covers every path", () => {
  const rows = [
    ["https://notes.example", true],
    ["https://*.example/*", true],
    ["*://NOTES.example/mcp", true],
    ["https://notes.example/MCP", false],
    ["https://notes.exam", false],
    ["http://notes.example/*", false],
  ];
  for (const [serverUrl, isDenied] of rows) {
    const { loaded } = sessionOf({
      "p/.mcp.json": { mcpServers: { notes: { type: "http", url: "https://Notes.example/mcp" } } },
      [SETTINGS]: { deniedMcpServers: [{ serverUrl }] },
    }).mcpServers();
    strictEqual(loaded.length === 0, isDenied, serverUrl);
  }
});

Deno.test("two plugins that each run their own server.js are no duplicates", () => {
  const files = { ".mcp.json": { db: { command: "node", args: ["${CLAUDE_PLUGIN_ROOT}/server.js"] } } };
  const { loaded } = sessionOf({ ...plugin("a", files), ...plugin("b", files) }, "a", "b").mcpServers();
  deepStrictEqual(loaded.map(({ id }) => id), ["plugin:a:db", "plugin:b:db"]);
});

Deno.test("a file extension goes to the first language server that names it", () => {
  const serving = (...extensions) => ({
    ".lsp.json": { s: { ...run("s"), extensionToLanguage: Object.fromEntries(extensions.map((each) => [each, "x"])) } },
  });
  const files = { ...plugin("a", serving(".c")), ...plugin("b", serving(".c", ".h")), ...plugin("c", serving(".H")) };
  const { loaded, notLoaded } = sessionOf(files, "a", "b", "c").lspServers();
  deepStrictEqual(loaded.map(({ id, extensions }) => [id, ...extensions]), [["plugin:a:s", ".c"], [
    "plugin:b:s",
    ".h",
  ]]);
  deepStrictEqual(notLoaded.map(({ kind, file }) => [kind, file.path]), [["shadowed", "/c/.lsp.json"]]);
});

const STYLED = { "p/.claude/output-styles/terse.md": "Be brief.", [SETTINGS]: { outputStyle: "terse" } };

Deno.test("a plugin's forced style wins over the setting", () => {
  const files = { ...STYLED, ...plugin("a", { "output-styles/own.md": "---\nforce-for-plugin: true\n---\nHi." }) };
  deepStrictEqual([sessionOf(files), sessionOf(files, "a")].map((each) => each.outputStyles().selected), [
    "terse",
    "a:own",
  ]);
});

Deno.test("context counts the selected style, and no other", () => {
  const names = (files) =>
    JSON.stringify(resolveContext(sourceOf(files), "2.1.358", OPTIONS)).match(/output style \w+/g);
  deepStrictEqual([...new Set(names({ ...STYLED, "p/.claude/output-styles/other.md": "Hi." }))], [
    "output style terse",
  ]);
});

Deno.test("compat shows a server that is lost with its file on older releases", () => {
  const source = sourceOf({
    ".mcp.json": { mcpServers: { good: run("good"), bad: { url: "https://notes.example" } } },
  });
  const row = compat(source).groups.flatMap(({ rows }) => rows).find(({ name }) => name === "good");
  deepStrictEqual([row.component, ...row.cells.map(({ status }) => status)], ["mcp", "lost with its file", "loads"]);
});
