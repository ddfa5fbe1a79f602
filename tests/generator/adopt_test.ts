import { deepStrictEqual } from "node:assert";
import { folderWith, muster } from "../support/cli.ts";

Deno.test("a marketplace that is also a project is adopted as a project, unless --marketplace is given", () => {
  const cwd = folderWith({
    ".claude/settings.json": {},
    ".claude-plugin/marketplace.json": {
      name: "team",
      owner: { name: "Us" },
      plugins: [{ name: "kit", source: "./kit" }],
    },
    "kit/.claude-plugin/plugin.json": { name: "kit" },
  });
  const adopted = (...flags) =>
    JSON.parse(muster(["adopt", "--dry-run", "--format", "json", ...flags], { cwd }).stdout).plugins.map(({ name }) =>
      name
    );
  deepStrictEqual([adopted(), adopted("--marketplace")], [["team-kit"], ["kit"]]);
});
