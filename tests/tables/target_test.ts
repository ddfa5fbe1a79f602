import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import { pinnedQuery } from "../../core/tables/releases/target.ts";
import { parseTarget, RELEASES, tryParseTarget, UsageError } from "../../mod.ts";

const NEWEST = RELEASES.at(-1);
const machine = { installed: () => "2.1.217 (Claude Code)\n" };

Deno.test("parseTarget reads every form of query", () => {
  for (
    const [query, releases] of [
      ["2.1.217", ["2.1.217"]],
      [" v2.1.217\n", ["2.1.217"]],
      ["2.1.217 (Claude Code)", ["2.1.217"]],
      ["installed", ["2.1.217"]],
      ["latest", [NEWEST]],
      ["last 3", RELEASES.slice(-3)],
      ["Last 2 releases", RELEASES.slice(-2)],
      ["last 100000", RELEASES],
      ["*", RELEASES],
      [">=2.1.63 <2.1.68", ["2.1.63", "2.1.64", "2.1.67"]],
      ["2.1.100 - 2.1.104", ["2.1.100", "2.1.101", "2.1.104"]],
      ["2.1.240 || 2.0.12||2.1.65", ["2.0.12", "2.1.64", "2.1.240"]],
      ["2.0.12||2.0.13", ["2.0.12", "2.0.13"]],
      ["~2.0.76", ["2.0.76", "2.0.77"]],
    ]
  ) deepStrictEqual(parseTarget(query, machine).releases, releases, query);
});

Deno.test("an unlisted or newer version is treated as the nearest earlier release, with a note", () => {
  deepStrictEqual(parseTarget("2.1.66").notes, ["2.1.66 is not in Muster's tables, so it is treated as 2.1.64."]);
  const future = parseTarget("installed", { installed: () => "9.0.0 (Claude Code)" });
  deepStrictEqual(future.releases, [NEWEST]);
  match(future.notes[0], /9\.0\.0 is newer than/);
  deepStrictEqual(parseTarget("2.1.64").notes, []);
});

Deno.test("a query that is no target, or holds no release, is a usage error", () => {
  for (const query of ["", "soon", "last", "last -1", "2.1.0 ||"]) {
    throws(() => parseTarget(query), /cannot read/, query);
  }
  for (const query of ["1.0.0", ">=9", "last 0", ">2.1.64 <2.1.67"]) {
    throws(() => parseTarget(query), /holds no release/, query);
  }
  throws(() => parseTarget("installed"), UsageError);
  throws(() => parseTarget("installed", { installed: () => "hello" }), /printed no version/);
  strictEqual(tryParseTarget("soon"), undefined);
});

Deno.test("a moving target is stored as its first release and up", () => {
  const pinned = ["installed", "last 2", "2.1.100 - 2.1.200"].map((query) => pinnedQuery(parseTarget(query, machine)));
  deepStrictEqual(pinned, [">=2.1.217", `>=${RELEASES.at(-2)}`, "2.1.100 - 2.1.200"]);
});
