import { strictEqual } from "node:assert";
import { agent } from "../../core/lint/rules/_examples.ts";
import { Entry } from "../../core/source/entry.ts";
import { judgingFolder } from "../../core/workspace/judging_folder.ts";
import { sourceOf } from "../support/findings.ts";

const GIT = { "r/.git/HEAD": "" };
const KIT = { "r/kit/.claude-plugin/plugin.json": { name: "kit" }, "r/kit/agents/a.md": agent("a") };
const BARE = { "r/kit/agents/a.md": agent("a") };
const listing = (source) => ({
  "r/.claude-plugin/marketplace.json": { name: "m", plugins: [{ name: "kit", source }] },
});
const AGENT = "r/kit/agents/a.md";

for (
  const [name, files, file, expected] of [
    ["a plugin's agent", KIT, AGENT, "/r/kit"],
    ["a file that is not there yet", KIT, "r/kit/skills/new/SKILL.md", "/r/kit"],
    ["a plugin in a marketplace", { ...KIT, ...listing("./kit") }, AGENT, "/r"],
    ["a plugin below a muster.yaml", { ...KIT, "r/muster.yaml": "target: latest" }, AGENT, "/r"],
    ["a plugin in a project's repository", { ...KIT, ...GIT, "r/CLAUDE.md": "" }, AGENT, "/r"],
    ["a plugin below a project, in no repository", { ...KIT, "r/.claude/settings.json": {} }, AGENT, "/r/kit"],
    ["a repository below a muster.yaml", { ...KIT, ...GIT, "muster.yaml": "" }, AGENT, "/r/kit"],
    ["a plugin that git ignores", { ...KIT, ...GIT, "r/CLAUDE.md": "", "r/.gitignore": "kit" }, AGENT, "/r/kit"],
    ["the same in a marketplace", { ...KIT, ...GIT, ...listing("./kit"), "r/.gitignore": "kit" }, AGENT, "/r"],
    ["a plugin with no manifest", { ...BARE, ...GIT }, AGENT, "/r/kit"],
    ["the same in a marketplace", { ...BARE, ...listing("./kit") }, AGENT, "/r"],
    [
      "a skill's own agents/",
      { ...KIT, "r/kit/skills/s/agents/b.md": agent("b") },
      "r/kit/skills/s/agents/b.md",
      "/r/kit",
    ],
    ["a manual's commands/", { ...GIT, "r/docs/commands/a.md": "# a" }, "r/docs/commands/a.md", undefined],
    ["a project's settings", { "r/.claude/settings.json": {} }, "r/.claude/settings.json", "/r"],
    ["a project's script", { "r/.claude/settings.json": {} }, "r/scripts/a.sh", "/r"],
    ["a nested CLAUDE.md", { "r/.mcp.json": {}, "r/api/CLAUDE.md": "" }, "r/api/CLAUDE.md", "/r"],
    ["managed settings", { "r/managed-settings.d/a.json": {} }, "r/managed-settings.d/a.json", "/r"],
    ["the user's settings", { "me/.claude/settings.json": {} }, "me/.claude/settings.json", "/me/.claude"],
    ["a file somewhere in the home folder", { "me/.claude/settings.json": {} }, "me/notes/a.md", undefined],
    [
      "an installed plugin",
      { "me/.bashrc": "", "me/.claude/muster.yaml": "", "me/.claude/plugins/kit/.claude-plugin/plugin.json": {} },
      "me/.claude/plugins/kit/agents/a.md",
      "/me/.claude/plugins/kit",
    ],
    ["a program's file", { ...GIT, "r/src/a.ts": "" }, "r/src/a.ts", undefined],
  ]
) {
  Deno.test(`judgingFolder: ${name} is judged in ${expected ?? "no folder"}`, () => {
    strictEqual(judgingFolder(Entry.open(sourceOf(files), `/${file}`), { home: "/me" })?.path, expected);
  });
}
