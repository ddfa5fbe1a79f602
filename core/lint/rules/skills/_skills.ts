import { once } from "../../../base/once.ts";
import type { Extent } from "../../../base/position.ts";
import type { SkillFile } from "../../../model/skills/skill.ts";
import { matchesInBody } from "../../../model/skills/substitution.ts";
import type { Entry } from "../../../source/entry.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** The skills and commands that have a Markdown file of their own. */
export const markdownSkills: (workspace: Workspace) => readonly SkillFile[] = once(({ skillFiles }: Workspace) =>
  skillFiles.filter(({ content }) => !content)
);

const fencedBlocks = once((file: Entry): Extent[] => {
  const blocks: Extent[] = [];
  let open: RegExpExecArray | undefined;
  for (const fence of matchesInBody(file, /^[ \t]*(`{3,}|~{3,})([^`\n]*)$/gm)) {
    if (!open) open = fence;
    else if (fence[1].startsWith(open[1]) && fence[2].trim() === "") {
      blocks.push({ start: open.index, end: fence.index });
      open = undefined;
    }
  }
  return open ? [...blocks, { start: open.index, end: Infinity }] : blocks;
});

/** Whether an offset lies in a fenced code block. */
export function isFenced(file: Entry, offset: number): boolean {
  return fencedBlocks(file).some(({ start, end }) => start <= offset && offset < end);
}

/** The text of an offset's line that comes before it. */
export function lineBefore({ text = "" }: Entry, offset: number): string {
  const near = text.slice(Math.max(offset - 500, 0), offset);
  return near.slice(near.lastIndexOf("\n") + 1);
}

/** A project's skill named `tidy`, for an example. */
export function skillExample(body: string, ...frontmatter: string[]): Record<string, string> {
  const lines = ["description: Tidies the changelog.", ...frontmatter];
  return { ".claude/skills/tidy/SKILL.md": `---\n${lines.join("\n")}\n---\n${body}\n` };
}
