import { deepStrictEqual } from "node:assert";
import { instructionsOf } from "../../core/model/instructions/instructions.ts";
import { settingsLayers } from "../../core/model/settings/settings.ts";
import { sessionSkills } from "../../core/model/skills/skills.ts";
import { Entry } from "../../core/source/entry.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { check, compat, parseTarget, resolveSettings } from "../../mod.ts";
import { found, sourceOf } from "../support/findings.ts";

const SETTINGS = ".claude/settings.json";

/** Whether each row of `compat` is active on one release, by the row's name. */
function active(files, target, kind) {
  const rows = compat(sourceOf(files), { target }).groups.flatMap(({ rows }) => rows);
  return rows.filter((row) => row.kind === kind).map(({ cells }) => cells.find(holding(target)).active);
}
const holding = (version) => ({ from, to }) => parseTarget(`${from} - ${to}`).releases.includes(version);

Deno.test("check, compat and resolveSettings agree on whether a release reads a deny rule", () => {
  const rows = [
    ["Bash(cat docs/a *)", "2.0.76", "2.0.77"],
    ["Bash(cat docs/*.md)", "2.0.76", "2.0.77"],
    ["Bash(git * main)", "2.0.76", "2.0.77"],
    ["Bash(*)", "2.1.19", "2.1.20"],
    ["Agent", "2.1.62", "2.1.63"],
    ["Agent(Explore)", "2.1.62", "2.1.63"],
    ["Bash(rm", "2.1.358"],
    ["Write(.env)", "2.1.358"],
  ];
  for (const [rule, ...versions] of rows) {
    const files = { [SETTINGS]: { permissions: { deny: [rule] } } };
    versions.forEach((target, index) => {
      const answers = [
        found(files, { target }).length === 0,
        ...active(files, target, "rule"),
        resolveSettings(sourceOf(files), parseTarget(target))[0].deny.length === 1,
      ];
      deepStrictEqual(answers, Array(3).fill(index === 1), `${rule} on ${target}`);
    });
  }
});

Deno.test("compat knows that newer releases spare managed settings with a bad value", () => {
  const files = {
    "muster.yaml": "format: 1\nname: kit\n",
    "settings/managed.json": { cleanupPeriodDays: "30", permissions: { deny: ["WebFetch"] } },
  };
  for (const kind of ["settings", "rule"]) {
    deepStrictEqual([active(files, "2.1.165", kind), active(files, "2.1.166", kind)], [[false], [true]]);
  }
});

Deno.test("a rule that has no effect is an error under deny and ask, and is fixed only there", () => {
  const permissions = { deny: ["Write(a)"], ask: ["Write(b)", "Edit(a)"], allow: ["Write(c)"] };
  const { findings } = check(sourceOf({ [SETTINGS]: { permissions } }));
  deepStrictEqual(findings.map(({ severity, fix }) => [severity, fix !== undefined]), [
    ["error", true],
    ["error", true],
    ["warning", false],
  ]);
});

Deno.test("CLAUDE_CONFIG_DIR takes the place of ~/.claude for settings, skills, instructions and memory", () => {
  const within = (folder) => ({
    [`${folder}/settings.json`]: { env: { FROM: folder } },
    [`${folder}/skills/notes/SKILL.md`]: "---\ndescription: Takes notes.\n---\nWrite.",
    [`${folder}/CLAUDE.md`]: "Be brief.",
    [`${folder}/rules/style.md`]: "Be plain.",
    [`${folder}/projects/-app/memory/MEMORY.md`]: "Remember.",
  });
  const root = Entry.open(sourceOf({ ...within("home/.claude"), ...within("config"), "app/a.txt": "" }));
  const options = { cwd: "/app", home: "/home", env: { CLAUDE_CONFIG_DIR: "/config" } };
  const release = releaseAt("2.1.358");
  const read = [
    ...settingsLayers(root.at("app"), options, release),
    ...sessionSkills(root.at("app"), options, { plugins: [], settings: [] }, release).loaded,
    ...instructionsOf(root, options, release).files,
  ];
  deepStrictEqual(read.map(({ file }) => file.path), Object.keys(within("/config")));
});

Deno.test("local settings outrank a project's, and broken JSON loses even managed settings", () => {
  const source = sourceOf({
    [SETTINGS]: { env: { A: "project" } },
    ".claude/settings.local.json": { env: { A: "local" } },
    "etc/managed-settings.json": '{ "env": { "A": "managed" }, }',
  });
  const [{ layers, voided, env }] = resolveSettings(source, parseTarget("2.1.358"), { managed: "/etc" });
  deepStrictEqual([...layers, ...voided].map(({ layer }) => layer), ["local", "project", "managed"]);
  deepStrictEqual([env, voided.length], [{ A: "local" }, 1]);
});

Deno.test("managed settings can lock out other files' rules, and no other file can", () => {
  const denied = (managed, project) => {
    const source = sourceOf({
      "etc/managed-settings.json": { ...managed, permissions: { deny: ["Write"] } },
      [SETTINGS]: { ...project, permissions: { deny: ["WebSearch"] } },
    });
    return resolveSettings(source, parseTarget("2.1.358"), { managed: "/etc" })[0].deny.map(({ rule }) => rule);
  };
  const lock = { allowManagedPermissionRulesOnly: true };
  deepStrictEqual([denied(lock, {}), denied({}, lock)], [["Write"], ["Write", "WebSearch"]]);
});

Deno.test("a worktree reads the main checkout's local settings, unless that is the home folder", () => {
  const source = sourceOf({
    "repo/.git/HEAD": "",
    "repo/.claude/settings.local.json": {},
    "tree/.git": "gitdir: /repo/.git/worktrees/tree\n",
  });
  const layers = (home) => resolveSettings(source, parseTarget("2.1.358"), { cwd: "/tree", home })[0].layers;
  deepStrictEqual([layers("/me"), layers("/repo")], [
    [{ layer: "local", file: "/repo/.claude/settings.local.json" }],
    [],
  ]);
});
