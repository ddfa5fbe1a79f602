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
const CLI = config.exports["./cli"];
const CHECK = "tools/package/check_main.ts";
/** Each is bundled into one module with no imports. */
const LIBRARY = Object.keys(config.exports).filter((name) => name !== "./cli") as Exclude<
  keyof typeof config.exports,
  "./cli"
>[];
const FOR_NODE = ["--platform=node", "--main-fields=module,main"];

/** What `check` seldom needs and is slow to set up, with the names that it takes from each. These load on first use. */
const SELDOM_USED = {
  "marked": ["Lexer"],
  "node:child_process": ["spawn", "spawnSync"],
  "re2js": ["RE2JS"],
};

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
  // Names stay unless the caller says otherwise, so that a stack trace can be read.
  const shared = ["--bundle", "--target=node20", "--minify-whitespace", "--minify-syntax"];
  tool(ESBUILD, entry, ...shared, "--log-level=warning", "--metafile=meta.json", ...flags);
  return Object.keys(JSON.parse(fs.readFileSync(staged("meta.json"), "utf8")).inputs).map(staged);
}

/** Every command, in chunks that load as they are needed. */
function bundleCli(): string[] {
  return bundle(CLI, ...FOR_NODE, "--format=esm", "--splitting", `--banner:js=${REQUIRE}`, "--outdir=dist/cli");
}

/** `check` once more, as one script with V8's compiled code beside it, since compiling is half of a short run. */
function bundleCheck(): void {
  // All that is imported on demand stays out. muster.cjs sends the flags that need it to the other build.
  const leftOut = [
    ...fs.readdirSync(staged("generator/commands")).map((file) => `./commands/${file}`),
    ...["check_watch", "check_writes", "past_files"].map((name) => `./generator/${name}.ts`),
  ];
  const lazy = Object.entries(SELDOM_USED).map(([name, exported], index) => {
    const file = name.startsWith("node:") ? name : `./${name}.cjs`;
    if (file !== name) {
      fs.writeFileSync(staged("part.js"), `export { ${exported.join(", ")} } from ${JSON.stringify(name)};`);
      bundle("part.js", ...FOR_NODE, "--format=cjs", `--outfile=dist/${file}`);
    }
    const getters = exported.map((key) => `get ${key}() { return load(${JSON.stringify(file)}).${key}; }`);
    fs.writeFileSync(staged(`lazy${index}.cjs`), `module.exports = { ${getters.join(", ")} };`);
    return `--alias:${name}=./lazy${index}.cjs`;
  });
  fs.copyFileSync(path.join(ROOT, "tools/package/sha2.cjs"), staged("sha2.cjs"));
  const aliases = [...lazy, "--alias:@noble/hashes/sha2=./sha2.cjs"];
  const wrapper = ["--banner:js=(function(require,load=require){", "--footer:js=})"];
  bundle(
    CHECK,
    ...FOR_NODE,
    "--format=cjs",
    ...leftOut.map((file) => `--external:${file}`),
    ...aliases,
    ...wrapper,
    "--minify-identifiers",
    "--outfile=dist/check.js",
  );
  // esbuild leaves other characters than ASCII in regular expressions, and one makes the whole script slow to decode.
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const script = staged("dist/check.js");
  fs.writeFileSync(script, fs.readFileSync(script, "utf8").replace(/[\x80-\uffff]/g, escaped));
  fs.copyFileSync(path.join(ROOT, "tools/package/muster.cjs"), staged(manifest.bin.muster));
  fs.chmodSync(staged(manifest.bin.muster), 0o755);
  const node = (...args: string[]): unknown => execFileSync("node", args, { cwd: stage, stdio: "pipe" });
  node(manifest.bin.muster, "init", "sample", "--yes");
  node(path.join(ROOT, "tools/package/compile_check.cjs"), "check", "sample");
}

/** For the browser platform, a `node:` import is an error and packages give their portable builds. */
function bundleLibrary(): string[] {
  return LIBRARY.flatMap((name) =>
    bundle(config.exports[name], "--platform=browser", "--format=esm", `--outfile=${manifest.exports[name].default}`)
  );
}

/** Emits without checking: tsc does not know text imports, and `deno task types` does the checking. */
function emitTypes(): void {
  const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--strict", "--allowImportingTsExtensions"];
  const modules = ["--target", "esnext", "--module", "preserve", "--rootDir", "."];
  tool(
    TSC,
    ...LIBRARY.map((name) => config.exports[name]),
    ...flags,
    ...modules,
    "--outDir",
    path.dirname(manifest.exports["."].types),
  );
}

try {
  for (const name of [...config.publish.include, CHECK, "deno.lock", "package.json"]) {
    fs.cpSync(path.join(ROOT, name), staged(name), { recursive: true });
  }
  // So that esbuild drops the modules of which `check` uses nothing, although a layer's entry file names them.
  fs.writeFileSync(staged("package.json"), JSON.stringify({ ...manifest, sideEffects: false }));
  deno("install", "--quiet", "--frozen", "--node-modules-dir=auto");
  const inputs = [...bundleCli(), ...bundleLibrary()];
  bundleCheck();
  emitTypes();
  fs.writeFileSync(staged("dist/THIRD-PARTY-LICENSES.txt"), licenceNotices(inputs));
  fs.rmSync(path.join(ROOT, "dist"), { recursive: true, force: true });
  fs.cpSync(staged("dist"), path.join(ROOT, "dist"), { recursive: true });
} finally {
  fs.rmSync(stage, { recursive: true, force: true });
}
