import { deepStrictEqual, strictEqual, throws } from "node:assert";
import { nameFault, usableName } from "../../core/generate/spec/name.ts";
import { parseSpec } from "../../core/generate/spec/parse.ts";
import { parsePermissionRule } from "../../core/syntax/permission.ts";

Deno.test("parseSpec fills in every default", () => {
  deepStrictEqual(parseSpec("name: kit\ndeny:\nlimits: { depth: 2 }"), {
    format: 1,
    name: "kit",
    version: "0.1.0",
    description: "Our agents and guard rails",
    owner: { name: "Platform team" },
    target: ">=2.1.85",
    limits: { depth: 2, concurrent: 8 },
    deny: [],
    env: {},
    guard: { relay: "enforce", runtime: "auto" },
    hooks: {},
    rules: {},
    overrides: {},
    ignore: [],
  });
});

Deno.test("parseSpec reads a file with a byte order mark and CRLF or CR as it reads a clean one", () => {
  const text = "name: kit\nguard:\n  relay: off\ndeny:\n  - WebFetch\n";
  deepStrictEqual(parseSpec(`\ufeff${text.replaceAll("\n", "\r\n")}`), parseSpec(text));
  deepStrictEqual(parseSpec(text.replaceAll("\n", "\r")), parseSpec(text));
});

Deno.test("parseSpec names a mistake and its line", () => {
  for (
    const [text, message] of [
      ["", /:1: `name` is missing/],
      ["- a", /:1: the file must be a map/],
      ["name: kit\nlimits:\n  dept: 2", /:3: unknown key `limits.dept`; did you mean `depth`/],
      ["name: kit\nconstructor: 1", /:2: unknown key `constructor`/],
      ["name: kit\nlimits:\n  depth: 0", /:3: `limits.depth` must be at least 1/],
      ["name: kit\nversion: 1.0", /:2: `version` must be a string/],
      ["name: kit\ndeny:\n  - Bash\n  - Read(.env", /:4: `Read\(.env` is not a permission rule/],
      ["name: kit\nguard: { relay: on }", /:2: .* must be `enforce`, `log` or `off`/],
      ["name: kit\ntarget: soon", /:2: cannot read the target/],
      ["name: kit\ntarget: >=2.1.85", /:2: .*needs quotes/],
      ["name: kit\nrepository: not one", /:2: the repository/],
      ["name: kit\nhooks:\n  Stop:\n    - type: command", /:4: `hooks.Stop\[0\].hooks` is missing/],
      ["name: kit\nname: other", /:2: /],
      ["name: kit\nlimits:\n\tdepth: 2", /:3: Tabs/],
      ["name: kit\nenv: *nowhere", /alias/],
      ["future: 1\nformat: 2", /:2: format 2 needs a newer Muster/],
    ]
  ) throws(() => parseSpec(text), { name: "UsageError", message }, text);
});

Deno.test("usableName makes a name that nameFault accepts", () => {
  for (
    const [text, name] of [
      ["My Kit", "my-kit"],
      ["Équipe_Web", "equipe-web"],
      ["チーム", "team-kit"],
      ["claude-kit", "kit"],
      ["Claude Agent Skills", "team-agent-skills"],
      ["cc-plugin-x", "plugin-x"],
      ["anthropics-kit", "kit"],
      ["healthcare", "team-healthcare"],
      ["../x", "x"],
      [`${"a".repeat(63)} b`, "a".repeat(63)],
    ]
  ) {
    strictEqual(typeof nameFault(text), "string", text);
    strictEqual(usableName(text), name);
    strictEqual(nameFault(name), undefined);
  }
});

Deno.test("parsePermissionRule takes Tool and Tool(specifier) and nothing else", () => {
  deepStrictEqual(parsePermissionRule("mcp__db__*"), { tool: "mcp__db__*" });
  deepStrictEqual(parsePermissionRule("Bash(echo (a))"), { tool: "Bash", specifier: "echo (a)" });
  for (const text of ["", "Bash(", "Bash()", "(x)", "Bash (x)", "Bash(x) y"]) {
    strictEqual(parsePermissionRule(text), undefined, text);
  }
});
