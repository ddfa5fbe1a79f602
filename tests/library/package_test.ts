import { deepStrictEqual, doesNotMatch, equal } from "node:assert/strict";
import fs from "node:fs";
import { VERSION } from "../../core/base/version.ts";

const read = (file) => fs.readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");

Deno.test("deno.json, package.json and the library give one version", () => {
  for (const file of ["deno.json", "package.json"]) equal(JSON.parse(read(file)).version, VERSION, file);
});

Deno.test("The package, the action and CI run one version of Deno", () => {
  const pins = (file) => [...new Set(read(file).match(/deno@[\d.]+/g))];
  const [pin] = pins(".ci/run");
  for (const file of [".ci/run", "package.json", "tools/run_action.sh", ".github/workflows/ci.yml"]) {
    deepStrictEqual(pins(file), [pin], file);
  }
});

Deno.test("The lock file names no registry", () => doesNotMatch(read("deno.lock"), /https?:\/\//));

Deno.test("package.json has no dependencies: they belong in deno.json, and are bundled", () => {
  deepStrictEqual(Object.keys(JSON.parse(read("package.json"))).filter((key) => /dependencies$/i.test(key)), []);
});
