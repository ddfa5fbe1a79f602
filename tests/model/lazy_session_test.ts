import { deepStrictEqual, ok } from "node:assert";
import { lazySession, resolveSession } from "../../core/model/session/session.ts";
import { Entry } from "../../core/source/entry.ts";
import { passes, spans } from "../../core/tables/releases/spans.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
import { sourceOf } from "../support/findings.ts";

const ALL = parseTarget("*");
const source = sourceOf({
  ".claude/settings.json": {
    permissions: { allow: ["Bash(make *)"] },
    hooks: { Stop: [{ hooks: [{ type: "command", command: "make" }] }] },
  },
});

Deno.test("a remembered session gives each part the spans that a fresh one does", () => {
  const [root, options] = [Entry.open(source), {}];
  const parts = [
    (session) => session.settings.length,
    (session) => session.agents.map(({ id }) => id),
    (session) => session.hooks().loaded.length,
  ];
  for (const part of [...parts, ...parts]) {
    const fresh = spans(ALL, (release) => part(resolveSession(Entry.open(source), {}, release)));
    ok(fresh.length > 1, `${part} must differ between releases`);
    deepStrictEqual(spans(ALL, (release) => part(lazySession(root, options, release))), fresh);
  }
});

Deno.test("a lazy session reads no gate for a part that nobody asks for", () => {
  const root = Entry.open(sourceOf({ ".claude/settings.json": {} }));
  const count = (resolve) => [...passes(ALL, (release) => resolve(root, {}, release).settings)].length;
  deepStrictEqual(count(lazySession), 1);
  ok(count(resolveSession) > 1);
});
