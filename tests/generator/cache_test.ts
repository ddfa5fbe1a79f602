import { deepStrictEqual, doesNotMatch, match, strictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { promisify } from "node:util";
import { layOut } from "../../generator/harness/layout.ts";
import { folderWith, muster, ROOT } from "../support/cli.ts";

const archive = execFileSync("tar", ["-cz", "package"], { cwd: folderWith({ "package/cli.js": "// a release" }) });

const digest = (algorithm, encoding) => createHash(algorithm).update(archive).digest(encoding);
const base64 = (text) => Buffer.from(text).toString("base64");
const TOKEN = "made-up-token";

/** A server on loopback that keeps the Authorization header of each request. */
async function serve(answer) {
  const logins = [];
  const server = http.createServer((request, response) => {
    logins.push(request.headers.authorization);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { host: `127.0.0.1:${server.address().port}`, logins, [Symbol.dispose]: () => server.close() };
}

/** A registry with 1.0.0, which answers for its tarball with `send`. With a `login`, it refuses any other. */
const registryWith = ({ send = (response) => response.end(archive), login, dist } = {}) =>
  serve(({ url, headers }, response) => {
    if (headers.authorization !== login) return response.writeHead(401).end(headers.authorization);
    if (url.endsWith(".tgz")) return send(response);
    const own = {
      tarball: `http://${headers.host}/files/1.0.0.tgz`,
      integrity: `sha512-${digest("sha512", "base64")}`,
    };
    response.end(JSON.stringify({ versions: { "1.0.0": { dist: { ...own, ...dist } } } }));
  });

/** Fetches 1.0.0 into an empty cache, with a project's .npmrc and a user's. None of this machine's settings apply. */
async function fetchWith(project, { user = "", env, build = "linux" } = {}) {
  const cache = folderWith();
  const script = `const { fetchRelease } = await import(${
    JSON.stringify(import.meta.resolve("../../generator/harness/cache.ts"))
  }); await fetchRelease("1.0.0", "${build}").catch(({ message, version }) => console.log(message, version ? "(skippable)" : ""));`;
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !/^npm_config_/i.test(name));
  const cwd = folderWith({ "package.json": {}, ".npmrc": project });
  const { stdout, stderr } = await promisify(execFile)(
    Deno.execPath(),
    ["eval", "--quiet", "--config", path.join(ROOT, "deno.json"), script],
    {
      cwd,
      env: {
        ...Object.fromEntries(inherited),
        npm_config_userconfig: path.join(folderWith({ npmrc: user }), "npmrc"),
        npm_config_prefix: cwd,
        MUSTER_CACHE: cache,
        ...env,
      },
    },
  );
  return {
    error: stdout + stderr.replace(/^Fetching .*\n/, ""),
    files: fs.readdirSync(cache, { recursive: true }).sort(),
  };
}

const scoped = ({ host }) => `@anthropic-ai:registry=http://${host}/npm/\n`;
const FETCHED = { error: "", files: ["1.0.0", path.join("1.0.0", "cli.js")] };

async function fetchFrom(send, dist) {
  using registry = await registryWith({ send, dist });
  return await fetchWith(scoped(registry));
}

Deno.test("a release is unpacked into the cache, also when the registry gives only a SHA-1", async () => {
  deepStrictEqual(await fetchFrom(), FETCHED);
  deepStrictEqual(await fetchFrom(undefined, { integrity: undefined, shasum: digest("sha1", "hex") }), FETCHED);
  match((await fetchFrom(undefined, { integrity: undefined })).error, /does not match its checksum/);
});

for (
  const [what, login, lines] of [
    ["a token", `Bearer ${TOKEN}`, `//HOST/npm/:_authToken=${TOKEN}`],
    [
      "a token in a variable",
      `Bearer ${TOKEN}`,
      "//HOST/:_authToken=${TEAM_TOKEN}\r\n//other.invalid/:_authToken=${UNSET}",
    ],
    ["_auth", `Basic ${base64("ci:p@ss")}`, `//HOST/npm/:_auth="${base64("ci:p@ss")}"`],
    ["a name and a password", `Basic ${base64("ci:p@ss")}`, `//HOST/:username=ci\n//HOST/:_password=${base64("p@ss")}`],
    ["a login in its address", `Basic ${base64("ci:p@ss")}`, "@anthropic-ai:registry=http://ci:p%40ss@HOST/npm"],
    ["nothing that is another host's", undefined, `_auth=${base64("ci:p@ss")}\n//other.invalid/:_authToken=${TOKEN}`],
  ]
) {
  Deno.test(`a registry is sent ${what}`, async () => {
    using registry = await registryWith({ login });
    const user = scoped(registry) + lines.replaceAll("HOST", registry.host);
    deepStrictEqual(await fetchWith("fund=false\n", { user, env: { TEAM_TOKEN: `${TOKEN}\n` } }), FETCHED);
    deepStrictEqual(registry.logins, [login, login]);
  });
}

Deno.test("another host gets none of the registry's credentials, through a tarball's address or a redirect", async () => {
  using storage = await serve((_, response) => response.end(archive));
  const location = `http://${storage.host}/1.0.0.tgz`;
  const ways = [{ dist: { tarball: location } }, { send: (response) => response.writeHead(302, { location }).end() }];
  for (const way of ways) {
    using registry = await registryWith({ ...way, login: `Bearer ${TOKEN}` });
    deepStrictEqual(await fetchWith(`${scoped(registry)}//${registry.host}/:_authToken=${TOKEN}`), FETCHED);
  }
  deepStrictEqual(storage.logins, [undefined, undefined]);
});

Deno.test("a refusal says what to check, and quotes no credential", async () => {
  using registry = await registryWith({ login: "Bearer another" });
  for (
    const [value, cause] of [
      [TOKEN, /401; check the credentials in \.npmrc for 127/],
      ["${UNSET}", /401; \.npmrc has no credentials for .*the variable UNSET, which is not set/],
      [`"${TOKEN}\\nmore"`, /a character that HTTP does not allow/],
    ]
  ) {
    const { error } = await fetchWith(`${scoped(registry)}//${registry.host}/:_authToken=${value}`);
    match(error, cause);
    doesNotMatch(error, new RegExp(`${TOKEN}|skippable`));
  }
});

Deno.test("a plugin's .npmrc is not copied into the sandbox", () => {
  const root = folderWith();
  layOut(root, { copy: { plugin: folderWith({ ".npmrc": TOKEN, "server/.npmrc": TOKEN, "server/index.js": "" }) } });
  deepStrictEqual(fs.readdirSync(path.join(root, "plugin"), { recursive: true }), ["server", "server/index.js"]);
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
    match(error, /^cannot fetch Claude Code 1\.0\.0: .*\(skippable\)/);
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

Deno.test("a Windows build comes from its own package into its own folder, and a release may have none", async () => {
  const windows = "@anthropic-ai/claude-code-win32-x64";
  using registry = await serve(({ url, headers }, response) => {
    if (url.endsWith(".tgz")) return response.end(archive);
    const dist = { tarball: `http://${headers.host}/1.0.0.tgz`, integrity: `sha512-${digest("sha512", "base64")}` };
    const release = url.endsWith("win32-x64") ? { dist } : { optionalDependencies: { [windows]: "1.0.0" } };
    response.end(JSON.stringify({ versions: { "1.0.0": release } }));
  });
  using scriptOnly = await registryWith();
  const [fetched, lacking] = await Promise.all(
    [registry, scriptOnly].map((one) => fetchWith(scoped(one), { build: "windows" })),
  );
  deepStrictEqual(fetched, { error: "", files: ["1.0.0-windows", path.join("1.0.0-windows", "cli.js")] });
  match(lacking.error, /it has no build for Windows \(skippable\)/);
});

Deno.test("clearing the cache removes Windows builds too, and leaves Wine", () => {
  const cache = folderWith({
    "1.0.0/claude": "",
    "1.0.0-windows/claude.exe": "",
    "2.0.0-windows/claude.exe": "",
    "wine/prefix/user.reg": "",
  });
  const { stdout } = muster(["verify", "--clear-cache", "--format=json"], { env: { MUSTER_CACHE: cache } });
  deepStrictEqual([JSON.parse(stdout).removed, fs.readdirSync(cache)], [["1.0.0", "2.0.0"], ["wine"]]);
});
