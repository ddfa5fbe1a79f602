import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { MANIFEST, plugin } from "../../core/lint/rules/_examples.ts";
import { check, fix, memorySource, parseTarget, resolveAgents, RULES } from "../../mod.ts";

const withTexts = (files, texts) => ({
  ...files,
  ...Object.fromEntries(
    Object.entries(texts).map((
      [path, text],
    ) => [path, typeof files[path] === "string" ? text : { ...files[path], text }]),
  ),
});
const fixed = (files, options = {}) => withTexts(files, fix(memorySource(files), { target: "*", ...options }).files);
const newestAgents = (files) =>
  resolveAgents(memorySource(files), parseTarget("latest"), { pluginDirs: ["/"] })[0].agents.map(({ id }) => id);

for (const { id, bad } of RULES) {
  if (!check(memorySource(bad), { target: "*" }).findings.some(({ rule, fix }) => rule === id && fix)) continue;
  Deno.test(`the fixes of ${id} settle, leave JSON valid, and keep CRLF`, () => {
    const crlf = Object.fromEntries(
      Object.entries(bad).map((
        [path, file],
      ) => [path, /\.(json|md)$/.test(path) ? file.replaceAll("\n", "\r\n") : file]),
    );
    for (const files of [bad, crlf]) {
      const { files: texts, report } = fix(memorySource(files), { target: "*", unsafe: true });
      deepStrictEqual(report.findings.filter(({ fix }) => fix), []);
      deepStrictEqual(fix(memorySource(withTexts(files, texts)), { target: "*", unsafe: true }).files, {});
      for (const [path, text] of Object.entries(texts)) {
        if (path.endsWith(".json")) JSON.parse(text);
        if (files === crlf && /\.(json|md)$/.test(path)) ok(!/(?<!\r)\n/.test(text), path);
      }
    }
    deepStrictEqual(newestAgents(fixed(bad)), newestAgents(bad));
  });
}

const AGENT = ".claude/agents/a.md";
const agentAfter = (frontmatter, options) =>
  fixed({ [AGENT]: `---\n${frontmatter}\n---\nDo not delegate.\n` }, options)[AGENT].split("---")[1].trim();

Deno.test("a safe fix quotes what the repair quoted, and touches nothing else", () => {
  strictEqual(
    agentAfter(
      'name: a # ours\n# why\ndescription: Use when: "asked"\nnote: see #12\ntools:\n  - Read\n  - Grep\nmodel: opus',
      {
        target: ">=2.1.85",
      },
    ),
    'name: "a # ours"\n# why\ndescription: \'Use when: "asked"\'\nnote: "see #12"\ntools:\n  - Read\n  - Grep\nmodel: opus',
  );
  strictEqual(
    agentAfter("name: a\ndescription: D\ntools:\n  - Read\n  - Grep\nmodel: opus"),
    "name: a\ndescription: D\ntools: Read, Grep\nmodel: opus",
  );
});

Deno.test("only an unsafe fix brings back an agent that no release loads", () => {
  const broken = 'name: a\ndescription: Audits. Examples:\n\n<example>\nuser: "hi"\n</example>\ntools: Read';
  strictEqual(agentAfter(broken), broken);
  strictEqual(
    agentAfter(broken, { unsafe: true }),
    'name: a\ndescription: "Audits. Examples:\\n\\n<example>\\nuser: \\"hi\\"\\n</example>"\ntools: Read',
  );
});

Deno.test("one fix of a manifest uncovers the next", () => {
  const files = { [MANIFEST]: '\uFEFF{\n\t"name": "kit",\n\t"agents": ["./agents"],\n\t"version": 1.0,\n}' };
  strictEqual(fixed(files)[MANIFEST], files[MANIFEST].slice(1));
  strictEqual(fixed(files, { unsafe: true })[MANIFEST], '{\n\t"name": "kit",\n\t"version": "1.0"\n}');
});

Deno.test("a file that is not UTF-8 is not rewritten", () => {
  const files = plugin({ "agents/a.md": "---\ndescription: Use when: caf\uFFFD\n---\n" });
  deepStrictEqual(fix(memorySource(files), { unsafe: true }).files, {});
});
