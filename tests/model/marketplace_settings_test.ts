import { deepStrictEqual, match } from "node:assert";
import { memorySource, resolveAgents, resolveSettings } from "../../mod.ts";

const json = JSON.stringify;

Deno.test("an installed plugin does not load when managed settings bar its marketplace", () => {
  const source = { source: "directory", path: "/team" };
  const files = {
    "team/.claude-plugin/marketplace.json": json({
      name: "team",
      owner: { name: "Us" },
      plugins: [{ name: "kit", source: "./kit" }],
    }),
    "team/kit/agents/a.md": "---\ndescription: Works.\n---\n",
    "me/.claude/settings.json": json({ enabledPlugins: { "kit@team": true } }),
    "me/.claude/plugins/known_marketplaces.json": json({ team: { source, installLocation: "/team" } }),
  };
  const [allowed, barred] = [[source], []].map((strictKnownMarketplaces) => {
    const all = memorySource({ ...files, "etc/managed-settings.json": json({ strictKnownMarketplaces }) });
    return resolveAgents(all, "latest", { cwd: "/app", home: "/me", managed: "/etc" })[0];
  });
  deepStrictEqual([allowed, barred].map(({ agents }) => agents.some(({ id }) => id === "kit:a")), [true, false]);
  match(barred.skipped[0].reason, /`strictKnownMarketplaces` in managed settings bars its marketplace/);
});

Deno.test("a git marketplace whose URL lacks .git costs early releases the whole settings file", () => {
  const ignoredUpTo = (url) => {
    const settings = json({ extraKnownMarketplaces: { team: { source: { source: "git", url } } } });
    return resolveSettings(memorySource({ ".claude/settings.json": settings }), ">=2.1.62")
      .filter(({ voided }) => voided.length > 0).map(({ to }) => to);
  };
  deepStrictEqual(["https://git.example/kit", "https://git.example/kit.git"].map(ignoredUpTo), [["2.1.71"], []]);
});
