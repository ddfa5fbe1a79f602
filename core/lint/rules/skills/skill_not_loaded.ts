import { once } from "../../../base/once.ts";
import type { SkillFile, SkillNotLoaded } from "../../../model/skills/skill.ts";
import type { Entry } from "../../../source/entry.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";

const SKILL = markdown("description: Tidies the changelog.");

// Plugins can share a folder, and each take some of its files.
const loadable = once(({ skillFiles }: Workspace): Set<Entry> => new Set(skillFiles.map(({ file }) => file)));

export const skillNotLoaded: Rule<SkillFile | SkillNotLoaded> = {
  id: "skill-not-loaded",
  title: "A skill or command does not load",
  severity: "error",
  summary: "A skill or command that Claude Code does not find, or skips.",
  why: "A skill loads only from `skills/NAME/SKILL.md`, and a command from a `.md` file in `commands/`. A manifest's " +
    "`commands` replaces that folder, and a `skill.md` among commands turns their folder into one skill. Claude Code " +
    "shows no error for any of these. A file that may have been put aside on purpose gets a warning, and " +
    "one in a folder such as `skills/archive/` or `skills/fixtures/` gets none.",
  bad: { ".claude/commands/skill.md": SKILL, ".claude/commands/ship.md": SKILL, ".claude/skills/tidy.md": SKILL },
  good: { ".claude/commands/ship.md": SKILL, ".claude/skills/tidy/SKILL.md": SKILL },
  subjects: (workspace) => [
    ...workspace.skillFiles,
    ...workspace.skillTrees.flatMap(({ ignored }) => ignored)
      .filter(({ file, extent }) => extent || !loadable(workspace).has(file) && !isGitIgnored(file)),
  ],
  *check(subject, release) {
    const result = "load" in subject ? subject.load(release) : subject;
    // Other rules report an unreadable file, and a declared path that leads nowhere.
    if (!("reason" in result) || !result.help || result.file.path.includes("/node_modules/")) return;
    const { file, kind, reason, help, extent, fix } = result;
    const what = kind === "missing" ? "Nothing loads from this path" : "Claude Code does not load this file";
    const severity = kind === "misplaced" || kind === "unlisted" ? "warning" : "error";
    yield { file, extent, message: `${what}: ${reason}`, help, fix, severity, isAbsence: kind === "missing" };
  },
};
