import { deepStrictEqual } from "node:assert";
import { found } from "../support/findings.ts";

Deno.test("an error that rests on releases before a gate's first evidence is a warning", () => {
  const files = { ".claude-plugin/plugin.json": { name: "kit", displayName: "Kit" } };
  const severityOn = (target) => found(files, { target, rule: "plugin-lost" }).map((line) => line.split(" ")[0]);
  deepStrictEqual(["2.0.12", "2.0.25", "<=2.0.25"].map(severityOn), [["warning"], ["error"], ["error"]]);
});
