import { deepStrictEqual, ok, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import config from "../../deno.json" with { type: "json" };
import * as muster from "../../mod.ts";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../support/cli.ts";
import { withoutComments } from "../support/sources.ts";

const { "./cli": _cli, ...ENTRIES } = config.exports;

/** Every file and package that loads with a module. Imports of types alone load nothing. */
function loadedWith(entry) {
  const loaded = new Set([path.posix.normalize(entry)]);
  for (const file of loaded) {
    if (!file.endsWith(".ts")) continue;
    const code = withoutComments(fs.readFileSync(path.join(ROOT, file), "utf8"));
    for (const [, to] of code.matchAll(/^(?:import|export) (?!type )(?:[^;"]* from )?"([^"]+)"/gm)) {
      loaded.add(to.startsWith(".") ? path.posix.join(file, "..", to) : to);
    }
  }
  return [...loaded];
}

Deno.test("deno.json and package.json export the same entries, each with its types", () => {
  const { "./package.json": _manifest, ...packaged } = manifest.exports;
  const expected = Object.entries(ENTRIES).map(([name, file]) => [name, {
    types: `./dist/types/${file.slice("./".length, -".ts".length)}.d.ts`,
    default: `./dist/${path.basename(file, ".ts")}.js`,
  }]);
  deepStrictEqual(packaged, Object.fromEntries(expected));
});

Deno.test("a subpath exports only what mod.ts does", async () => {
  for (const file of Object.values(ENTRIES)) {
    for (const [name, value] of Object.entries(await import(`../../${file}`))) strictEqual(value, muster[name], name);
  }
});

Deno.test("no subpath loads the linter, and ids, gates and the guard load no parser or template", () => {
  const linter = /^core\/(lint|changes|render)\//;
  const parsers = /^(templates\/|yaml$|jsonc-parser$|marked$|unbash$|re2js$)/;
  const matching = (name, pattern) => loadedWith(ENTRIES[name]).filter((file) => pattern.test(file));
  ok(matching(".", linter).includes("core/lint/rules/mod.ts") && matching(".", parsers).includes("yaml"));
  for (const name of Object.keys(ENTRIES).filter((name) => name !== ".")) {
    deepStrictEqual(matching(name, linter), [], name);
  }
  for (const name of ["./ids", "./gates", "./guard"]) deepStrictEqual(matching(name, parsers), [], name);
});
