import { deepStrictEqual, match, strictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { promisify } from "node:util";
import { folderWith, muster, ROOT } from "../support/cli.ts";

const archive = execFileSync("tar", ["-cz", "package"], { cwd: folderWith({ "package/cli.js": "// a release" }) });

/** Fetches 1.0.0 into an empty cache from a registry that answers for its tarball with `send`. */
async function fetchFrom(send) {
  const server = http.createServer((request, response) => {
    if (request.url.endsWith(".tgz")) return send(response);
    const integrity = `sha512-${createHash("sha512").update(archive).digest("base64")}`;
    const dist = { tarball: `http://${request.headers.host}/1.0.0.tgz`, integrity };
    response.end(JSON.stringify({ versions: { "1.0.0": { dist } } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cache = folderWith();
  const project = folderWith({ ".npmrc": `@anthropic-ai:registry=http://127.0.0.1:${server.address().port}/\n` });
  const script = `const { fetchRelease } = await import(${
    JSON.stringify(import.meta.resolve("../../generator/harness/cache.ts"))
  }); await fetchRelease("1.0.0").catch(({ message }) => console.log(message));`;
  const { stdout } = await promisify(execFile)(
    Deno.execPath(),
    ["eval", "--config", path.join(ROOT, "deno.json"), script],
    { cwd: project, env: { ...Deno.env.toObject(), MUSTER_CACHE: cache } },
  ).finally(() => server.close());
  return { error: stdout, files: fs.readdirSync(cache, { recursive: true }).sort() };
}

Deno.test("a release is unpacked into the cache", async () => {
  deepStrictEqual(await fetchFrom((response) => response.end(archive)), {
    error: "",
    files: ["1.0.0", path.join("1.0.0", "cli.js")],
  });
});

for (
  const [what, send, cause] of [
    ["is refused", (response) => response.writeHead(503).end(), /answered 503/],
    ["is altered", (response) => response.end(Buffer.concat([archive, archive])), /does not match its checksum/],
    ["is cut short", (response) => {
      response.writeHead(200, { "content-length": archive.length });
      response.write(archive.subarray(0, 20), () => response.destroy());
    }, /./],
  ]
) {
  Deno.test(`a download that ${what} leaves nothing in the cache`, async () => {
    const { error, files } = await fetchFrom(send);
    match(error, /^cannot fetch Claude Code 1\.0\.0: /);
    match(error, cause);
    deepStrictEqual(files, []);
  });
}

Deno.test("verify --clear-cache removes releases and what a killed run left, and no other file", () => {
  const cache = folderWith({ "1.0.0/cli.js": "", "1.0.1.part-99999999/package.tgz": "", "notes.txt": "" });
  const env = { MUSTER_CACHE: cache };
  match(muster(["verify", "--clear-cache", "--dry-run"], { env }).stdout, /^Would remove 1 release/);
  strictEqual(fs.readdirSync(cache).length, 3);
  match(muster(["verify", "--clear-cache"], { env }).stdout, /^Removed 1 release/);
  deepStrictEqual(fs.readdirSync(cache), ["notes.txt"]);
});
