import { deepStrictEqual } from "node:assert";
import { toldOf } from "../../core/model/agents/listing.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { check, memorySource } from "../../mod.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

replay("agents/yaml-parser", (spec) => {
  const root = caseFolder(spec);
  return (release) => {
    const { agents } = resolveSession(root, caseSession(spec), release);
    const told = (id) => {
      const agent = agents.find((each) => each.id === id);
      const { description = null, tools } = (agent && toldOf(agent, release)) ?? {};
      return tools ? `${description} [${tools}]` : description;
    };
    const keys = Object.keys(spec.seen[0].value);
    return Object.fromEntries(
      keys.map((key) => [key, [told(key), told(key === "markupName" ? "p:a<b>" : `p:${key}`)]]),
    );
  };
});

Deno.test("valid YAML that a release's parser refuses is reported for those releases, on its line, with its own help", () => {
  for (
    const [fields, line, from, to, help] of [
      [
        "description: D\ntools: [\n  Read,\n]",
        6,
        "2.1.113",
        "2.1.301",
        "indent the bracket, or write the list on one line",
      ],
      ["description: Waits... then reads\ntools: Read", 3, "2.1.113", "2.1.179", "put the value in quotes"],
    ]
  ) {
    const source = memorySource({ "agents/a.md": `---\nname: a\n${fields}\n---\n` });
    const found = check(source, { target: ">=2.1.85" }).findings.filter(({ rule }) => rule === "agent-hollowed");
    deepStrictEqual(
      found.map((finding) => [finding.line, finding.releases, finding.help, finding.message.includes("is not YAML")]),
      [[line, [{ from, to }], help, false]],
    );
  }
});

Deno.test("a closing bracket must be deeper than the key outside the brackets, not than a key inside them", () => {
  for (
    const [field, isRefused] of [
      ['metadata:\n  {\n    "a":\n      {\n        "b": 1,\n      },\n  }\n', false],
      ['metadata: {\n  "a": [\n    1,\n  ]\n  }\n', false],
      ['metadata: {\n  "a": [\n    1,\n]\n  }\n', true],
      ['metadata: {\n  "a": [\n    1,\n  ],\n}\n', true],
      ['metadata: {\n  "a": [\n    1\n  ]\n}\n', true],
      ["metadata:\n  a: [\n    1,\n  ]\n", true],
      ["metadata:\n  a:\n    [\n      1,\n    ]\n", false],
      ['metadata:\n  a: ["]", "[x"]\n  b: [\n    1,\n  ]\n', true],
      ['metadata:\n  a: [\n    "[",\n    ]\ntags: [\n  1,\n  ]\n', false],
      ["metadata:\n  a: [it's, b]\n  b: [\n    1,\n  ]\n", true],
    ]
  ) {
    const source = memorySource({ ".claude/skills/a/SKILL.md": `---\ndescription: D\n${field}---\nBody\n` });
    const rules = check(source, "2.1.240").findings.map(({ rule }) => rule);
    deepStrictEqual(rules, isRefused ? ["skill-frontmatter-lost"] : [], field);
  }
});
