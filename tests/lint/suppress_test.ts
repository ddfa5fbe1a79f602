import { deepStrictEqual, match, throws } from "node:assert";
import { check, memorySource, scaffold } from "../../mod.ts";
import { found } from "../support/findings.ts";

const undescribed = (name, comment = "") => `---\nname: ${name}\n${comment}---\n`;
const FILES = { ".claude/agents/a.md": undescribed("a"), "vendor/x/.claude/agents/b.md": undescribed("b") };
const [A, B] = Object.keys(FILES).map((file) => `error agent-skipped ${file}:1`);

Deno.test("a rule can be switched off or lowered in muster.yaml, for all files or some", () => {
  const withConfig = (text) => found({ ...FILES, "muster.yaml": text });
  deepStrictEqual(withConfig("format: 1"), [A, B]);
  deepStrictEqual(withConfig("rules: { agent-skipped: off }"), []);
  deepStrictEqual(withConfig("rules: { agent-skipped: note }\nignore: [vendor/]"), [A.replace("error", "note")]);
  deepStrictEqual(withConfig('overrides: { "**/a.md": { agent-skipped: off } }'), [B]);
  deepStrictEqual(found({ ...FILES, "vendor/muster.yaml": "rules: { agent-skipped: off }" }), [A]);
});

Deno.test("a rule can be switched off by flag, and paths left out", () => {
  deepStrictEqual(found(FILES, { disable: ["agent-skipped"] }), []);
  deepStrictEqual(found(FILES, { disable: ["agent-skipped:vendor/**"] }), [A]);
  deepStrictEqual(found(FILES, { ignore: ["./.claude/agents/*.md"] }), [B]);
  throws(() => found(FILES, { disable: ["agent-skiped"] }), /did you mean `agent-skipped`/);
});

Deno.test("a comment switches a rule off for its file", () => {
  for (
    const text of [
      undescribed("a", "# muster-disable duplicate-id, agent-skipped\n"),
      `${undescribed("a")}<!-- muster-disable: agent-skipped -->`,
    ]
  ) {
    deepStrictEqual(found({ ...FILES, ".claude/agents/a.md": text }), [B]);
  }
});

Deno.test("a name in muster.yaml that is no rule is pointed out", () => {
  const { notes } = check(memorySource({ ...FILES, "muster.yaml": "rules: { agent-skiped: off }" }));
  match(notes.join(), /muster\.yaml names `agent-skiped`.*`agent-skipped`/);
});

Deno.test("a fault in a derived file is reported once, in the spec, unless that file was edited by hand", () => {
  const { files } = scaffold({ name: "kit", target: ">=2.0.77", deny: ["Agent(security)"] });
  const line = files["muster.yaml"].split("\n").indexOf("  - Agent(security)") + 1;
  deepStrictEqual(found(files, { rule: "agent-rule-misses" }), [`error agent-rule-misses muster.yaml:${line}`]);
  const edited = { ...files, "settings/project.json": '{ "permissions": { "deny": ["Agent(reviewer)"] } }' };
  deepStrictEqual(
    found(edited, { rule: "agent-rule-misses" }).at(-1),
    "error agent-rule-misses settings/project.json:1",
  );
});

Deno.test("an empty muster.yaml is refused, not taken for settings that say nothing", () => {
  throws(() => check(memorySource({ ...FILES, "muster.yaml": "" })), /`name` is missing/);
});
