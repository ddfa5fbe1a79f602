import { deepStrictEqual } from "node:assert";
import { agent } from "../../core/lint/rules/_examples.ts";
import { Entry } from "../../core/source/entry.ts";
import { discover } from "../../core/workspace/workspace.ts";
import { check } from "../../mod.ts";
import { found, sourceOf } from "../support/findings.ts";

const SETTINGS = { permissions: { deny: ["Read(./.env)"] } };
const SERVERS = { mcpServers: { db: { command: "db-server" } } };
const AGENT = { "agents/a.md": agent("a") };
const SKILL = { "skills/tidy/SKILL.md": "---\ndescription: Tidies.\n---\nSort." };
const OWN = { ...AGENT, "settings.json": SETTINGS, "CLAUDE.md": "Be brief.\n" };
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, body]) => [`${folder}/${path}`, body]));

for (
  const [name, files, expected, dir] of [
    ["a repository that is someone's ~/.claude", OWN, ["user /"]],
    ["the same with settings that say little", { ...OWN, "settings.json": { model: "opus" } }, ["user /"]],
    ["the same after a session ran in it", { ...OWN, ".claude/settings.local.json": {} }, [
      "project /.claude",
      "user /",
    ]],
    ["user settings alone, with a syntax error", { "settings.json": '{ "statusLine": {}, }' }, ["user /"]],
    ["agents beside a CLAUDE.md", { ...AGENT, "CLAUDE.md": "Be brief.\n" }, ["user /"]],
    ["~/.claude itself", { ".bashrc": "", ...under(".claude", OWN) }, ["user /.claude"], "/.claude"],
    ["a project's .claude/ itself", under(".claude", OWN), ["project /.claude"], "/.claude"],
    ["dotfiles laid out as a home folder", { ".zshrc": "", ...under(".claude", OWN) }, ["user /.claude"]],
    ["dotfiles in which a session ran", { ".zshrc": "", ".claude/settings.local.json": {} }, ["project /.claude"]],
    ["dotfiles for GNU Stow", under("claude/.claude", OWN), ["user /claude/.claude"]],
    ["a project named claude", { "claude/a.py": "", ...under("claude/.claude", OWN) }, ["project /claude/.claude"]],
    ["dotfiles for chezmoi", under("private_dot_claude", AGENT), ["user /private_dot_claude"]],
    ["dotfiles to be linked", under("config/claude", OWN), ["user /config/claude"]],
    ["another tool's settings", { ".gemini/settings.json": SETTINGS, "settings.json": { theme: "dark" } }, []],
    ["managed settings alone", { "managed-settings.json": SETTINGS }, ["managed /"]],
    ["managed drop-in files", { "it/managed-settings.d/10-deny.json": SETTINGS }, ["managed /it"]],
    ["managed MCP servers", { "managed-mcp.json": SERVERS }, ["managed /"]],
    ["a project with only a .mcp.json", { "api/.mcp.json": SERVERS }, ["project /api/.claude"]],
    ["a .mcp.json in the wrong place", { ".claude/.mcp.json": SERVERS }, ["project /.claude"]],
    ["a plugin with a manifest", { ...OWN, ".claude-plugin/plugin.json": { name: "kit" } }, ["plugin /"]],
    ["a plugin of agents", { ...AGENT, ".mcp.json": SERVERS, "settings.json": { agent: "a" } }, ["plugin /"]],
    ["a plugin of one broken agent", { "agents/a.md": "Review." }, ["plugin /"]],
    ["a plugin of hooks", { "hooks/hooks.json": { hooks: {} }, "settings.json": SETTINGS }, ["plugin /"]],
    ["a plugin of skills, with tooling", { ...SKILL, "package.json": {}, "CLAUDE.md": "Be brief.\n" }, ["plugin /"]],
    ["a program's agents/", { ...AGENT, "pyproject.toml": "", "CLAUDE.md": "Be brief.\n" }, []],
    ["code in agents/", { "agents/README.md": "# Agents", "agents/planner.py": "" }, []],
    ["notes in agents/", { "agents/notes.md": "# Agents", "CLAUDE.md": "Be brief.\n" }, []],
  ]
) {
  Deno.test(`discovery recognises ${name}`, () => {
    const { plugins, configFolders } = discover(Entry.open(sourceOf(files), dir));
    deepStrictEqual([
      ...plugins.map(({ folder }) => `plugin ${folder.path}`),
      ...configFolders.map(({ scope, folder }) => `${scope} ${folder.path}`),
    ], expected);
  });
}

Deno.test("user configuration may have what a plugin may not, and its own faults are reported", () => {
  const files = { ...OWN, "agents/a.md": agent("a", "permissionMode: plan") };
  deepStrictEqual(found(files), []);
  deepStrictEqual(check(sourceOf(files)).checked.userFolders, 1);
  deepStrictEqual(found({ ...files, "agents/b.md": "---\nname: b\n---\n", "settings.json": '{ "model": "opus", }' }), [
    "error agent-skipped agents/b.md:1",
    "error settings-voided settings.json:1",
  ]);
});
