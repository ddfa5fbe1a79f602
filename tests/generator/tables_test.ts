import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { RULES } from "../../mod.ts";
import { muster } from "../support/cli.ts";

Deno.test("gates shows a gate's whole history and its evidence", () => {
  const { stdout } = muster(["gates", "REPAIR", "colon"]);
  match(
    stdout,
    /frontmatter\.repair\.colon\n.*\n {2}2\.0\.77 to 2\.1\.63 +no\n {2}2\.1\.64 +yes\n.*\n {2}2\.1\.69 and later +yes\n {2}observed: /,
  );
});

Deno.test("a version finds the gates that change in it, and no match is no failure", () => {
  const { gates } = JSON.parse(muster(["gates", "2.1.21", "--format", "json"]).stdout);
  ok(gates.every(({ history }) => history.some(({ since }) => since === "2.1.21")));
  match(muster(["gates", "2.1.349"]).stdout, /spawn\.defaultConcurrency/);
  const { code, stdout, stderr } = muster(["gates", "zebra"]);
  deepStrictEqual([code, stdout], [0, ""]);
  match(stderr, /No gate matches `zebra`/);
});

Deno.test("rules lists the rules, and describes one with its examples", () => {
  const { title, summary } = RULES.find(({ id }) => id === "plugin-lost");
  strictEqual(/^plugin-lost +error +(.*)/m.exec(muster(["rules"]).stdout)[1], title ?? summary);
  match(muster(["rules", "plugin-lost"]).stdout, /## Bad[^]*error\[plugin-lost\][^]*## Good/);
  match(muster(["rules", "plugin-los"]).stderr, /did you mean `plugin-lost`/);
});
