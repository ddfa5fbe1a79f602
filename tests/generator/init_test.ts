import { DEFAULT_POLICY } from "../../core/generate/default_policy.ts";
import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { scaffold } from "../../core/generate/scaffold.ts";
import { parseSpec } from "../../core/generate/spec/parse.ts";
import { folderWith, muster } from "../support/cli.ts";

Deno.test("init with no arguments writes team-kit and lists each file", () => {
  const cwd = folderWith();
  const { code, stdout, stderr } = muster(["init"], { cwd });
  strictEqual(code, 0, stderr);
  for (const [name, text] of Object.entries(scaffold().files)) {
    strictEqual(fs.readFileSync(path.join(cwd, "team-kit", name), "utf8"), text);
    ok(stdout.includes(`created   ${path.join("team-kit", name)}\n`), name);
  }
  match(stderr, /claude plugin install team-kit@team-kit/);
});

Deno.test("init takes its flags, makes a name of the folder's, and quotes the commands that it prints", () => {
  const cwd = folderWith({ "Our Kit's/.git/HEAD": "" });
  const flags = "--deny WebFetch WebSearch --max-depth 2 --deny Edit --preset minimal --runtime deno".split(" ");
  const { code, stderr } = muster(["init", "Our Kit's", ...flags], { cwd });
  strictEqual(code, 0, stderr);
  const spec = parseSpec(fs.readFileSync(path.join(cwd, "Our Kit's/muster.yaml"), "utf8"));
  deepStrictEqual([spec.name, spec.limits.depth, spec.guard.runtime], ["our-kit-s", 2, "deno"]);
  deepStrictEqual(spec.deny, [...DEFAULT_POLICY.deny, "WebFetch", "WebSearch", "Edit"]);
  deepStrictEqual(fs.readdirSync(path.join(cwd, "Our Kit's/agents")), ["research"]);
  ok(stderr.includes(`claude --plugin-dir './Our Kit'\\''s'`), stderr);
});

Deno.test("init refuses a folder that holds files, by name", () => {
  const cwd = folderWith({ "kit/notes.txt": "mine" });
  const { code, stderr } = muster(["init", "kit"], { cwd });
  strictEqual(code, 2);
  match(stderr, /kit already contains notes.txt/);
  deepStrictEqual(fs.readdirSync(path.join(cwd, "kit")), ["notes.txt"]);
});

Deno.test("init writes nothing on a dry run or after a mistake", () => {
  const cwd = folderWith();
  for (
    const [flags, exit, message] of [
      [["--dry-run"], 0, /nothing was written/],
      [["--name", "../x"], 2, /`x` would work/],
      [["--deny", "Bash(rm"], 2, /not a permission rule/],
      [["--max-depth", "0"], 2, /whole number/],
      [["--target", "<1"], 2, /holds no release/],
    ]
  ) {
    const { code, stderr } = muster(["init", ...flags], { cwd });
    strictEqual(code, exit, stderr);
    match(stderr, message);
    deepStrictEqual(fs.readdirSync(cwd), []);
  }
});

const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

Deno.test("init completes a folder that an earlier run left half written, unless a file there was changed", () => {
  const started = Object.entries(scaffold({ name: "kit" }).files).slice(0, 3).map((
    [name, text],
  ) => [`kit/${name}`, text]);
  const cwd = folderWith(Object.fromEntries(started));
  strictEqual(muster(["init", "kit", "--max-depth", "2"], { cwd }).code, 2);
  const { code, stdout } = muster(["init", "kit"], { cwd });
  strictEqual(code, 0);
  match(stdout, /^unchanged kit.muster\.yaml\n.*^created +kit.muster\.lock\n$/ms);
  match(muster(["init", "kit"], { cwd }).stderr, /kit already contains/);
});

Deno.test("init --marketplace creates the root's marketplace, then extends it, and check covers both plugins", () => {
  const cwd = path.join(folderWith({ "Acme Shop/.git/HEAD": "" }), "Acme Shop");
  const first = muster(["init", "tools/kit", "--marketplace", "--repository", "acme/shop"], { cwd });
  match(first.stderr, /claude plugin install kit@acme-shop/);
  const flags = ["--marketplace", "--workflow", "acme/muster@main"];
  strictEqual(muster(["init", "web", ...flags], { cwd: path.join(cwd, "tools") }).code, 0);
  const { name, plugins } = JSON.parse(read(cwd, ".claude-plugin/marketplace.json"));
  deepStrictEqual([name, ...plugins.map(({ source }) => source)], ["acme-shop", "./tools/kit", "./tools/web"]);
  deepStrictEqual(fs.readdirSync(path.join(cwd, "tools/kit/.claude-plugin")), ["plugin.json"]);
  deepStrictEqual(JSON.parse(read(cwd, "tools/kit/settings/project.json")).enabledPlugins, { "kit@acme-shop": true });
  match(read(cwd, ".github/workflows/muster-web.yml"), /uses: acme\/muster@main[^]*"tools\/web"/);
  const { code, stdout } = muster(["check", "--strict", "--format", "json"], { cwd });
  deepStrictEqual([code, JSON.parse(stdout).checked.plugins], [0, 2]);
});

Deno.test("init --marketplace keeps an existing file's form", () => {
  const text = '{\r\n\t"plugins": [],\r\n\t"name": "ours",\r\n\t"owner": { "name": "Us" }\r\n}';
  const cwd = folderWith({ ".git/HEAD": "", ".claude-plugin/marketplace.json": text });
  strictEqual(muster(["init", "kit", "--marketplace"], { cwd }).code, 0);
  const after = read(cwd, ".claude-plugin/marketplace.json");
  strictEqual(after.replace(/\[[^]*\]/, "[]"), text);
  match(after, /\r\n\t\t\t"source": ".\/kit",\r\n/);
  strictEqual(parseSpec(read(cwd, "kit/muster.yaml")).marketplace, "ours");
});

Deno.test("init --marketplace writes nothing when the marketplace cannot take the plugin", () => {
  for (
    const [files, message] of [
      [{ ".claude-plugin/marketplace.json": '{\n"name": "ours",\n}' }, /marketplace\.json:2: it has a trailing comma/],
      [{ ".claude-plugin/marketplace.json": { name: "ours", plugins: {} } }, /is not a list/],
      [
        { ".claude-plugin/marketplace.json": { name: "a", plugins: [{ name: "kit", source: "./x" }] } },
        /another plugin/,
      ],
      [scaffold().files, /sync would undo/],
    ]
  ) {
    const cwd = folderWith({ ".git/HEAD": "", ...files });
    const { code, stderr } = muster(["init", "kit", "--marketplace"], { cwd });
    match(stderr, message);
    deepStrictEqual([code, fs.existsSync(path.join(cwd, "kit"))], [2, false]);
  }
});
