import { deepStrictEqual } from "node:assert";
import { check, memorySource } from "../../../mod.ts";

const rulesFor = (files, target = ">=2.1.85") =>
  check(memorySource(files), { target }).findings.map(({ rule }) => rule);
const rule = (paths) => ({ ".claude/rules/a.md": `---\npaths: ${paths}\n---\nText.\n`, "src/a.ts": "" });

Deno.test("an @ that is no import is not reported", () => {
  const texts = [
    "Install @scope/package and @types/node.",
    "Read @scope/package/README.md",
    "Ask @someone, or write to team@example.com.",
    "Use @app.route and @pytest.mark.slow",
    "Import from @/lib/utils.ts",
    "Write `@gone.md` or\n\n```\n@gone.md\n```",
    "<!-- @gone.md -->",
    "@~/.claude/mine.md",
    "@notes.local.md and @built/api.md",
  ];
  for (const text of texts) {
    deepStrictEqual([text, rulesFor({ "CLAUDE.md": text, ".gitignore": "built/" })], [text, []]);
  }
});

Deno.test("an import that loads nothing is reported", () => {
  const rows = [
    ["@gone.md", "import-missing"],
    ["@docs/gone.json", "import-missing"],
    ["(@docs/a.md)", "import-ignored"],
    ["@docs/a.md, then", "import-ignored"],
    ["@docs/style.mdc", "import-ignored"],
    ["@設計.md", "import-ignored"],
  ];
  for (const [text, expected] of rows) {
    const files = { "CLAUDE.md": text, "docs/a.md": "A.", "docs/style.mdc": "B.", "設計.md": "C." };
    deepStrictEqual([text, rulesFor(files)], [text, [expected]]);
  }
});

Deno.test("a cycle of imports is no finding", () => {
  deepStrictEqual(rulesFor({ "CLAUDE.md": "@a.md", "a.md": "@b.md", "b.md": "@a.md @CLAUDE.md" }), []);
});

Deno.test("paths are matched as a release matches them", () => {
  for (const paths of ["src/**", '"*.ts"', "src", '"**/*.{js,ts}"', "lib/**, src/**", "dist/**"]) {
    deepStrictEqual([paths, rulesFor({ ...rule(paths), ".gitignore": "dist" })], [paths, []]);
  }
  for (const paths of ["lib/**", "./src/**", '"*.py"']) {
    deepStrictEqual([paths, rulesFor(rule(paths))], [paths, ["rule-paths-unmatched"]]);
  }
});

Deno.test("an AGENTS.md beside a CLAUDE.md, or imported by the local file, is left alone", () => {
  deepStrictEqual(rulesFor({ "AGENTS.md": "A.", "CLAUDE.md": "B." }), []);
  deepStrictEqual(rulesFor({ "AGENTS.md": "A.", "CLAUDE.local.md": "@AGENTS.md" }), []);
});

Deno.test("rules that are kept as templates draw no finding, unless no project could match them", () => {
  const scoped = (paths) => `---\npaths: ${paths}\n---\nText.\n`;
  const templates = [
    { "templates/go/.claude/rules/a.md": scoped("cmd/**"), "templates/go/main.go": "" },
    { ".claude/rules/a.md": scoped("src/**"), "docs/usage.md": "", "install.sh": "" },
    { ".claude/rules/a.md": scoped("go/**"), ".claude/rules/b.md": scoped("py/**"), "cli.js": "" },
  ];
  deepStrictEqual(templates.map((files) => rulesFor(files)), [[], [], []]);
  deepStrictEqual(rulesFor({ ".claude/rules/a.md": scoped("./src/**") }), ["rule-paths-unmatched"]);
  deepStrictEqual(rulesFor({ ...rule("src/**"), ".claude/rules/b.md": scoped("lib/**") }), ["rule-paths-unmatched"]);
});
