import { deepStrictEqual } from "node:assert";
import { markdown, plugin } from "../../../core/lint/rules/_examples.ts";
import { check, diff, fix } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const SKILL = markdown("description: Tidies.");
const PATH = ".claude/skills/tidy/SKILL.md";
const written = (body, ...lines) => `---\n${["description: Tidies.", ...lines].join("\n")}\n---\n${body}\n`;
const skill = (...parts) => ({ [PATH]: written(...parts) });
const command = (...parts) => ({ ".claude/commands/ship.md": written(...parts) });
const declaring = (keys, files) => ({ ".claude-plugin/plugin.json": { name: "kit", ...keys }, ...files });
const rulesOn = (files, target) =>
  check(sourceOf(files), { target }).findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule);

const ALL = ["2.1.62", "2.1.112", "2.1.240", "2.1.358"];

/** By rule: files with the fault, the same after following the advice, and the releases on which the fault shows. */
const FAULTS = {
  "skill-not-loaded": [
    [{ ".claude/skills/tidy.md": SKILL }, skill("Sort.")],
    [{ ".claude/skills/docs/tidy/SKILL.md": SKILL }, skill("Sort.")],
    [{ ".claude/skills/SKILL.md": SKILL }, skill("Sort.")],
    [{ ".claude/skills/tidy/skill.md": SKILL }, skill("Sort.")],
    [{ ".claude/skills/tidy/tidy.md": markdown("name: tidy", "description: D") }, skill("Sort.")],
    [{ ".claude/skills/tidy/skill.json": { name: "tidy" } }, {
      ...skill("Sort."),
      ".claude/skills/tidy/skill.json": {},
    }],
    [plugin({ "skills/tidy/skill.yaml": "name: tidy" }), plugin({ "skills/tidy/SKILL.md": SKILL })],
    [{ ".claude/skills/tidy.skill": "PK" }, skill("Sort.")],
    [{ ".claude/skill/tidy/SKILL.md": SKILL }, skill("Sort.")],
    [{ ".claude/command/ship.md": SKILL }, command("Ship.")],
    [{ ".claude/commands/ship.markdown": SKILL }, command("Ship.")],
    [{ ".claude/skills/synced/SKILL.md": SKILL }, skill("Sort."), ["2.1.240", "2.1.358"]],
    [plugin({ ".claude-plugin/commands/ship.md": SKILL }), plugin({ "commands/ship.md": SKILL })],
    [plugin({ ".claude-plugin/skills/a/SKILL.md": SKILL }), plugin({ "skills/a/SKILL.md": SKILL })],
    [
      plugin({ "commands/a.md": SKILL, "commands/skill.md": SKILL }),
      plugin({ "commands/a.md": SKILL, "commands/skills.md": SKILL }),
    ],
    [
      plugin({ "skills/SKILL.md": SKILL, "skills/a/SKILL.md": SKILL }),
      plugin({ "skills/b/SKILL.md": SKILL, "skills/a/SKILL.md": SKILL }),
    ],
    [plugin({ "SKILL.md": SKILL }), plugin({ "skills/a/SKILL.md": SKILL }), ["2.1.62", "2.1.112"]],
    [
      declaring({ skills: "./extra" }, { "extra/a/SKILL.md": SKILL, "skills/b/SKILL.md": SKILL }),
      declaring({ skills: ["./extra", "./skills/"] }, { "extra/a/SKILL.md": SKILL, "skills/b/SKILL.md": SKILL }),
      ["2.1.62", "2.1.112"],
    ],
    [
      declaring({ skills: "./extra/a/SKILL.md" }, { "extra/a/SKILL.md": SKILL }),
      declaring({ skills: "./extra/a/" }, { "extra/a/SKILL.md": SKILL }),
    ],
    [
      declaring({ commands: { go: { source: "./og.md" } } }, { "go.md": SKILL }),
      declaring({ commands: { go: { source: "./go.md" } } }, { "go.md": SKILL }),
    ],
    [skill("Sort.", "model: 4.5"), skill("Sort.", "model: sonnet"), ["2.1.62"]],
  ],
  "skill-frontmatter-lost": [
    [
      plugin({ "skills/a/SKILL.md": written("Sort.", "", "  Topics: a, b", "license: MIT") }),
      plugin({ "skills/a/SKILL.md": markdown("description: >", "  Tidies.", "  Topics: a, b") }),
    ],
    [{ [PATH]: `\n${SKILL}` }, skill("Sort.")],
    [{ [PATH]: `\uFEFF${SKILL}` }, skill("Sort."), ["2.1.62", "2.1.112"]],
    [command("Ship.", "argument-hint: a --- b", "model: haiku"), command("Ship.", "argument-hint: a - b")],
  ],
  "skill-field-ignored": [
    [skill("Sort.", "user_invocable: false"), skill("Sort.", "user-invocable: false")],
    [skill("Sort.", "user-invokable: false"), skill("Sort.", "user-invocable: false")],
    [skill("Sort.", "disableModelInvocation: true"), skill("Sort.", "disable-model-invocation: true")],
    [command("Ship.", "allowed_tools: Read"), command("Ship.", "allowed-tools: Read")],
    [command("Ship.", "argument-hints: env"), command("Ship.", "argument-hint: env")],
    [skill("Sort.", "when-to-use: Always"), skill("Sort.", "when_to_use: Always")],
    [command("Ship.", "paths: src/**"), command("Ship.")],
    [skill("Sort.", "disallowed-tools: Bash"), skill("Sort."), ["2.1.62", "2.1.112"]],
  ],
  "skill-value-ignored": [
    [
      skill("Sort.", "disable-model-invocation: yes"),
      skill("Sort.", "disable-model-invocation: true"),
      ["2.1.62", "2.1.112"],
    ],
    [skill("Sort.", "user-invocable: always"), skill("Sort.", "user-invocable: true")],
    [skill("Sort.", "context: forked"), skill("Sort.", "context: fork")],
    [skill("Sort.", "allowed-tools: bash(git *)"), skill("Sort.", "allowed-tools: Bash(git *)")],
  ],
  "skill-description-lost": [
    [plugin({ "skills/a/SKILL.md": "Sort.\n" }), plugin({ "skills/a/SKILL.md": SKILL })],
    [{ [PATH]: markdown("description: [TODO]") }, { [PATH]: markdown('description: "[TODO]"') }],
    [{ [PATH]: markdown("description: Fixes #12") }, { [PATH]: markdown('description: "Fixes #12"') }],
    [skill("Sort.", `when_to_use: ${"word ".repeat(310)}`), skill("Sort."), ALL.slice(1)],
  ],
  "skill-name-conflict": [
    [{ ...skill("Sort."), ".claude/commands/tidy.md": SKILL }, skill("Sort.")],
    [{ ".claude/commands/compact.md": SKILL }, { ".claude/commands/review.md": SKILL }],
  ],
  "skill-not-invocable": [[{ ".claude/commands/ship it.md": SKILL }, command("Ship."), ["2.1.358"]]],
  "skill-dollar-replaced": [
    [skill("`git shortlog | awk '{print $1}'`"), skill("`git shortlog | awk '{print $(1)}'`"), ALL.slice(0, 3)],
    [command("`awk 'NR>1 {s += $2}'` on $ARGUMENTS"), command("`awk 'NR>1 {s += $(2)}'` on $ARGUMENTS")],
    [skill("It costs $1.50."), skill("It costs USD 1.50."), ALL.slice(0, 3)],
    [skill("It costs $150."), skill("It costs USD 150."), ["2.1.62", "2.1.112"]],
    [skill('```sh\nf() { rm "$1"; }\n```'), skill('```sh\nf() { rm "${1}"; }\n```')],
    [skill("Write \\$1 there."), skill("Write ${1} there."), ["2.1.62", "2.1.112"]],
  ],
  "skill-arguments-from-one": [
    [command("Ship $1 to $2.", 'argument-hint: "[a] [b]"'), command("Ship $0 to $1.", 'argument-hint: "[a] [b]"')],
    [skill("Fix issue $1."), skill("Fix issue $ARGUMENTS.")],
    [command("Set the budget to $1, and read $2/docs."), command("Set the budget to $0, and read $1/docs.")],
    [command("```bash\nship $1\n```", "argument-hint: app"), command("```bash\nship $0\n```", "argument-hint: app")],
  ],
  "skill-variable-unsubstituted": [
    ...["${ARGUMENTS}", "{{arg}}", "{{ arguments }}", "{{{ARGS}}}", "{{ARG_1}}"].map((written) => [
      command(`Ship ${written}.`),
      command("Ship $ARGUMENTS."),
    ]),
    ...['argument-hint: "<app> [stage]"', "arguments:\n  - name: app\n    required: true"].map((line) => [
      command("Ship {{app}}, and test {{app}}.", line),
      command("Ship $0, and test $0.", line),
    ]),
    [
      plugin({ "commands/a.md": written("Read $CLAUDE_PLUGIN_ROOT/b.txt"), "b.txt": "" }),
      plugin({ "commands/a.md": written("Read ${CLAUDE_PLUGIN_ROOT}/b.txt"), "b.txt": "" }),
    ],
    [
      plugin({ "commands/a.md": written("Read ${CLAUDE_SKILL_DIR}/b.txt"), "b.txt": "" }),
      plugin({ "commands/a.md": written("Read ${CLAUDE_PLUGIN_ROOT}/b.txt"), "b.txt": "" }),
    ],
  ],
  "skill-shell-refused": [
    [skill("```\nResult: !`npm run lint`\n```"), skill("An exclamation mark, then `npm run lint` in backticks.")],
    [skill("Write `` !`make` `` there."), skill("Write the command there.")],
    [skill("```!\n./scripts/a.sh\n```"), skill("```!\n./scripts/a.sh\n```", "allowed-tools: Bash(./scripts/a.sh *)")],
    [command("!`git push`", "allowed-tools: Bash(gh *)"), command("!`git push`", "allowed-tools: Bash(git *)")],
    [command("!`echo $(date)`", "allowed-tools: Bash(echo *)"), command("!`date`")],
    [skill("Use `x !` and `y`."), skill("Use `x!` and `y`."), ["2.1.62", "2.1.112"]],
  ],
  "skill-file-missing": [
    [skill("See [it](./a.md)."), { ...skill("See [it](./a.md)."), ".claude/skills/tidy/a.md": "" }],
    [
      plugin({ "commands/a.md": written("Run ${CLAUDE_PLUGIN_ROOT}/bin/og.sh"), "bin/go.sh": "" }),
      plugin({ "commands/a.md": written("Run ${CLAUDE_PLUGIN_ROOT}/bin/go.sh"), "bin/go.sh": "" }),
    ],
  ],
};

for (const [rule, rows] of Object.entries(FAULTS)) {
  Deno.test(`${rule} reports each fault on the releases where it shows, and nothing once it is mended`, () => {
    for (const [bad, good, breaks = ALL] of rows) {
      const expected = ALL.map((version) => breaks.includes(version) ? [rule] : []);
      deepStrictEqual({ bad, rules: ALL.map((version) => rulesOn(bad, version)) }, { bad, rules: expected });
      deepStrictEqual({ good, rules: rulesOn(good, `>=${ALL[0]}`) }, { good, rules: [] });
    }
  });
}

Deno.test("what only resembles a fault draws no finding", () => {
  const trees = [
    { ...skill("Sort."), ".claude/skills/README.md": SKILL, ".claude/skills/tidy/examples/x/SKILL.md": SKILL },
    { ...skill("Sort."), ".claude/skills/_template/a/SKILL.md": SKILL, ".claude/skills/notes.md": "# Notes\n" },
    ...["archive", "deprecated-skills", "docs/old", "tests/fixtures"].map((folder) => (
      { ...skill("Sort."), [`.claude/skills/${folder}/a/SKILL.md`]: SKILL }
    )),
    command("Greet with {{name}}.", 'argument-hint: "[file-name]"'),
    command("Fill in {{app}} with $0.", 'argument-hint: "[app]"'),
    command("Keep ${{ args }}.\n```\n{{app}} {{arg}}\n```", 'argument-hint: "[app]"'),
    skill("Other tools write `{{args}}`, and {{arg1}}."),
    skill("Sort.", "version: 1.0.0", "tags: [a]", "context: Some background", "author: Platform team"),
    skill("Status: !`git status` and !`node --version`, `!` and A=!`make`"),
    { ...skill("!`make`"), ".claude/settings.json": { permissions: { allow: ["Bash(make:*)"] } } },
    skill("See `[x](gone.md)`, [y](https://example.com/a.md) and\n```\n[z](gone.md)\n```"),
    { ...skill("See [it](docs/a.md)."), "docs/a.md": "" },
    command("Compare $0 with $1.\n```sh\ndiff $0 $1\n```"),
    { ".claude/commands/ship.md": "---\n\nShip it: now, or: later.\nThen rest.\n\n---\n" },
    declaring({ commands: "./.claude-plugin/commands" }, { ".claude-plugin/commands/a.md": SKILL }),
    declaring({ skills: "./skills/group" }, { "skills/group/a/SKILL.md": SKILL }),
  ];
  for (const files of trees) deepStrictEqual({ files, found: found(files) }, { files, found: [] });
});

Deno.test("a price or a query's parameter is not an argument that was counted from 1", () => {
  const trees = [
    command("Indexing takes ~$1 a run."),
    command("A click costs $1."),
    command("For every $1 spent, report the return."),
    command("| CPC | $1-5 |", "argument-hint: goal"),
    command("Offer tips of $1, $3 or $5."),
    skill("Offer a trial for $1.\nThe full plan is $29."),
    skill("Prefer `WHERE id IN ($1, $2)`."),
    skill("```sql\nSELECT * FROM t WHERE a = $1\n```", "argument-hint: table"),
  ];
  for (const files of trees) {
    deepStrictEqual({ files, found: found(files, { rule: "skill-arguments-from-one" }) }, { files, found: [] });
  }
});

Deno.test("a missing file is reported once for a skill that is both a plugin's and a project's", () => {
  const files = declaring({ skills: "./.claude/skills" }, skill("See [it](./a.md)."));
  deepStrictEqual(rulesOn(files, "2.1.358"), ["skill-file-missing"]);
});

Deno.test("a space in a plugin's name is one finding, and no advice repeats that name", () => {
  const files = declaring({ name: "Team Kit" }, {
    "agents/a.md": markdown("name: a", "description: D"),
    "commands/go.md": written('Use subagent_type: "a".'),
  });
  const findings = check(sourceOf(files), { dir: "/", target: "2.1.358" }).findings;
  deepStrictEqual(findings.map(({ rule }) => rule), ["plugin-lost"]);
  const inFolder = Object.fromEntries(Object.entries(files).map(([path, body]) => [`team kit/${path}`, body]));
  deepStrictEqual(rulesOn(inFolder, "2.1.358"), ["plugin-lost"]);
});

Deno.test("the mechanical fixes write what the advice says", () => {
  const fixed = (files) => Object.values(fix(sourceOf(files), { target: "2.1.112", unsafe: true }).files);
  deepStrictEqual(fixed(skill("`awk '{print $1, $2}'`", "user_invocable: false")), [
    written("`awk '{print $(1), $(2)}'`", "user-invocable: false"),
  ]);
  deepStrictEqual(fixed(command("Ship $1 to $2.")), [written("Ship $0 to $1.")]);
});

Deno.test("diff says which skills a move between releases gains or changes", () => {
  const files = plugin({
    "SKILL.md": markdown("name: a", "description: D"),
    "commands/b.md": written("", "context: fork"),
  });
  deepStrictEqual(
    diff(sourceOf(files), "2.1.100", "2.1.358").changes.filter(({ kind }) => kind !== "limit")
      .map(({ component, name, change, after }) => [component, name, change, after]),
    [["command", "kit:b", "changed", "a subagent"], ["skill", "kit:a", "gained", "loads"]],
  );
});
