import { deepStrictEqual } from "node:assert";
import { agent, markdown } from "../../core/lint/rules/_examples.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { Entry } from "../../core/source/entry.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
import { resolveContext, resolveInstructions } from "../../mod.ts";
import { sourceOf } from "../support/findings.ts";

const TARGET = parseTarget("2.1.358");
const SESSION = { cwd: "/p", home: "/home", managed: "/managed" };
const SKILL = markdown("description: D");
const partsOf = (kind, files, options = {}) =>
  resolveContext(sourceOf(files), TARGET, { ...SESSION, ...options })[0].parts.filter((part) => part.kind === kind);

Deno.test("of skills with one name the managed one wins, then the user's, then the project's", () => {
  const paths = ["/managed", "/home", "/p"].map((folder) => `${folder}/.claude/skills/go/SKILL.md`);
  for (const [index, winner] of paths.entries()) {
    const files = Object.fromEntries(paths.slice(index).map((path) => [path, SKILL]));
    deepStrictEqual(partsOf("skills", files).map(({ file }) => file), [winner]);
  }
});

Deno.test("every folder above a command is part of its id", () => {
  deepStrictEqual(partsOf("skills", { "/p/.claude/commands/a/b/c.md": SKILL }).map(({ name }) => name), ["a:b:c"]);
});

Deno.test("a plugin's agent preloads its own plugin's skill before another plugin's of that name", () => {
  const files = {
    "/other/skills/style/SKILL.md": SKILL,
    "/kit/skills/style/SKILL.md": SKILL,
    "/kit/agents/a.md": agent("a", "skills: style"),
  };
  const parts = partsOf("preloaded", files, { pluginDirs: ["/other", "/kit"], subagent: "kit:a" });
  deepStrictEqual(parts.map(({ name }) => name), ["kit:style"]);
});

Deno.test("claudeMdExcludes cannot exclude the managed CLAUDE.md", () => {
  const files = {
    "/managed/CLAUDE.md": "Policy.",
    "/p/CLAUDE.md": "Project.",
    "/p/.claude/settings.json": { claudeMdExcludes: ["**/CLAUDE.md"] },
  };
  deepStrictEqual(resolveInstructions(sourceOf(files), TARGET, SESSION)[0].files.map(({ text }) => text), ["Policy."]);
});

Deno.test("a session names each skill as its start-up event and its menu do, and says who can invoke it", () => {
  const root = Entry.open(sourceOf({
    "/p/.claude/skills/a/SKILL.md": markdown("name: shown", "user-invocable: false"),
    "/p/.claude/commands/b.md": markdown("name: unread"),
    "/p/.claude/commands/off.md": SKILL,
    "/p/.claude/settings.json": { skillOverrides: { b: "user-invocable-only", off: "off" } },
    "/kit/.claude-plugin/plugin.json": { name: "kit", commands: { c: { content: "Go." }, d: { content: "Go." } } },
    "/kit/skills/e/SKILL.md": markdown("name: fancy", "description: D"),
  }));
  const skillsOn = (version) => resolveSession(root, { ...SESSION, pluginDirs: ["/kit"] }, releaseAt(version)).skills();
  const { loaded, notLoaded } = skillsOn("2.1.358");
  deepStrictEqual(loaded.map((s) => [s.id, s.displayName, s.kind, s.scope, s.invocable, s.modelInvocable]), [
    ["a", "shown", "skill", "project", false, true],
    ["b", "b", "command", "project", true, false],
    ["kit:c", "kit:c", "command", "plugin", true, false],
    ["kit:d", "kit:d", "command", "plugin", true, false],
    ["kit:e", "kit:fancy", "skill", "plugin", true, true],
  ]);
  deepStrictEqual(notLoaded.map(({ file, kind }) => [file.name, kind]), [["off.md", "turned-off"]]);
  deepStrictEqual(skillsOn("2.1.215").loaded.at(-1).displayName, "fancy");
});

const idsOn = (version, files) =>
  resolveSession(Entry.open(sourceOf(files)), { ...SESSION, pluginDirs: ["/kit"] }, releaseAt(version)).skills().loaded
    .map(({ id }) => id);

Deno.test("a workflow is a command with the name in its meta, unless workflows are turned off", () => {
  const script = (name) => `export const meta = {\n  name: '${name}',\n  description: "D",\n}\n`;
  const files = { "/kit/workflows/a.js": script("audit"), "/p/.claude/workflows/b.js": script("sweep") };
  deepStrictEqual([idsOn("2.1.112", files), idsOn("2.1.358", files)], [[], ["sweep", "kit:audit"]]);
  deepStrictEqual(idsOn("2.1.358", { ...files, "/p/.claude/settings.json": { disableWorkflows: true } }), []);
});

Deno.test("a file that a manifest names twice loads once", () => {
  const files = {
    "/kit/.claude-plugin/plugin.json": { name: "kit", skills: "./skills/own", commands: ["./all", "./all/sub/b.md"] },
    "/kit/skills/own/SKILL.md": markdown("name: other"),
    "/kit/all/sub/b.md": SKILL,
  };
  deepStrictEqual([idsOn("2.1.112", files), idsOn("2.1.358", files)], [["kit:b", "kit:other"], ["kit:b", "kit:own"]]);
});
