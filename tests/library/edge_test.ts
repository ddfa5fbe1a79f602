import { deepStrictEqual, match, strictEqual } from "node:assert";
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
      .filter((path) => !/^\/(core\/|library\/|templates\/|deno\.json$)/.test(path));
    return [...code.match(RUNTIME_API) ?? [], ...outward].map((found) => `${file}: ${found}`);
  });
}

Deno.test("core/ and library/ use no runtime API, clock or chance, and import nothing that does", () => {
  deepStrictEqual(impurities(sourcesIn("core", "library")), []);
  const impure = [
    'import fs from "node:fs";',
    "const a = Deno.cwd();",
    "return process.env.HOME;",
    "f(Date.now())",
    'export * from "../guard/x.ts";',
  ];
  strictEqual(impurities(impure.map((text) => ["core/a.ts", text])).length, impure.length);
});

/** Not `spawnSync`: under Deno, node:child_process gives a child Deno every permission. */
function runWith(flags, code, env = {}) {
  const { stdout, stderr } = new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--no-prompt", ...flags, "--config", `${ROOT}deno.json`, "use.js"],
    cwd: folderWith({ "use.js": code }),
    env: { NO_COLOR: "1", ...env },
  }).outputSync();
  return [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
}

const imported = (file) => JSON.stringify(import.meta.resolve(file));

Deno.test("every function of mod.ts runs in Deno with no permission granted", () => {
  const code = `import * as program from ${imported("./released/program.ts")};
    for (const run of Object.values(program)) run();
    console.log(["env", "read", "sys"].map((name) => Deno.permissions.querySync({ name }).state).join());`;
  deepStrictEqual(runWith([], code), ["prompt,prompt,prompt\n", ""]);
});

Deno.test("the YAML parser's debugging variables print nothing, and the environment is left as it was", () => {
  const code = `import { parseSpec } from ${imported("../../mod.ts")};
    console.log(parseSpec("format: 1\\nname: kit").name, process.env.LOG_TOKENS);`;
  deepStrictEqual(runWith(["--allow-env"], code, { LOG_TOKENS: "1", LOG_STREAM: "1" }), ["kit 1\n", ""]);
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
      ['{ "files": { "a.md": 1 } }', 400, /"a.md" is not a string/],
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
