import { isWithin } from "../base/path.ts";
import { SPEC_FILE } from "../generate/spec/spec.ts";
import type { Entry } from "../source/entry.ts";

/** Of a file or a folder above it. Any Markdown file may be imported by way of another. */
const OWN_NAME = /\.md$|^\.mcp\.json$|^muster\.|^managed-|^\.claude|^(\w+[-_])?claude(-|$)/;

/** The files of a project that may point to a script or import a text. */
const POINTING = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".mcp.json",
  "CLAUDE.md",
  "CLAUDE.local.md",
  ".claude/CLAUDE.md",
  "AGENTS.md",
];

/**
 * Whether it is worth checking a folder for the findings in one file. This reads a few files above it and searches
 * nothing, so it passes over a script outside `.claude/` that only the frontmatter of a skill or an agent names.
 */
export function mayBeChecked(file: Entry, folder: Entry): boolean {
  const way = [...file.upwards()].filter(({ path }) => isWithin(folder.path, path));
  const pointing = way.slice(1).flatMap((above) => POINTING.map((path) => above.at(path)));
  return way.slice(0, -1).some(({ name }) => OWN_NAME.test(name)) || !isProjectOnly(folder) ||
    way.slice(1).some((above) => above.at(".claude-plugin").isFolder) ||
    pointing.some(({ text }) => text?.includes(file.name));
}

/** In any other folder that is checked, such as `~/.claude` or a plugin with no manifest, most files count. */
function isProjectOnly(folder: Entry): boolean {
  return folder.name !== ".claude" && !["agents", "skills", "commands"].some((name) => folder.at(name).isFolder) &&
    [".claude", SPEC_FILE, ...POINTING].some((path) => folder.at(path).stat);
}
