import { deepStrictEqual, ok } from "node:assert";
import { contextOf } from "../../../core/queries/editor/context.ts";
import { rootSlot } from "../../../core/queries/editor/slots/root.ts";
import { SETTING_MEANINGS } from "../../../core/queries/editor/meanings/settings.ts";
import { TOOL_MEANINGS } from "../../../core/queries/editor/meanings/tools.ts";
import { SETTINGS_KEYS } from "../../../core/tables/settings_keys.ts";
import { FORMER_TOOLS, KNOWN_TOOLS } from "../../../core/tables/tools.ts";
import { HANDLER_KEYS } from "../../../core/tables/hook_handlers.ts";
import { asked, KIT } from "./support.ts";

const KINDS = "agent skill rule style settings pluginSettings manifest marketplace hooks mcp lsp spec tests".split(" ");
const TYPES = [undefined, ...HANDLER_KEYS.keys(), "git-subdir", "github", "npm"];

Deno.test("every key that the tables have is explained", () => {
  const [run, file] = asked({ ...KIT, "CLAUDE.md": "‸" }).args;
  const terms = new Map();
  function visit(found, context, seen) {
    if (!found || seen.has(found)) return;
    seen.add(found);
    for (const slot of typeof found === "function" ? TYPES.map((type) => found(() => type)) : [found]) {
      const keys = (slot.keys?.all(context) ?? []).filter(({ name, what }) => !terms.has(`${name} ${what}`));
      for (const term of keys) terms.set(`${term.name} ${term.what}`, term);
      for (const inner of [slot.item, slot.member, ...keys.map((term) => term.slot)]) visit(inner, context, seen);
    }
  }
  for (const kind of KINDS) {
    const context = { ...contextOf(run, file), kind, scope: "managed" };
    visit(rootSlot(context), context, new Set());
  }
  ok(terms.size > 400);
  deepStrictEqual([...terms.keys()].filter((text) => text.includes("undefined") && !/^[a-z]+-/.test(text)), []);
});

Deno.test("the explanations of tools and settings follow the tables", () => {
  deepStrictEqual(
    Object.keys(TOOL_MEANINGS).sort(),
    KNOWN_TOOLS.filter((tool) => tool === "Task" || !FORMER_TOOLS.includes(tool)).sort(),
  );
  deepStrictEqual(Object.keys(SETTING_MEANINGS).filter((path) => !SETTINGS_KEYS.has(path)), []);
});
