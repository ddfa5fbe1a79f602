import { deepStrictEqual } from "node:assert";
import { agent, markdown } from "../../core/lint/rules/_examples.ts";
import { folderWith, muster } from "../support/cli.ts";
import { matchSnapshot } from "../support/snapshot.ts";

const cwd = folderWith({
  "kit/.claude-plugin/plugin.json": { name: "kit" },
  "kit/agents/lead.md": agent("lead"),
  "kit/agents/review/sec.md": markdown("name: security", "description: Use when: asked", "tools: [Read, Grep]"),
  "app/.git/HEAD": "",
  "app/.claude/agents/a.md": agent("helper"),
  "app/.claude/agents/b.md": agent("team:b"),
  "home/.claude/agents/a.md": agent("helper"),
  "home/.claude/agents/mine.md": agent("mine"),
});
const agents = (...args) => muster(["agents", ...args, "--home", "home", "--managed", "managed"], { cwd });

Deno.test("agents shows a tree for the newest release, and what differs before it", () => {
  const { stdout } = agents("app", "--plugin-dir", "kit", "--agent", "lead", "--target", "2.1.68 - 2.1.240");
  matchSnapshot("cli/agents.txt", stdout.replaceAll(cwd.replaceAll("\\", "/"), "<tmp>"));
});

Deno.test("a plugin folder stands for --plugin-dir, and JSON has a span for each answer", () => {
  const { spans } = JSON.parse(agents("kit", "--target", "2.1.68 - 2.1.69", "--format", "json").stdout);
  const inPlugin = (
    { from, agents },
  ) => [from, ...agents.filter(({ scope }) => scope === "plugin").map(({ id, file }) => `${id} ${file}`)];
  deepStrictEqual(spans.map(inPlugin), [
    ["2.1.68", "kit:lead agents/lead.md", "kit:review:sec agents/review/sec.md"],
    ["2.1.69", "kit:lead agents/lead.md", "kit:review:security agents/review/sec.md"],
  ]);
});
