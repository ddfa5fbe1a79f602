import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Entry } from "../../core/source/entry.ts";
import { judgingFolder } from "../../core/workspace/judging_folder.ts";
import { mayBeChecked } from "../../core/workspace/may_be_checked.ts";
import { check, memorySource, RULES } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";
import { sourceOf } from "../support/findings.ts";

const AGENT = ".claude/agents/a.md";
const LOCAL = ".claude/settings.local.json";
const FILES = { [AGENT]: "---\nname: a\ndescription: Works.\ntools: Raed\n---\nWork.\n", "src/main.ts": "" };

const editOf = (cwd, file) => JSON.stringify({ cwd, tool_input: { file_path: path.join(cwd, file) } });
const afterEdit = (cwd, file) => muster(["on-edit"], { input: editOf(cwd, file) });
const contextIn = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.additionalContext;

Deno.test("on-edit answers with the findings of the edited file, and is silent for other files", () => {
  const root = folderWith({ ...FILES, ".claude/agents/b.md": "---\nname: b\ndescription: Works.\n---\nWork.\n" });
  match(contextIn(afterEdit(root, AGENT)), /\n\.claude\/agents\/a\.md:4:1 error\[tool-unknown\] .*Help: write `Read`/);
  for (const file of [".claude/agents/b.md", "src/main.ts"]) {
    deepStrictEqual(afterEdit(root, file), { code: 0, stdout: "", stderr: "" });
  }
});

Deno.test("on-edit tells of a broken muster.yaml, and never exits with the code that blocks", () => {
  const root = folderWith({ ...FILES, "muster.yaml": "target: [\n" });
  match(contextIn(afterEdit(root, "muster.yaml")), /muster\.yaml:\d+:\d+ error\[spec-invalid\]/);
  const { code, stdout, stderr } = muster(["on-edit"], { input: "{" });
  deepStrictEqual([code, stdout], [1, ""]);
  match(stderr, /JSON input of a PostToolUse hook/);
});

Deno.test("the quick test passes the file of every rule's example, and not a program's source", () => {
  const passes = (source, path) => {
    const file = Entry.open(source, `/${path}`);
    const folder = judgingFolder(file);
    return Boolean(folder) && mayBeChecked(file, folder);
  };
  const missed = RULES.flatMap(({ id, bad }) => {
    const source = memorySource(bad);
    return check(source, "*").findings.filter(({ file }) => source.stat(`/${file}`)?.kind === "file")
      .filter(({ file }) => !passes(source, file)).map(({ file }) => `${id} ${file}`);
  });
  deepStrictEqual(missed, []);
  const project = sourceOf({ ...FILES, ".claude/settings.json": { apiKeyHelper: "tools/key.sh" } });
  deepStrictEqual(["src/main.ts", "package.json", "tools/key.sh"].map((file) => passes(project, file)), [
    false,
    false,
    true,
  ]);
});

Deno.test("--install adds one hook that works and has no findings, and --remove restores the file", () => {
  const before = '{\r\n\t"hooks": {\r\n\t\t"Stop": []\r\n\t}\r\n}\r\n';
  const cwd = folderWith({ ...FILES, [LOCAL]: before });
  const text = () => fs.readFileSync(path.join(cwd, LOCAL), "utf8");
  for (const _ of [1, 2]) strictEqual(muster(["on-edit", "--install"], { cwd }).code, 0);
  const [{ hooks: [{ command }] }, ...others] = JSON.parse(text()).hooks.PostToolUse;
  deepStrictEqual(others, []);
  const env = {
    ...Deno.env.toObject(),
    PATH: [path.dirname(Deno.execPath()), Deno.env.get("PATH")].join(path.delimiter),
  };
  match(
    contextIn(spawnSync(command, { shell: true, env, input: editOf(cwd, AGENT), encoding: "utf8" })),
    /tool-unknown/,
  );
  match(
    muster(["check", LOCAL, "--target", ">=2.1.85", "--platform", "windows"], { cwd }).stdout,
    /^No findings in 1 file/,
  );
  muster(["on-edit", "--remove"], { cwd });
  strictEqual(text(), before);
});

Deno.test("--user writes the user's settings, and a file that is not JSON is left as it is", () => {
  const config = folderWith();
  muster(["on-edit", "--install", "--user"], { env: { CLAUDE_CONFIG_DIR: config } });
  ok(fs.readFileSync(path.join(config, "settings.json"), "utf8").includes("on-edit"));
  const cwd = folderWith({ [LOCAL]: "{ broken" });
  const { code, stderr } = muster(["on-edit", "--install"], { cwd });
  deepStrictEqual([code, fs.readFileSync(path.join(cwd, LOCAL), "utf8")], [2, "{ broken"]);
  match(stderr, /settings\.local\.json: cannot edit JSON/);
});
