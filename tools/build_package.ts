// Builds the npm package's dist/: the command line for Node, the library for any runtime, its types, and the licences.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import config from "../deno.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };
import { licenceNotices } from "./licences.ts";

// Not in deno.json, since Deno downloads all that it lists before the first `muster` command.
const ESBUILD = "npm:esbuild@0.28.2";
const TSC = "npm:typescript@5.9.3/tsc";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
// Bundled CommonJS packages load Node's own modules with `require`.
const REQUIRE = 'import{createRequire as __createRequire}from"node:module";' +
  "const require=__createRequire(import.meta.url);";

/** A copy of the source with a node_modules of the locked versions, which the checkout does without. */
const stage = fs.mkdtempSync(path.join(os.tmpdir(), "muster-package-"));
const staged = (file: string): string => path.join(stage, file);

function deno(...args: string[]): void {
  // Output goes to stderr, since that of `npm pack` is the tarball's name.
  execFileSync(Deno.execPath(), args, { cwd: stage, stdio: ["ignore", 2, 2] });
}

function tool(name: string, ...args: string[]): void {
  deno("run", "-A", "--quiet", "--no-config", "--node-modules-dir=none", name, ...args);
}

/** Bundles one entry, and returns the files that went into it. */
function bundle(entry: string, ...flags: string[]): string[] {
  // Names stay, so that a stack trace can be read.
  const shared = ["--bundle", "--format=esm", "--target=node20", "--minify-whitespace", "--minify-syntax"];
  tool(ESBUILD, entry, ...shared, "--log-level=warning", "--metafile=meta.json", ...flags);
  return Object.keys(JSON.parse(fs.readFileSync(staged("meta.json"), "utf8")).inputs).map(staged);
}

function bundleCli(): string[] {
  const inputs = bundle(
    config.exports["./cli"],
    "--platform=node",
    "--main-fields=module,main",
    "--splitting",
    `--banner:js=${REQUIRE}`,
    `--outdir=${path.dirname(manifest.bin.muster)}`,
  );
  const bin = staged(manifest.bin.muster);
  fs.writeFileSync(bin, `#!/usr/bin/env node\n${fs.readFileSync(bin, "utf8")}`);
  fs.chmodSync(bin, 0o755);
  return inputs;
}

/** For the browser platform, a `node:` import is an error and packages give their portable builds. */
function bundleLibrary(): string[] {
  return bundle(config.exports["."], "--platform=browser", `--outfile=${manifest.exports["."].default}`);
}

/** Emits without checking: tsc does not know text imports, and `deno task types` does the checking. */
function emitTypes(): void {
  const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--strict", "--allowImportingTsExtensions"];
  const modules = ["--target", "esnext", "--module", "preserve", "--rootDir", "."];
  tool(TSC, config.exports["."], ...flags, ...modules, "--outDir", path.dirname(manifest.exports["."].types));
}

try {
  for (const name of [...config.publish.include, "deno.lock", "package.json"]) {
    fs.cpSync(path.join(ROOT, name), staged(name), { recursive: true });
  }
  deno("install", "--quiet", "--frozen", "--node-modules-dir=auto");
  const inputs = [...bundleCli(), ...bundleLibrary()];
  emitTypes();
  fs.writeFileSync(staged("dist/THIRD-PARTY-LICENSES.txt"), licenceNotices(inputs));
  fs.rmSync(path.join(ROOT, "dist"), { recursive: true, force: true });
  fs.cpSync(staged("dist"), path.join(ROOT, "dist"), { recursive: true });
} finally {
  fs.rmSync(stage, { recursive: true, force: true });
}
