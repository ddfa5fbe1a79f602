import { deepStrictEqual, equal, match, ok } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { folderWith, ROOT } from "../../support/cli.ts";
import { assertModelHearsOfItsEdits } from "../../support/on_edit.ts";
import { onWindows, withWindowsNode } from "./support.ts";

const MUSTER = String.raw`Z:\package\muster.cjs`;
const KIT = "my kit";
const dist = path.join(ROOT, "dist");
execFileSync(Deno.execPath(), ["task", "-q", "package"], { cwd: ROOT, stdio: "ignore" });

/** Prints the bytes of every file below a folder, by path with forward slashes. */
const DUMP = `const fs = require("fs"), at = process.argv[2];
const names = fs.readdirSync(at, { recursive: true }).filter((name) => fs.statSync(at + "/" + name).isFile());
console.log(JSON.stringify(Object.fromEntries(names.map((name) => [name.split(require("path").sep).join("/"), fs.readFileSync(at + "/" + name, "latin1")]))));`;

const BLOCK = `const { tool_input } = JSON.parse(require("fs").readFileSync(0, "utf8"));
if (tool_input.url.includes("secret")) { console.error("Not that site."); process.exit(2); }`;

const FILES = {
  "project/dump.cjs": DUMP,
  "project/shops/one shop/.claude/settings.json": '{\r\n  "model": "opus"\r\n}\r\n',
  "project/shops/two/CLAUDE.md": "@../two/docs/a.md\r\n",
  "project/shops/two/docs/a.md": "Use tabs.",
  "project/hooked here/block.cjs": BLOCK,
  "project/hooked here/.claude/settings.json": {
    permissions: { allow: ["WebFetch"] },
    hooks: {
      PreToolUse: [{
        matcher: "WebFetch",
        hooks: [{ type: "command", command: 'node "${CLAUDE_PROJECT_DIR}/block.cjs"' }],
      }],
    },
  },
  "project/hooked here/muster.test.yaml":
    "tests:\n  - deny: [WebFetch(https://secret.example/)]\n    allow: [WebFetch(https://open.example/)]\n",
};

/** The steps that write. Each is a function of the path separator. */
const WRITES = {
  init: () => ["init", KIT, "--name", "kit", "--yes"],
  add: () => ["add", "agent", "review/style", KIT, "--description", "Checks style. Use after an edit."],
  sync: (sep) => ["sync", `.${sep}${KIT}${sep}`],
  apply: (sep) => ["apply", `shops${sep}*`, KIT],
};

const READS = {
  check: ["check", String.raw`z:\case\project\my kit`, "--format", "json", "--strict"],
  applied: ["apply", String.raw`Z:\case\project\shops\one shop`, KIT, "--check"],
  test: ["test", KIT, "--format", "json"],
  hooked: ["test", "hooked here", "--format", "json", "--hook-timeout", "120"],
  can: ["can", String.raw`Read(Z:\case\project\shops\two\.env)`, String.raw`shops\two`, "--format", "json"],
  fleet: ["fleet", String.raw`z:\case\project\shops\*`, "--format", "json"],
  context: ["context", String.raw`\\?\Z:\case\project\shops\two`, "--format", "json"],
  compat: ["compat", KIT, "--target", "last 5", "--format", "json"],
};

const steps = {
  ...Object.fromEntries(Object.entries(WRITES).map(([name, args]) => [name, [MUSTER, ...args("\\")]])),
  ...Object.fromEntries(Object.entries(READS).map(([name, args]) => [name, [MUSTER, ...args]])),
  kit: ["dump.cjs", KIT],
  shops: ["dump.cjs", "shops"],
};
const record = await withWindowsNode(Object.values(steps), { files: FILES, git: false }, { "/package": dist });

/** What a step printed. It must have succeeded. */
function output(name) {
  const { code, stdout, stderr } = record.commands[Object.keys(steps).indexOf(name)];
  equal(code, 0, `${name}: ${stdout}${stderr}`);
  return stdout;
}

const linux = path.join(folderWith(FILES), "project");
const onLinux = (...args) => execFileSync("node", args, { cwd: linux, encoding: "utf8", stdio: "pipe" });
const musterOnLinux = (...args) => onLinux(path.join(dist, "muster.cjs"), ...args);
for (const args of Object.values(WRITES)) musterOnLinux(...args("/"));

Deno.test("init, add and sync write the same bytes on Windows as on Linux, and leave no lock or temporary file", () => {
  for (const name of ["init", "add", "sync"]) output(name);
  const files = JSON.parse(output("kit"));
  ok("agents/review/style.md" in files);
  deepStrictEqual(files, JSON.parse(onLinux("dump.cjs", KIT)));
});

Deno.test("apply expands a glob with backslashes, replaces a file as on Linux, and then has nothing to do", () => {
  output("apply");
  const files = JSON.parse(output("shops"));
  match(files["one shop/.claude/settings.json"], /"model": "opus",\r\n[^]*"deny"/);
  deepStrictEqual(files, JSON.parse(onLinux("dump.cjs", "shops")));
  output("applied");
});

Deno.test("check and compat give the answers of Linux, for a path with a space and a drive letter in lower case", () => {
  deepStrictEqual(JSON.parse(output("check")), JSON.parse(musterOnLinux("check", KIT, "--format", "json")));
  deepStrictEqual(JSON.parse(output("compat")), JSON.parse(musterOnLinux(...READS.compat)));
});

Deno.test("test passes on a new plugin, and runs a hook without sh", () => {
  equal(JSON.parse(output("test")).failed, 0);
  const [denied, allowed] = JSON.parse(output("hooked")).results.map(({ spans }) => spans.at(-1));
  deepStrictEqual([denied.decision, allowed.decision, allowed.notes], ["deny", "allow", []]);
  match(denied.reason, /Not that site/);
});

Deno.test("can decides a path with a drive letter", () => {
  deepStrictEqual([...new Set(JSON.parse(output("can")).spans.map(({ decision }) => decision))], ["deny"]);
});

Deno.test("a glob and an import keep their drive", () => {
  match(output("fleet"), /one shop[^]*two/);
  const [{ files }] = JSON.parse(output("context")).spans;
  deepStrictEqual(
    files.map(({ file }) => file),
    ["CLAUDE.md", "docs/a.md"].map((name) => `Z:/case/project/shops/two/${name}`),
  );
});

Deno.test("the hook of on-edit starts without Git Bash, and the model is sent its findings", () =>
  assertModelHearsOfItsEdits(onWindows, "Z:/case"));
