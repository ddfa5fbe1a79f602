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

interface FencedBlock extends Extent {
  /** What follows the opening fence. */
  readonly info: string;
}

const fencedBlocks = once((file: Entry): FencedBlock[] => {
  const blocks: FencedBlock[] = [];
  let open: RegExpExecArray | undefined;
  for (const fence of matchesInBody(file, /^[ \t]*(`{3,}|~{3,})([^`\n]*)$/gm)) {
    if (!open) open = fence;
    else if (fence[1].startsWith(open[1]) && fence[2].trim() === "") {
      blocks.push({ start: open.index, end: fence.index, info: open[2] });
      open = undefined;
    }
  }
  return open ? [...blocks, { start: open.index, end: Infinity, info: open[2] }] : blocks;
});

/** The language of the fenced code block in which an offset lies, which is empty when the block names none. */
export function fenceLanguage(file: Entry, offset: number): string | undefined {
  return fencedBlocks(file).find(({ start, end }) => start <= offset && offset < end)?.info.trim().toLowerCase();
}

/** Whether an offset lies in a fenced code block. */
export function isFenced(file: Entry, offset: number): boolean {
  return fenceLanguage(file, offset) !== undefined;
}

/** The text of an offset's line that comes before it. */
export function lineBefore({ text = "" }: Entry, offset: number): string {
  const near = text.slice(Math.max(offset - 500, 0), offset);
  return near.slice(near.lastIndexOf("\n") + 1);
}

/** Whether an offset lies between backticks on its line. */
export function isInlineCode(file: Entry, offset: number): boolean {
  return lineBefore(file, offset).split("`").length % 2 === 0;
}

/** A project's skill named `tidy`, for an example. */
export function skillExample(body: string, ...frontmatter: string[]): Record<string, string> {
  const lines = ["description: Tidies the changelog.", ...frontmatter];
  return { ".claude/skills/tidy/SKILL.md": `---\n${lines.join("\n")}\n---\n${body}\n` };
}
