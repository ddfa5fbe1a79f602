import { deepStrictEqual, strictEqual, throws } from "node:assert";
import { formatId, idFromPath, lookUpAgentFlag, parseId, releaseAt, suggestId, tryParseId } from "../../mod.ts";

Deno.test("idFromPath keeps every character, and lets the name replace only the file's", () => {
  for (
    const [path, name, id] of [
      ["a/b/deep.md", undefined, "p:a:b:deep"],
      ["a/file.md", "renamed", "p:a:renamed"],
      ["Sp ace/two.agent.md", "", "p:Sp ace:two.agent"],
      ["unnamed.MD", undefined, "p:unnamed.MD"],
    ]
  ) strictEqual(formatId(idFromPath("p", path, name)), id);
});

Deno.test("parseId refuses an empty part", () => {
  for (const text of ["", "kit:", ":a", "kit::a"]) strictEqual(tryParseId(text), undefined);
  throws(() => parseId("kit:"), /"kit:"/);
  deepStrictEqual(parseId("kit:a"), { plugin: "kit", folders: [], name: "a" });
});

Deno.test("--agent prefers an exact name to a plugin's tail, and folds nothing", () => {
  const find = (name) => lookUpAgentFlag(name, ["p:both", "both", "p:code-review"], releaseAt("2.1.358"));
  deepStrictEqual(["both", "code-review", "Code-Review", "review"].map(find), [
    "both",
    "p:code-review",
    undefined,
    undefined,
  ]);
});

Deno.test("suggestId offers the full id for the ways people shorten or mistype one", () => {
  const ids = ["Explore", "kit:build:implementer", "kit:review:security", "other:security"];
  for (const name of ["review:security", "kit:security", "kit:review/security", "kit:review:securty"]) {
    strictEqual(suggestId(name, ids), "kit:review:security", name);
  }
  strictEqual(suggestId("explore", ids), "Explore");
});
