import { deepStrictEqual, match, strictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import worker from "../../examples/worker/worker.ts";
import { check, memorySource } from "../../mod.ts";
import { folderWith, ROOT } from "../support/cli.ts";
import { sourcesIn, withoutComments } from "../support/sources.ts";

const RUNTIME_API =
  /["']node:|\bimport\(|\bimport\.meta|\b(?:Deno|Bun|process|Buffer|globalThis|console|crypto)\.\w|\b(?:fetch|require|setTimeout|Date\.now|Math\.random)\(|new Date\(\)/;

function impurities(sources) {
  return sources.flatMap(([file, text]) => {
    const code = withoutComments(text);
    const outward = [...code.matchAll(/from "(\.[^"]*)"/g)].map(([, path]) => new URL(path, `file:///${file}`).pathname)
      .filter((path) => !/^\/(core\/|templates\/|deno\.json$)/.test(path));
    return [...code.match(RUNTIME_API) ?? [], ...outward].map((found) => `${file}: ${found}`);
  });
}

Deno.test("core/ uses no runtime API, clock or chance, and imports nothing that does", () => {
  deepStrictEqual(impurities(sourcesIn("core")), []);
  const impure = [
    'import fs from "node:fs";',
    "const a = Deno.cwd();",
    "return process.env.HOME;",
    "f(Date.now())",
    'export * from "../guard/x.ts";',
  ];
  strictEqual(impurities(impure.map((text) => ["core/a.ts", text])).length, impure.length);
});

Deno.test("the library scaffolds and checks in Deno with no permission granted", () => {
  const cwd = folderWith({
    "use.js": `import { check, compat, memorySource, scaffold } from ${
      JSON.stringify(import.meta.resolve("../../mod.ts"))
    };
      const source = memorySource({ ...scaffold({ name: "kit" }).files, "CLAUDE.md": "@gone.md" });
      console.log(check(source).checked.agents, compat(source).groups[0].name);`,
  });
  const args = ["run", "--quiet", "--no-prompt", "--config", `${ROOT}deno.json`, "use.js"];
  const { stdout, stderr } = spawnSync(Deno.execPath(), args, {
    cwd,
    encoding: "utf8",
    env: { ...Deno.env.toObject(), NO_COLOR: "1" },
  });
  deepStrictEqual([stdout, stderr], ["4 kit\n", ""]);
});

Deno.test("the Worker answers with the report of check, and names what is wrong with a request", async () => {
  const send = async (body, method = "POST") => {
    const response = await worker.fetch(new Request("http://worker.test/", { method, body }));
    return [response.status, await response.json()];
  };
  const files = { ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Us" }' };
  deepStrictEqual(await send(JSON.stringify({ files, target: "*" })), [
    200,
    check(memorySource(files), { target: "*" }),
  ]);
  for (
    const [body, status, error] of [
      ["{", 400, /not JSON/],
      ["null", 400, /send/],
      ['{ "files": { "a.md": 1 } }', 400, /"a.md" is not text/],
      ['{ "files": {} }', 400, /nothing to check/],
      [JSON.stringify({ files, target: "soon" }), 400, /cannot read the target/],
      [JSON.stringify({ files: { "a.md": "é".repeat(600_000) } }), 413, /over 1048576 bytes/],
    ]
  ) {
    const [code, answer] = await send(body);
    strictEqual(code, status);
    match(answer.error, error);
  }
  strictEqual((await send(undefined, "GET"))[0], 405);
});
