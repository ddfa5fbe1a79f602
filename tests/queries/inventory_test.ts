import { deepStrictEqual, doesNotMatch, match, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { inventory, inventoryChanges, renderInventory, renderInventoryMarkdown } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";
import { sourceOf } from "../support/findings.ts";
import { repositoryWith } from "../support/git.ts";
import { matchSnapshot } from "../support/snapshot.ts";

const VERSION = "2.1.358";
const SESSION = { cwd: "/app", pluginDirs: ["/kit"] };
const hook = (handler, matcher = undefined) => [{ matcher, hooks: [handler] }];
const FILES = {
  "kit/.claude-plugin/plugin.json": { name: "kit" },
  "kit/agents/scout.md": "---\ndescription: Looks.\ntools: Read\n---\n",
  "kit/commands/git/pr.md": "---\ndescription: Opens one.\ndisable-model-invocation: true\n---\nOpen.",
  "kit/skills/notes/SKILL.md": "---\ndescription: Notes.\nuser-invocable: false\n---\nNote.",
  "kit/hooks/hooks.json": { hooks: { PreToolUse: hook({ type: "command", command: "true" }, "Bash") } },
  "kit/.mcp.json": { mcpServers: { db: { type: "http", url: "https://db.example/mcp?key=SECRET" } } },
  "kit/.lsp.json": { go: { command: "gopls", extensionToLanguage: { ".go": "go" } } },
  "kit/output-styles/terse.md": "---\nname: Terse\n---\nBe brief.",
  "app/.claude/skills/tidy.md": "---\ndescription: Tidies.\n---\n",
  "app/.mcp.json": { mcpServers: { files: { command: "files", env: { KEY: "SECRET" } }, bad: { type: "http" } } },
  "app/.claude/settings.json": {
    hooks: { PermissionDenied: hook({ type: "http", url: "https://me:SECRET@audit.example/SECRET" }) },
  },
};
const ids = (entries) => entries.map(({ id }) => id);

Deno.test("inventory lists every component of a session, and what does not load", () => {
  const [span] = inventory(sourceOf(FILES), VERSION, SESSION);
  const of = (file) => ({ scope: "plugin", file: `/kit/${file}` });
  strictEqual(span.agents[0].id, "kit:scout");
  deepStrictEqual(span.skills, [
    {
      id: "kit:git:pr",
      ...of("commands/git/pr.md"),
      displayName: "kit:git:pr",
      kind: "command",
      invocable: true,
      modelInvocable: false,
    },
    {
      id: "kit:notes",
      ...of("skills/notes/SKILL.md"),
      displayName: "kit:notes",
      kind: "skill",
      invocable: false,
      modelInvocable: true,
    },
  ]);
  deepStrictEqual(span.hooks.map(({ id, scope, type, runs }) => [id, scope, type, runs]), [
    ["PermissionDenied", "project", "http", "audit.example"],
    ["PreToolUse:Bash", "plugin", "command", "true"],
  ]);
  deepStrictEqual(span.mcpServers, [
    { id: "files", scope: "project", file: ".mcp.json", type: "stdio", needsApproval: true },
    { id: "plugin:kit:db", ...of(".mcp.json"), type: "http", needsApproval: false },
  ]);
  deepStrictEqual(span.lspServers, [{ id: "plugin:kit:go", ...of(".lsp.json"), extensions: [".go"] }]);
  deepStrictEqual(span.outputStyles, [{ id: "kit:Terse", ...of("output-styles/terse.md") }]);
  deepStrictEqual(span.skipped.map(({ file }) => file), [".claude/skills/tidy.md", ".mcp.json"]);
  match(span.skipped[1].reason, /^the MCP server `bad` does not load: /);
  doesNotMatch(JSON.stringify(span), /SECRET/);
});

Deno.test("inventory says that an older release ignores a settings file, and its text leads with the newest", () => {
  const spans = inventory(sourceOf(FILES), `2.1.85 - ${VERSION}`, SESSION);
  deepStrictEqual(ids(spans[0].hooks), ["PreToolUse:Bash"]);
  match(spans[0].skipped[0].reason, /^Claude Code ignores the whole file: the event `PermissionDenied`/);
  matchSnapshot("inventory.txt", `${renderInventory(spans)}\n`);
});

Deno.test("a change to the files is what it gains, loses and changes, with its releases", () => {
  const { "kit/.lsp.json": _gone, ...kept } = FILES;
  const after = sourceOf({
    ...kept,
    "kit/agents/scout.md": "---\ndescription: Looks.\ntools: Read, Bash\n---\n",
    "kit/commands/a|b.md": "New.",
    "kit/hooks/hooks.json": { hooks: { PreToolUse: hook({ type: "command", command: "false" }, "Bash") } },
    "app/.claude/settings.json": "{,}",
  });
  const target = `2.1.85 - ${VERSION}`;
  const changes = inventoryChanges(sourceOf(FILES), after, target, SESSION);
  deepStrictEqual(changes.map(({ change, id, releases }) => `${change} ${id} ${releases[0].from}`).sort(), [
    "changed kit:scout 2.1.85",
    "gained PreToolUse:Bash 2.1.85",
    "gained kit:a|b 2.1.85",
    "lost PermissionDenied 2.1.88",
    "lost PreToolUse:Bash 2.1.85",
    "lost plugin:kit:go 2.1.85",
  ]);
  const markdown = renderInventoryMarkdown(inventory(after, target, SESSION), { changes, since: "main" });
  matchSnapshot("inventory_changes.txt", `${markdown}\n`);
  deepStrictEqual(inventoryChanges(after, after, target, SESSION), []);
});

Deno.test("inventory --since sees edited, deleted and untracked files, also through a link", () => {
  const agent = (tools) => `---\nname: scout\ndescription: D\ntools: ${tools}\n---\n`;
  const { root: dir } = repositoryWith({
    ".claude/agents/scout.md": agent("Read"),
    ".claude/skills/old/SKILL.md": "Old.",
  });
  fs.writeFileSync(path.join(dir, ".claude/agents/scout.md"), agent("Bash"));
  fs.renameSync(path.join(dir, ".claude/skills/old"), path.join(dir, ".claude/skills/new"));
  const link = path.join(folderWith(), "link");
  fs.symlinkSync(dir, link);
  const run = (ref) => muster(["inventory", link, "--home", folderWith(), "--since", ref, "--format=json"]);
  deepStrictEqual(JSON.parse(run("HEAD").stdout).changes.map(({ change, id }) => `${change} ${id}`), [
    "changed scout",
    "lost old",
    "gained new",
  ]);
  const { code, stderr } = run("nowhere");
  strictEqual(code, 2);
  match(stderr, /--since `nowhere` is no branch, tag or commit/);
});

Deno.test("in a plugin's own folder its .mcp.json is the plugin's alone, and paths are relative", () => {
  const dir = folderWith({
    ".claude-plugin/plugin.json": { name: "kit" },
    ".mcp.json": { mcpServers: { db: { command: "db" } } },
    "commands/pr.md": "Open.",
    "skills/pr/SKILL.md": "Open.",
  });
  const [span] = JSON.parse(muster(["inventory", dir, "--home", folderWith(), "--format=json"]).stdout).spans;
  deepStrictEqual(ids(span.mcpServers), ["plugin:kit:db"]);
  deepStrictEqual(span.skipped, [
    { file: "skills/pr/SKILL.md", reason: "commands/pr.md has the same name and takes precedence" },
  ]);
});
