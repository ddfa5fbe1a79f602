import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { applyEdits } from "../../../core/base/edit.ts";
import { exampleOptions } from "../../../core/lint/rule.ts";
import { RULES } from "../../../core/lint/rules/mod.ts";
import { runRules } from "../../../core/lint/run_rules.ts";
import { actionsAt, fixAllIn } from "../../../core/queries/editor/actions.ts";
import { scaffold } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const MISSPELT = "---\nname: one\ndescription: Works.\nmodle: opus\n---\nWork.\n";
const hooksWith = (matcher, command) => ({
  hooks: { PreToolUse: [{ matcher, hooks: [{ type: "command", command }] }] },
});

function applied(files, { file, edits }) {
  const name = file.path.slice(1);
  return { ...files, [name]: { executable: file.stat?.executable, text: applyEdits(file.text ?? "", edits) } };
}

/** The action that switches off a rule's first finding. */
function switchOff(files, rule, options = {}) {
  const run = runRules(sourceOf(files), { target: "latest", ...options });
  const { file, extent = { start: 0, end: 0 } } = run.rawFindings.find((finding) => finding.rule === rule);
  return actionsAt(run, file, extent).find(({ kind, findings }) => kind === "switch-off" && findings[0].rule === rule);
}

function afterSwitchOff(files, rule, options = {}) {
  const action = switchOff(files, rule, options);
  return [action.file.path, applyEdits(action.file.text ?? "", action.edits)];
}

Deno.test("safe fixes come first, unsafe ones say so, and fixing all makes only the safe ones", () => {
  const hooks = JSON.stringify(hooksWith("bash", "${CLAUDE_PLUGIN_ROOT}/a.sh"));
  const files = {
    [MANIFEST]: { name: "kit" },
    "hooks/hooks.json": `\n${hooks}\n`,
    "a.sh": { text: "#!/bin/sh\n", executable: true },
  };
  const run = runRules(sourceOf(files));
  const file = run.workspace.root.at("hooks/hooks.json");
  const actions = actionsAt(run, file, { start: 1, end: 1 });
  deepStrictEqual(actions.map(({ kind }) => kind), ["fix", "unsafe-fix", "switch-off", "switch-off"]);
  strictEqual(actions[1].title, "Unsafe fix (changes behaviour): write `Bash`");
  deepStrictEqual(found(applied(files, fixAllIn(run, file))), ["error hook-matcher-dead hooks/hooks.json:2"]);
  deepStrictEqual(actionsAt(run, file, { start: 0, end: 0 }), []);
});

Deno.test("no fix is offered where --fix makes none", () => {
  const files = { [`a/${MANIFEST}`]: '{ "name": "kit", "keywords": "x" }', "a/muster.yaml": "name: [" };
  const run = runRules(sourceOf(files), { target: "2.1.240" });
  const file = run.workspace.root.at(`a/${MANIFEST}`);
  deepStrictEqual(actionsAt(run, file, { start: 0, end: 0 }).map(({ kind, file }) => [kind, file.path]), [
    ["switch-off", "/muster.yaml"],
  ]);
  strictEqual(fixAllIn(run, file), undefined);
});

Deno.test("switching off takes away that rule's findings in that file and nothing else, for every rule's example", () => {
  for (const rule of RULES) {
    const options = { target: ">=2.1.85", ...exampleOptions(rule) };
    const findings = (files) =>
      runRules(sourceOf(files), options).rawFindings.map(({ rule, file }) => `${rule} ${file.path}`);
    const before = findings(rule.bad);
    const first = before.find((line) => line.startsWith(`${rule.id} `));
    if (!first) continue;
    const action = switchOff(rule.bad, rule.id, options);
    ok(action, rule.id);
    deepStrictEqual(findings(applied(rule.bad, action)), before.filter((line) => line !== first), rule.id);
  }
});

Deno.test("a comment goes into frontmatter, below a script's first line, and on top of instructions", () => {
  const crlf = `\uFEFF${MISSPELT.replaceAll("\n", "\r\n")}`;
  deepStrictEqual(afterSwitchOff({ ".claude/agents/one.md": crlf }, "field-misspelled"), [
    "/.claude/agents/one.md",
    crlf.replace("name:", "# muster-disable field-misspelled\r\nname:"),
  ]);
  for (const [name, shebang, sign] of [["a.sh", "#!/bin/sh", "#"], ["a", "#!/usr/bin/env node", "//"]]) {
    const files = {
      [MANIFEST]: { name: "kit" },
      "hooks/hooks.json": hooksWith("Bash", `"\${CLAUDE_PLUGIN_ROOT}/${name}"`),
      [name]: { text: `${shebang}\r\n\r\n`, executable: true },
    };
    strictEqual(
      afterSwitchOff(files, "hook-script-crlf")[1],
      `${shebang}\r\n${sign} muster-disable hook-script-crlf\r\n\r\n`,
    );
  }
  const instructions = { "CLAUDE.md": "\uFEFFSee @docs/gone.md\n" };
  const [{ rule }] = runRules(sourceOf(instructions)).rawFindings;
  strictEqual(afterSwitchOff(instructions, rule)[1], `\uFEFF<!-- muster-disable ${rule} -->\n\nSee @docs/gone.md\n`);
  // Releases before 2.1.72 would send the comment to the model.
  strictEqual(afterSwitchOff(instructions, rule, { target: ">=2.1.50" })[0], "/muster.yaml");
});

Deno.test("an override goes into the nearest muster.yaml, keeps its text, and names just that file", () => {
  const settings = { permissions: { deny: ["Raed(x)"] } };
  const files = {
    "muster.yaml": "format: 1\n",
    "web/muster.yaml": "# Ours.\r\noverrides:\r\n  old/*: { tool-unknown: off } # why\r\nignore: [dist]\r\n",
    "web/[id]/.claude/settings.json": settings,
    "web/i/.claude/settings.json": settings,
  };
  const [{ rule }] = runRules(sourceOf(files)).rawFindings;
  const action = switchOff(files, rule);
  strictEqual(action.title, `Switch off ${rule} for this file, in web/muster.yaml`);
  const after = applied(files, action);
  match(
    after["web/muster.yaml"].text,
    /^# Ours.\r\noverrides:\r\n.* # why\r\n {2}\S.*\r\n {4}\S.*: off\r\nignore: \[dist\]\r\n$/,
  );
  deepStrictEqual(found(after).map((line) => line.split(/[ :]/)[2]), ["web/i/.claude/settings.json"]);
});

Deno.test("a file that sync writes gets no comment, and the override leaves the plugin in sync", () => {
  const { files } = scaffold({ name: "kit" });
  const script = Object.keys(JSON.parse(files["muster.lock"]).files).find((name) => /\.[cm]js$/.test(name));
  const changed = { ...files, [script]: { text: `${files[script].text ?? files[script]}\n1;\n`, executable: true } };
  const action = switchOff(changed, "derived-drift", { target: undefined });
  strictEqual(action.file.path, "/muster.yaml");
  deepStrictEqual(found(applied(changed, action), { rule: "derived-drift" }), []);
});
