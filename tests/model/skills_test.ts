import { deepStrictEqual } from "node:assert";
import { agent, markdown } from "../../core/lint/rules/_examples.ts";
import { resolveContext, resolveInstructions } from "../../mod.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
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
