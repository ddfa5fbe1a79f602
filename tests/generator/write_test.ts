import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { addHook } from "../../core/changes/add/hook.ts";
import { planInit } from "../../core/changes/init.ts";
import { planChange } from "../../core/changes/sync/sync.ts";
import { replaceFile } from "../../generator/replace_file.ts";
import { carryOut, withPlan } from "../../generator/write.ts";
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

Deno.test("replaceFile keeps hard links, with a longer or a shorter text", () => {
  const folder = folderWith({ one: "old text" });
  fs.linkSync(`${folder}/one`, `${folder}/two`);
  for (const text of ["a longer text", "é"]) {
    replaceFile(`${folder}/one`, text);
    strictEqual(fs.readFileSync(`${folder}/two`, "utf8"), text);
  }
  deepStrictEqual(fs.readdirSync(folder).sort(), ["one", "two"]);
});

Deno.test("replaceFile keeps the owner, also where it may not give files away", { ignore: Deno.uid() !== 0 }, () => {
  const file = `${folderWith({ file: "old" })}/file`;
  const { chownSync } = fs;
  chownSync(file, 1234, 5678);
  for (const [text, chown] of [["new", chownSync], ["newer", () => chownSync(`${file}/none`, 0, 0)]]) {
    fs.chownSync = chown;
    try {
      replaceFile(file, text);
    } finally {
      fs.chownSync = chownSync;
    }
    const { uid, gid } = fs.statSync(file);
    deepStrictEqual([uid, gid, fs.readFileSync(file, "utf8")], [1234, 5678, text]);
  }
});

Deno.test("withPlan plans again when a file or a listing that it read has changed", () => {
  for (const [meanwhile, expected] of [["in/a", "a=2"], ["in/b", "a=1 b=2"]]) {
    const folder = folderWith({ "in/a": "1" });
    let plans = 0;
    withPlan((source) => {
      const text = source.list(`${folder}/in`).map((name) => `${name}=${source.read(`${folder}/in/${name}`)}`);
      if (plans++ === 0) fs.writeFileSync(`${folder}/${meanwhile}`, "2");
      return { plan: planIn(folder, ["in/out", null, text.join(" ")]) };
    }, { list: () => {} });
    deepStrictEqual([plans, fs.readFileSync(`${folder}/in/out`, "utf8")], [2, expected]);
  }
});

Deno.test("a file that is not what the plan read stops the plan before its first write", () => {
  for (const change of [["b", "old", "new"], ["b", null, "new"], ["b", "old", null], ["gone", "old", "new"]]) {
    const folder = folderWith({ b: "saved meanwhile" });
    throws(() => listing(planIn(folder, ["a", null, ""], change)), /changed after Muster read it/);
    deepStrictEqual([fs.readdirSync(folder), fs.readFileSync(`${folder}/b`, "utf8")], [["b"], "saved meanwhile"]);
  }
});

Deno.test("a file that an editor saves while others are written is left as it is", () => {
  const folder = folderWith({ b: "old" });
  const { renameSync } = fs;
  fs.renameSync = (...args) => (fs.writeFileSync(`${folder}/b`, "saved"), renameSync(...args));
  try {
    throws(() => listing(planIn(folder, ["a", null, ""], ["b", "old", "new"])), /changed after Muster read it/);
  } finally {
    fs.renameSync = renameSync;
  }
  strictEqual(fs.readFileSync(`${folder}/b`, "utf8"), "saved");
});

Deno.test(
  "a plan that treats two names of one file differently is refused",
  { ignore: Deno.build.os === "windows" },
  () => {
    for (const after of [null, "other"]) {
      const folder = folderWith({ real: "x" });
      fs.symlinkSync("real", `${folder}/link`);
      throws(() => listing(planIn(folder, ["link", "x", "x"], ["real", "x", after])), /are the same file/);
      strictEqual(fs.readFileSync(`${folder}/link`, "utf8"), "x");
    }
  },
);

Deno.test("a file that is not UTF-8 is refused, also in a dry run, and one that contains U+FFFD is not", () => {
  const text = '{ "name": "shop", "owner": { "name": "Ren_" }, "plugins": [] }';
  const init = (bytes, dryRun) => {
    const cwd = folderWith({ ".claude-plugin/marketplace.json": "" });
    const file = `${cwd}/.claude-plugin/marketplace.json`;
    fs.writeFileSync(file, bytes);
    const options = { cwd, dir: `${cwd}/kit`, marketplace: true };
    return { cwd, file, run: () => withPlan((source) => planInit(source, options), { dryRun, list: () => {} }) };
  };
  for (const dryRun of [false, true]) {
    const bytes = Buffer.from(text.replace("_", "é"), "latin1");
    const { cwd, file, run } = init(bytes, dryRun);
    throws(run, { name: "UsageError", message: /marketplace.json is not UTF-8/ });
    deepStrictEqual([fs.readFileSync(file), fs.readdirSync(cwd)], [bytes, [".claude-plugin"]]);
  }
  const { file, run } = init(text.replace("_", "\uFFFD"), false);
  run();
  match(fs.readFileSync(file, "utf8"), /Ren\uFFFD[^]*\.\/kit/);
});

Deno.test("a comment of muster.yaml that is not UTF-8 stops an edit of it", () => {
  const dir = folderWith();
  fs.writeFileSync(`${dir}/muster.yaml`, "name: kit # René\n", "latin1");
  const add = (source) => planChange(source, addHook(source, "Stop", { dir }).files, { dir });
  throws(() => withPlan(add, { list: () => {} }), /muster.yaml is not UTF-8/);
  deepStrictEqual(fs.readdirSync(dir), ["muster.yaml"]);
});
