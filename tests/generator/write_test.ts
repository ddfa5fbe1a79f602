import { deepStrictEqual, ok, strictEqual, throws } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { replaceFile } from "../../generator/replace_file.ts";
import { carryOut } from "../../generator/write.ts";
import { folderWith } from "../support/cli.ts";

function planIn(folder, ...changes) {
  return {
    files: changes.map(([name, before, after, more]) => ({ path: `${folder}/${name}`, before, after, ...more })),
  };
}

function listing(plan, options = {}, lines = []) {
  carryOut(plan, { ...options, list: (line) => lines.push(line.replace(/ .*[\\/]/, " ")) });
  return lines;
}

Deno.test("carryOut makes each change in order and lists each file once, and a dry run only lists", () => {
  const folder = folderWith({ same: "x", "old/gone": "x", "full/kept": "x" });
  const plan = {
    ...planIn(folder, ["new", null, "1"], ["same", "x", "x"], ["old/gone", "x", null], ["new", "1", "2"]),
    emptyFolders: [`${folder}/old`, `${folder}/full`],
  };
  const lines = ["unchanged same", "removed gone", "created new"];
  deepStrictEqual(listing(plan, { dryRun: true }), lines);
  deepStrictEqual(fs.readdirSync(folder).sort(), ["full", "old", "same"]);
  deepStrictEqual(listing(plan), lines);
  deepStrictEqual(fs.readdirSync(folder).sort(), ["full", "new", "same"]);
  strictEqual(fs.readFileSync(`${folder}/new`, "utf8"), "2");
});

Deno.test("carryOut stops at a failure, and lists only what it wrote", () => {
  const [folder, lines] = [folderWith({ file: "x" }), []];
  const plan = planIn(folder, ["a", null, ""], ["file/b", null, ""], ["c", null, ""]);
  throws(() => listing(plan, {}, lines), { name: "WriteError" });
  deepStrictEqual([lines, fs.readdirSync(folder).sort()], [["created a"], ["a", "file"]]);
});

Deno.test("carryOut sets and clears the executable bit", { ignore: Deno.build.os === "windows" }, () => {
  const folder = folderWith({ on: "x", off: "x" });
  fs.chmodSync(`${folder}/on`, 0o640);
  fs.chmodSync(`${folder}/off`, 0o755);
  const [set, clear] = [{ executable: true }, { executable: false }];
  listing(planIn(folder, ["on", "x", "x", set], ["off", "x", "x", clear], ["new", null, "x", set]));
  const modeOf = (name) => fs.statSync(`${folder}/${name}`).mode & 0o777;
  deepStrictEqual([modeOf("on"), modeOf("off"), modeOf("new") & 0o100], [0o750, 0o644, 0o100]);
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
