import { doesNotMatch, equal, match, ok } from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { workflowText } from "../../../core/generate/workflow.ts";
import { parseDocument } from "../../../core/syntax/yaml.ts";
import { scaffold } from "../../../mod.ts";
import { folderWith, muster, ROOT } from "../../support/cli.ts";
import { coldCaches, commitAll, FAILING_TEST, run, succeed, which } from "./support.ts";

const action = parseDocument(fs.readFileSync(path.join(ROOT, "action.yml"), "utf8")).toJS();
const LOST = { ".claude-plugin/plugin.json": { name: "kit", author: "Platform team" } };

/** Runs the action's step as a runner does. */
function runAction(cwd, inputs = {}, variables = {}) {
  const [step] = action.runs.steps;
  const input = (_, name) => inputs[name] ?? action.inputs[name].default;
  const env = Object.entries(step.env).map(([key, text]) => [key, text.replace(/\$\{\{ inputs\.(\w+) \}\}/, input)]);
  const summary = path.join(folderWith({ summary: "" }), "summary");
  const result = run("bash", ["-eo", "pipefail", "-c", step.run], {
    cwd,
    env: { ...Object.fromEntries(env), ...variables, GITHUB_ACTION_PATH: ROOT, GITHUB_STEP_SUMMARY: summary },
  });
  return { ...result, summary: fs.readFileSync(summary, "utf8") };
}

function repositoryWith(files, dir = ".") {
  return commitAll(folderWith(Object.fromEntries(Object.entries(files).map(([f, body]) => [`${dir}/${f}`, body]))));
}

Deno.test("A new plugin passes on a runner with empty caches, whatever its folder is called", () => {
  const dir = "-a b $(touch ran)";
  const cwd = repositoryWith(scaffold({ name: "kit" }).files, dir);
  const inputs = { dir, strict: "true", base: "0".repeat(40), since: "0".repeat(40) };
  const { code, stdout, stderr, summary } = runAction(cwd, inputs, coldCaches());
  equal(code, 0, stdout + stderr);
  match(summary, /## muster check\n[^]*## muster test\n[^]*passed/);
  ok(!fs.existsSync(path.join(cwd, "ran")));
});

Deno.test("A finding is annotated from the repository's root, subject to the target and the baseline", () => {
  const cwd = repositoryWith(LOST, "tools/kit");
  const inputs = { dir: "tools/kit", target: ">=2.1.85 <2.1.300" };
  const { code, stdout, summary } = runAction(cwd, inputs);
  equal(code, 1);
  match(summary, /^\| error \| tools\/kit\/\.claude-plugin\/plugin\.json:3 \| plugin-lost /m);
  equal(runAction(cwd, { ...inputs, since: "HEAD" }).code, 0);
  match(stdout, /^::error file=tools\/kit\/\.claude-plugin\/plugin\.json,line=3,.*plugin-lost/m);
  equal(runAction(cwd, { ...inputs, target: "latest" }).code, 0);

  muster(["check", inputs.dir, "--target", inputs.target, "--baseline", "known.json", "--update-baseline"], { cwd });
  equal(runAction(cwd, { ...inputs, baseline: "known.json" }).code, 0);
});

Deno.test("A change since the base without a new version is a warning, which strict fails", () => {
  const cwd = repositoryWith(scaffold({ name: "kit" }).files);
  fs.appendFileSync(path.join(cwd, "agents/review/reviewer.md"), "\nBe brief.\n");
  commitAll(cwd);
  const { code, stdout } = runAction(cwd, { base: "HEAD~1" });
  equal(code, 0);
  match(stdout, /^::warning .*version/m);
  equal(runAction(cwd, { base: "HEAD~1", strict: "true" }).code, 1);
});

Deno.test("A stale derived file fails, and its difference is kept from the runner's commands", () => {
  const cwd = repositoryWith(scaffold({ name: "kit" }).files);
  fs.appendFileSync(path.join(cwd, "hooks/guard.sh"), "# edited\n");
  const { code, stdout, summary } = runAction(cwd);
  equal(code, 1);
  match(summary, /Derived files are out of date/);
  match(stdout, /^::stop-commands::(\S+)\n[^]*guard\.sh[^]*^::\1::\n::error .*muster sync/m);
  doesNotMatch(runAction(cwd, { sync: "false" }).stdout, /Derived files are out of date/);
});

Deno.test("A failing policy test fails the job, unless tests are switched off", () => {
  const cwd = repositoryWith({ ...scaffold({ name: "kit" }).files, "muster.test.yaml": FAILING_TEST });
  const { code, stdout, summary } = runAction(cwd);
  equal(code, 1);
  match(stdout, /^::error file=muster\.test\.yaml,.*should be denied/m);
  match(summary, /should be denied/);
  equal(runAction(cwd, { test: "false" }).code, 0);
});

Deno.test("A switch that is neither true nor false is refused", () => {
  const { code, stdout } = runAction(folderWith(), { strict: "yes" });
  equal(code, 2);
  match(stdout, /"strict" must be true or false/);
});

Deno.test("The generated workflow passes actionlint, and gives only inputs that the action has", () => {
  const text = workflowText({ action: "acme/muster@v1", dir: "tools/my kit" });
  succeed(which("actionlint"), ["-"], { input: text });
  const inputs = Object.keys(parseDocument(text).toJS().jobs.check.steps.at(-1).with);
  equal(inputs.filter((name) => !(name in action.inputs)).join(), "");
});
