import { deepStrictEqual, equal, match, ok } from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { VERSION } from "../../../core/base/version.ts";
import { globTest } from "../../../core/syntax/glob.ts";
import { PLATFORMS } from "../../../core/tables/releases/platforms.ts";
import { LspClient } from "../../../tools/lsp_client.ts";
import { folderWith, ROOT } from "../../support/cli.ts";

const unpacked = folderWith();
const vsix = path.join(folderWith(), "muster.vsix");
execFileSync(Deno.execPath(), ["task", "-q", "vsix", "--out", vsix], { cwd: ROOT, stdio: "pipe" });
execFileSync("unzip", ["-q", vsix, "-d", unpacked]);
const read = (file) => fs.readFileSync(path.join(unpacked, file), "utf8");
const manifest = JSON.parse(read("extension/package.json"));
const client = read(path.join("extension", manifest.main));

Deno.test("the .vsix holds what its manifests name, and its client needs nothing else", () => {
  const assets = [...read("extension.vsixmanifest").matchAll(/<Asset [^>]*Path="([^"]+)"/g)].map(([, file]) => file);
  ok(assets.length >= 3);
  for (const file of assets) ok(read(file), file);
  equal(manifest.version, VERSION);
  for (const { command } of manifest.contributes.commands) ok(client.includes(`registerCommand("${command}"`));
  const required = [...client.matchAll(/\brequire\("([^"]+)"\)/g)].map(([, name]) => name);
  const builtIn = execFileSync("node", ["-p", "module.constructor.builtinModules.join(' ')"], { encoding: "utf8" });
  const isBuiltIn = (name) => builtIn.trim().split(" ").includes(name.replace("node:", ""));
  deepStrictEqual([...new Set(required.filter((name) => !isBuiltIn(name)))], ["vscode"]);
  match(read("extension/THIRD-PARTY-LICENSES.txt"), /= vscode-languageclient@/);
  match(read("extension/server/THIRD-PARTY-LICENSES.txt"), /= vscode-languageserver@/);
  deepStrictEqual(manifest.contributes.configuration.properties["muster.platforms"].items.enum, [...PLATFORMS]);
});

Deno.test("the extension activates for Claude Code's files, and not for any program", () => {
  const tests = manifest.activationEvents.map((event) => globTest(event.replace(/^workspaceContains:/, "")));
  const own = ["kit/.claude-plugin/plugin.json", ".claude/settings.json", ".claude/agents/a/b.md", "CLAUDE.md"];
  const others = ["README.md", "package.json", "src/agents/a.md", ".vscode/settings.json"];
  deepStrictEqual([...own, ...others].filter((file) => tests.some((test) => test(file))), own);
});

Deno.test("the bundled server answers initialize, and checks an unsaved file for the target of the settings", async () => {
  const [, module] = /asAbsolutePath\("([^"]+)"\)/.exec(client);
  const server = spawn("node", [path.join(unpacked, "extension", module), "lsp", "--stdio"]);
  const closed = once(server, "close");
  try {
    const root = folderWith({ ".claude-plugin/plugin.json": { name: "kit" } });
    const editor = new LspClient(server.stdout, server.stdin);
    const { serverInfo } = await editor.initialize([root], { initializationOptions: { target: ">=2.1.85" } });
    deepStrictEqual(serverInfo, { name: "muster", version: VERSION });
    const { diagnostics } = await editor.write(
      `${root}/.claude-plugin/plugin.json`,
      '{ "name": "kit", "author": "Us" }',
    );
    ok(diagnostics.some(({ code, message }) => code === "plugin-lost" && message.includes("2.1.85")));
    editor.connection.dispose();
  } finally {
    server.kill();
    await closed;
  }
});
