import { deepStrictEqual, ok, strictEqual, throws } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { planFiles, replaceFile } from "../../generator/write.ts";
import { folderWith } from "../support/cli.ts";

Deno.test("planFiles tells created, changed and unchanged apart, and CRLF is no change", () => {
  const plan = planFiles(folderWith({ a: "x\r\n", b: "old" }), { a: "x\n", b: "new", "c/d": "" });
  deepStrictEqual(plan.map(({ status }) => status), ["unchanged", "changed", "created"]);
});

Deno.test("planFiles refuses a path that leaves the folder", () => {
  throws(() => planFiles(folderWith(), { "../x": "" }), /lies outside/);
});

Deno.test("replaceFile keeps the mode and writes through a link", { ignore: Deno.build.os === "windows" }, () => {
  const folder = folderWith({ real: "old" });
  const [real, link] = [path.join(folder, "real"), path.join(folder, "link")];
  fs.chmodSync(real, 0o750);
  fs.symlinkSync("real", link);
  replaceFile(link, "new");
  ok(fs.lstatSync(link).isSymbolicLink());
  strictEqual(fs.readFileSync(real, "utf8"), "new");
  strictEqual(fs.statSync(real).mode & 0o777, 0o750);
  deepStrictEqual(fs.readdirSync(folder).sort(), ["link", "real"]);
});
