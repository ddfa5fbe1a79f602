import { deepStrictEqual, doesNotMatch, match, ok, strictEqual } from "node:assert";
import { marked } from "marked";
import { matchSnapshot } from "../../support/snapshot.ts";
import { agent, hovered, KIT } from "./support.ts";

const [AGENT, SETTINGS] = ["kit/agents/new.md", ".claude/settings.json"];

Deno.test("a hover says what a name is, which releases have it, and what shows that", () => {
  const shown = [
    [AGENT, agent("omit‸ClaudeMd: true")],
    [AGENT, agent("permission‸Mode: plan")],
    [AGENT, agent("too‸ls: Read")],
    [AGENT, agent("tools: Read, Moni‸tor")],
    [AGENT, agent("tools: Agent(Expl‸ore)")],
    [AGENT, agent("tools: mcp__plugin_kit_d‸b__query")],
    [AGENT, agent("skills: ti‸dy")],
    [AGENT, agent("model: op‸us")],
    [SETTINGS, { agent: "kit:review:sec‸urity" }],
    [SETTINGS, { "allowManaged‸HooksOnly": true }],
    [SETTINGS, { sandbox: { network: { "denied‸Domains": [] } } }],
    [SETTINGS, { permissions: { defaultMode: "man‸ual" } }],
    [SETTINGS, { hooks: { "Instructions‸Loaded": [] } }],
    ["kit/muster.yaml", "name: kit\nlimits:\n  dep‸th: 1\n"],
  ].map(([path, body]) => hovered({ ...KIT, [path]: body }, { target: "2.1.100 - 2.1.300" }));
  ok(shown.every(Boolean));
  matchSnapshot("editor/hover", shown.join("\n\n========\n\n"));
});

Deno.test("the hover of an agent names the releases that load it", () => {
  const files = { ".claude/agents/a.md": "---\nname: he‸lper\ndescription: Use when: asked\n---\n" };
  match(
    hovered(files, { target: "2.1.68 - 2.1.70" }),
    /line 2\.\n\nIt loads on .*2\.1\.69 and later\. .* \*\*2\.1\.68\*\*/,
  );
  const broken = {
    ...KIT,
    "kit/.claude-plugin/plugin.json": { name: "kit", version: 1 },
    [SETTINGS]: { agent: "kit:le‸ad" },
  };
  match(hovered(broken), /It loads on no known release/);
});

Deno.test("there is no hover on what names nothing", () => {
  for (const text of [agent("unkn‸own: 1"), agent("tools: Rea‸dd"), agent() + "to‸ols: Read"]) {
    strictEqual(hovered({ ...KIT, [AGENT]: text }), undefined);
  }
});

Deno.test("users' text stays text in a hover", () => {
  const description = "1. <img src=x> [a](command:run) ![b](https://a.test/b) `c` *d*\n# e\u001b www.a.test";
  const text = `---\nname: "<b>‸_x_</b>"\ndescription: ${JSON.stringify(description)}\n---\n`;
  const html = marked.parse(hovered({ ...KIT, "kit/agents/*a*[b](c).md": text }));
  deepStrictEqual([...new Set(html.match(/<\w+/g))], ["<p", "<strong"]);
  match(html, /&lt;img src=x&gt; \[a\]\(command:run\)/);
  doesNotMatch(html, /\p{Cc}(?<!\n)/u);
});
