import { deepStrictEqual, ok } from "node:assert";
import { applyEdits } from "../../../core/base/edit.ts";
import { runRules } from "../../../core/lint/run_rules.ts";
import { followAdvice } from "../../support/advice.ts";
import { found, sourceOf } from "../../support/findings.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const SETTINGS = ".claude/settings.json";
const url = "https://notes.example/mcp";
const GO = { command: "gopls", extensionToLanguage: { ".go": "go" } };
const project = (notes, more = {}) => ({ ".mcp.json": { mcpServers: { notes } }, ...more });
const plugin = (files, manifest = {}) => ({ [MANIFEST]: { name: "kit", ...manifest }, ...files });
const lsp = (go, more = {}) => plugin({ ".lsp.json": { go, ...more } });
const env = (value) => ({ command: "notes", env: { A: value } });
const node = (...args) => ({ command: "node", args });
const SCRIPT = { "server.js": "serve();" };
const agent = (servers) => ({
  ".claude/agents/a.md": `---\nname: a\ndescription: Reads notes.\ntools: Read\nmcpServers: ${
    JSON.stringify(servers)
  }\n---\nRead.`,
});
const style = (...lines) => `---\n${lines.join("\n")}\n---\nBe brief.\n`;

/** Rows of a description, files and what is found. The advice of each finding is followed too. */
function table(rows) {
  for (const [what, files, ...expected] of rows) {
    Deno.test(`${what}: ${expected.join(", ") || "no finding"}`, () => {
      const findings = found(files).filter((line) => !line.startsWith("note"));
      deepStrictEqual(findings.map((line) => line.split(" ").slice(0, 2).join(" ")), expected);
      if (expected.length === 1) deepStrictEqual(followAdvice(sourceOf(files), { target: "2.1.358" }).faults, []);
    });
  }
}

function fixed(files) {
  const [{ file, fix }] = runRules(sourceOf(files), { target: "2.1.358" }).rawFindings;
  return JSON.parse(applyEdits(file.text, fix.edits)).mcpServers.notes;
}

const SKIPPED = "error mcp-server-skipped";
table([
  ["a URL with no type in a plugin", plugin(project({ url })), SKIPPED],
  ["a URL with the type stdio", project({ type: "stdio", url }), SKIPPED],
  ["another client's type", project({ type: "streamableHttp", url }), SKIPPED],
  ["another client's key for the URL", project({ type: "http", serverUrl: url }), SKIPPED],
  ["a number in args", project({ command: "notes", args: ["--port", 80] }), SKIPPED],
  ["a boolean in env", project(env(true)), SKIPPED],
  ["a command as a list", project({ command: ["npx", "notes"] }), SKIPPED],
  ["a comment among the servers", project("see the wiki"), SKIPPED],
  ["a servers key", { ".mcp.json": { servers: { notes: node() } } }, SKIPPED],
  ["a servers key in a plugin", plugin({ ".mcp.json": { servers: { notes: node() } } }), SKIPPED],
  ["a list of servers", { ".mcp.json": { mcpServers: [{ name: "notes", ...node() }] } }, SKIPPED],
  ["no mcpServers key in a project", { ".mcp.json": { notes: node() } }, SKIPPED],
  ["no mcpServers key in a plugin", plugin({ ".mcp.json": { $schema: url, notes: node() }, [SETTINGS]: {} })],
  ["a comment in the file", { ".mcp.json": '// Ours\n{ "mcpServers": {} }' }, SKIPPED],
  ["an empty file", { ".mcp.json": "" }],
  ["a key that is a comment", { ".mcp.json": { mcpServers: { _comment: "Ours", notes: node() } } }],
  ["a byte order mark in a project", { ".mcp.json": `\uFEFF${JSON.stringify({ mcpServers: { notes: node() } })}` }],
  ["a byte order mark in a plugin", plugin({ ".mcp.json": `\uFEFF${JSON.stringify({ notes: node() })}` }), SKIPPED],
  ["a reserved name", { ".mcp.json": { mcpServers: { workspace: node() } } }, SKIPPED],
  ["a managed server with no type", { "managed-mcp.json": { mcpServers: { notes: { url } } } }, SKIPPED],
  ["an inline server with no type", plugin({}, { mcpServers: { notes: { url } } }), "error plugin-lost"],
  ["a file that is named and is the default", plugin(project({ url }), { mcpServers: "./.mcp.json" }), SKIPPED],
  ["an empty URL as a placeholder", plugin(project({ type: "http", url: "" }))],
  ["a map in an agent", agent({ notes: node() }), "error agent-mcp-server-skipped"],
  ["a URL with no type in an agent", agent([{ notes: { url } }]), "error agent-mcp-server-skipped"],
  ["a name and a server in an agent", agent(["db", { notes: node() }])],
]);

const UNEXPANDED = "server-variable-unexpanded";
table([
  ...[
    "${env:NOTES}",
    "${input:key}",
    "${workspaceFolder}/x",
    "{env:NOTES}",
    "${{ secrets.KEY }}",
    "${CLAUDE_PROJECT_DIR}/x",
  ]
    .map((value) => [value, project(env(value)), `error ${UNEXPANDED}`]),
  ...["$NOTES", "Bearer $NOTES_KEY", "%APPDATA%\\x", "${NOTES-x}", "${NOTES:x}", "${NOTES:?unset}", "${A:-${B}}"]
    .map((value) => [value, project(env(value)), `warning ${UNEXPANDED}`]),
  ...["${NOTES}", "${NOTES:-}", "${input:-x}", "${CLAUDE_PROJECT_DIR:-.}", "pa$WORD", "a%2Fb%3A", "~/notes"]
    .map((value) => [value, project(env(value))]),
  ["a plugin's root in a project", project(env("${CLAUDE_PLUGIN_ROOT}"), { [SETTINGS]: {} }), `error ${UNEXPANDED}`],
  ["a plugin's root with a default", plugin(project(env("${CLAUDE_PLUGIN_ROOT:-.}"))), `error ${UNEXPANDED}`],
  ["a plugin's root without braces", plugin(project(env("$CLAUDE_PLUGIN_ROOT"))), `warning ${UNEXPANDED}`],
  ["a variable that a shell expands", project({ command: "/bin/sh", args: ["-c", "notes $HOME ${A-b}"] })],
  ["an option that is not declared", plugin(project(env("${user_config.key}"))), `warning ${UNEXPANDED}`],
  [
    "an option that is declared",
    plugin(project(env("${user_config.key}")), {
      userConfig: { key: { type: "string", title: "K", description: "K" } },
    }),
  ],
  ["an editor's variable in a language server", lsp({ ...GO, args: ["${env:FLAGS}"] }), `error ${UNEXPANDED}`],
]);

const [NEVER, MAYBE] = ["error server-cannot-start", "warning server-cannot-start"];
const PROGRAM = { "bin/notes": { text: "#!/bin/sh\n", executable: true } };
table([
  ["a plugin's relative script", plugin(project(node("./server.js"), SCRIPT)), NEVER],
  ["a plugin's bare script", plugin(project({ command: "uv", args: ["run", "s.py"] }, { "s.py": "x" })), NEVER],
  ["a plugin's relative program", plugin(project({ command: "bin/notes" }, PROGRAM)), NEVER],
  ["a plugin's relative folder", plugin(project({ command: "uv", args: ["--directory", ".", "run", "x"] })), MAYBE],
  ["a language server's relative script", { ...lsp({ ...GO, ...node("server.js") }), ...SCRIPT }, NEVER],
  [
    "a script below a runner's folder",
    plugin(project({ command: "bun", args: ["--cwd", "${CLAUDE_PLUGIN_ROOT}", "server.js"] }, SCRIPT)),
  ],
  ["a script in a container", plugin(project({ command: "docker", args: ["run", "img", "server.js"] }, SCRIPT))],
  ["a program of the user's project", plugin(project({ command: "./node_modules/.bin/notes" }))],
  ["a project's relative script", project(node("server.js"), SCRIPT)],
  ["a project's missing script", project(node("server.js")), MAYBE],
  ["a project's script that is built", project(node("dist/server.js"))],
  ["a plugin's missing script", plugin(project(node("${CLAUDE_PLUGIN_ROOT}/dist/server.js"))), MAYBE],
  ["a tilde", project(node("~/notes/server.js")), NEVER],
  ["someone's home folder", project(node("/Users/me/server.js")), MAYBE],
  ["a home folder in a file that git ignores", project(node("/Users/me/server.js"), { ".gitignore": ".mcp.json" })],
  ["arguments in the command", project({ command: "npx -y notes" }), NEVER],
  ["a space in a program's path", project({ command: "/Applications/My Notes.app/notes" })],
  ["a program without its executable bit", project({ command: "./server.js" }, { ...SCRIPT, ".git/HEAD": "x" }), NEVER],
]);

const [IGNORED, UNREAD, LIST] = ["mcp-key-ignored", "mcp-file-unread", "mcp-list-unmatched"].map((id) =>
  `warning ${id}`
);
const SERVERS = { mcpServers: { notes: node() } };
const listing = (settings) => project(node(), { [SETTINGS]: settings });
table([
  ["disabled", project({ ...node(), disabled: true }), IGNORED],
  ["cwd", project({ ...node(), cwd: "tools" }), IGNORED],
  ["a misspelt key", project({ type: "http", url, header: { A: "b" } }), IGNORED],
  ["env for a remote server", project({ type: "http", url, env: { A: "b" } }), IGNORED],
  ["keys that change nothing", project({ ...node(), disabled: false, autoApprove: [], cwd: ".", description: "N" })],
  [".claude/mcp.json", { ".claude/mcp.json": SERVERS }, UNREAD],
  ["mcp.json", { "mcp.json": SERVERS, [SETTINGS]: {} }, UNREAD],
  ["a file beside the manifest", plugin({ ".claude-plugin/.mcp.json": SERVERS }), UNREAD],
  ["a file that the manifest names", plugin({ "mcp.json": SERVERS }, { mcpServers: "./mcp.json" })],
  ["a copy for another client", project(node(), { "mcp.json": SERVERS })],
  ["a misspelt approval", listing({ enabledMcpjsonServers: ["note"] }), LIST],
  ["an approval of someone's own server", listing({ enabledMcpjsonServers: ["notes", "calendar"] })],
  ["a wildcard approval", listing({ enabledMcpjsonServers: ["*"] }), LIST],
  ["a name in both lists", listing({ enabledMcpjsonServers: ["notes"], disabledMcpjsonServers: ["notes"] }), LIST],
  [
    "a plugin's server denied by its bare name",
    { [SETTINGS]: { deniedMcpServers: [{ serverName: "notes" }] }, [`kit/${MANIFEST}`]: { name: "kit", ...SERVERS } },
    LIST,
  ],
  ["a project's server in a rule, with _ for -", {
    ".mcp.json": { mcpServers: { "team-notes": node() } },
    [SETTINGS]: { permissions: { deny: ["mcp__team_notes__erase"] } },
  }, "warning mcp-name-misses"],
]);

const [REJECTED, UNUSED] = ["error lsp-server-skipped", "warning lsp-server-unused"];
table([
  ["no extensions", lsp({ command: "gopls" }), REJECTED],
  ["an extension with no dot", lsp({ ...GO, extensionToLanguage: { "*.go": "go" } }), REJECTED],
  ["an unknown key", lsp({ ...GO, filetypes: ["go"] }), REJECTED],
  ["a timeout as a string", lsp({ ...GO, startupTimeout: "5000" }), REJECTED],
  ["arguments in a language server's command", lsp({ ...GO, command: "gopls serve" }), REJECTED],
  ["an lspServers key in the file", plugin({ ".lsp.json": { lspServers: { go: GO } } }), REJECTED],
  ["an invalid inline language server", plugin({}, { lspServers: { go: { command: "gopls" } } }), "error plugin-lost"],
  ["two servers for one extension", lsp(GO, { other: GO }), UNUSED],
  ["a project's .lsp.json", { ".lsp.json": { go: GO }, [SETTINGS]: {} }, UNUSED],
]);

const UNKNOWN = "warning output-style-unknown";
const TERSE = { ".claude/output-styles/short.md": style("name: Terse") };
const IN_PLUGIN = { [`kit/${MANIFEST}`]: { name: "kit" }, "kit/output-styles/terse.md": "Be brief." };
table([
  ["a style by its name", { ...TERSE, [SETTINGS]: { outputStyle: "Terse" } }],
  ["a style in another case", { ...TERSE, [SETTINGS]: { outputStyle: "terse" } }, UNKNOWN],
  ["a plugin's style by its id", { ...IN_PLUGIN, [SETTINGS]: { outputStyle: "kit:terse" } }],
  ["a plugin's style without its plugin", { ...IN_PLUGIN, [SETTINGS]: { outputStyle: "terse" } }, UNKNOWN],
  ["a built-in style", { [SETTINGS]: { outputStyle: "Explanatory" } }],
  ["a style that the project lacks", { [SETTINGS]: { outputStyle: "Pirate" } }, UNKNOWN],
  ["a person's own style", { ".claude/settings.local.json": { outputStyle: "Pirate" } }],
  ["two styles with one name", { ...TERSE, ".claude/output-styles/Terse.md": "Hi." }, "warning output-style-skipped"],
  [
    "a forced style in a project",
    { ".claude/output-styles/a.md": style("force-for-plugin: true") },
    "warning output-style-field-ignored",
  ],
]);

Deno.test("a missing type is guessed from the URL and from another client's key", () => {
  const configs = [{ url }, { url: "https://notes.example/sse" }, { url: "wss://notes.example" }, {
    url,
    transport: "sse",
  }];
  deepStrictEqual(configs.map((config) => fixed(project(config)).type), ["http", "sse", "ws", "sse"]);
});

Deno.test("fixes keep the rest of a value", () => {
  deepStrictEqual(fixed(project(env("${env:A}/$x/${env:A}"))), env("${A}/$x/${A}"));
  deepStrictEqual(fixed(project({ command: "npx -y notes" })), { command: "npx", args: ["-y", "notes"] });
  deepStrictEqual(fixed(plugin(project(node("./server.js"), SCRIPT))), node("${CLAUDE_PLUGIN_ROOT}/server.js"));
});

Deno.test("restartOnCrash and shutdownTimeout are errors until they work, in a file and inline", () => {
  for (const key of [{ restartOnCrash: true }, { shutdownTimeout: 900 }]) {
    for (const files of [lsp({ ...GO, ...key }), plugin({}, { lspServers: { go: { ...GO, ...key } } })]) {
      const [finding, ...others] = found(files, { target: ">=2.1.62", ranges: true });
      ok(/^error lsp-server-skipped \S+ 2.1.62-2.1.204$/.test(finding) && others.length === 0, finding);
    }
  }
});
