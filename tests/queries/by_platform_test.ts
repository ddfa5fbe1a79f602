import { deepStrictEqual, doesNotMatch, match } from "node:assert";
import { callChanges } from "../../core/queries/test/since.ts";
import { renderInventoryMarkdown } from "../../core/render/inventory_markdown.ts";
import * as lib from "../../mod.ts";
import { apply, kit } from "../changes/apply/project.ts";
import { sourceOf } from "../support/findings.ts";

const BOTH = { platforms: ["linux", "windows"] };
const agent = (name, tools) => `---\nname: ${name}\ndescription: Helps.\ntools: ${tools}\n---\nHelp.\n`;
const PROJECT = sourceOf({ ".claude/agents/a.md": agent("a", "Read, Bash"), "CLAUDE.md": "Be brief.\n" });
const where = (one) => `${lib.formatRanges(one.releases)} ${lib.formatWhere(one)}`.trim();

Deno.test("apply says that an agent loses a shell only where it has that shell", () => {
  const { stopped } = apply({
    ...kit({ target: "2.1.100 - 2.1.358", deny: ["Bash"] }),
    "/shop/.claude/agents/a.md": agent("a", "Read, Bash, PowerShell"),
  });
  deepStrictEqual(stopped.map((one) => [one.effect, where(one)]), [
    ["loses the tool `Bash`, which is denied", "2.1.100 to 2.1.358 Linux, macOS and Windows with Git Bash"],
    ["loses the tool `PowerShell`, which is denied", "2.1.100 to 2.1.358 Windows"],
  ]);
});

Deno.test("a change that only one kind of machine feels is given for that machine and its releases", () => {
  const denying = (...deny) =>
    sourceOf({
      ".claude/settings.json": { permissions: { deny } },
      "muster.test.yaml": "tests:\n  - deny: [Bash(npm publish)]\n",
    });
  const [before, after] = [denying("Bash(npm publish *)", "PowerShell(npm publish *)"), denying("Bash(npm publish *)")];
  const changes = (platforms) =>
    callChanges(before, after, { target: lib.parseTarget("2.1.100 - 2.1.358", { platforms }) })
      .map((one) => [one.before, one.after, where(one)]);
  deepStrictEqual(changes(BOTH.platforms), [["deny", "ask", "2.1.120 to 2.1.358 Windows without Git Bash"]]);
  deepStrictEqual(changes(["linux"]), []);
});

const REPORTS = [
  [lib.resolveAgents, lib.renderAgents, () => ({ agents: [] })],
  [lib.inventory, lib.renderInventory, () => ({ agents: [] })],
  [lib.inventory, renderInventoryMarkdown, () => ({ agents: [] })],
  [lib.resolveContext, lib.renderContext, ({ tokens }) => ({ files: [], tokens: tokens - 3 })],
];

Deno.test("what loads is the same on every platform, so its spans name none", () => {
  for (const [query] of REPORTS) deepStrictEqual(query(PROJECT, "*", BOTH), query(PROJECT, "*"));
});

Deno.test("a report shows the newest release on the first platform, although the last span is that of Windows", () => {
  for (const [query, render, departure] of REPORTS) {
    const [span] = query(PROJECT, "latest");
    const report = render([{ ...span, platforms: ["linux"] }, { ...span, ...departure(span), platforms: ["windows"] }]);
    const [main, others] = report.split(/what differs from Linux/i);
    match(main, /\(Linux\)[^]*(?:statusline-setup|CLAUDE\.md)/);
    doesNotMatch(main, /Windows/);
    match(others, /Windows[^]*(?:statusline-setup|CLAUDE\.md)/);
  }
});
