import { type Fix, safeFix, unsafeFix } from "../../../base/edit.ts";
import { once } from "../../../base/once.ts";
import { type Extent, lineAt } from "../../../base/position.ts";
import { type Agent, type AgentFile, isSkipped, type Skipped } from "../../../model/agents/agent.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import type { Entry } from "../../../source/entry.ts";
import { isUtf16, SAVE_AS_UTF8 } from "../../../syntax/encoding.ts";
import { type FieldLine, findBlock, meantLines } from "../../../syntax/frontmatter_block.ts";
import { quoteDescription } from "../../../syntax/frontmatter_edit.ts";
import { perRelease, type Release } from "../../../tables/releases/release.ts";
import type { AgentTree, Workspace } from "../../../workspace/workspace.ts";

/** An agent file, with the tree that it belongs to. */
export interface AgentSubject extends AgentFile {
  readonly tree: AgentTree;
}

/** Every agent file of a workspace, but for those in `node_modules`, which are not the author's. */
export const agentSubjects: (workspace: Workspace) => readonly AgentSubject[] = once(({ agentTrees }: Workspace) =>
  agentTrees.flatMap((tree) =>
    tree.files.filter(({ file }) => !/\/node_modules\//i.test(file.path.slice(tree.folder.path.length)))
      .map((file) => ({ ...file, tree }))
  )
);

/** What a release makes of the file. */
export const outcomeOf: (subject: AgentSubject, release: Release) => Agent | Skipped = perRelease((
  subject: AgentSubject,
  release,
) => subject.load(release));

/** The agent that a release loads from the file, if any. */
export function loaded(subject: AgentSubject, release: Release): Agent | undefined {
  const outcome = outcomeOf(subject, release);
  return isSkipped(outcome) ? undefined : outcome;
}

/** The keys that the author wrote at the top of a file, whether or not any release finds them. */
export const writtenFields: (file: Entry) => readonly FieldLine[] = once((file: Entry) => meantLines(file.text ?? ""));

/** The last line of a file's frontmatter that sets a key. */
export function writtenField(file: Entry, key: string): FieldLine | undefined {
  return writtenFields(file).findLast((field) => field.key === key);
}

/** The key and value on the line that sets a key. */
export function fieldExtent(file: Entry, key: string): Extent | undefined {
  const field = writtenField(file, key);
  return field && { start: field.keyExtent.start, end: field.valueExtent.end };
}

/** Why a release gets no fields from frontmatter that the author did write. */
export function lostFrontmatter(
  file: Entry,
  release: Release,
): { reason: string; help: string; extent?: Extent; fix?: Fix } | undefined {
  const text = file.text ?? "";
  const { reading, fault } = frontmatterOf(file, release);
  if (reading === "failed") {
    const block = findBlock(text)!;
    if (block.closedMidLine) return { ...MID_LINE_FENCE, extent: { start: block.end, end: block.end + 3 } };
    const extent = lineAt(text, fault!.offset);
    const isElsewhere = fault!.help !== undefined && !text.startsWith("description", extent.start);
    const edits = isElsewhere ? undefined : quoteDescription(text);
    return {
      fix: edits && unsafeFix(...edits),
      reason: `its frontmatter ${fault!.help ? "does not parse" : "is not YAML"} (${fault!.what})`,
      help: fault!.help ?? QUOTE_HELP,
      extent,
    };
  }
  if (reading !== "absent") return undefined;
  if (isUtf16(text)) return { reason: "the file is UTF-16", help: SAVE_AS_UTF8 };
  if (/^---\r[^\n]/.test(text)) {
    return { reason: "its lines end in a lone CR", help: "save the file with LF line ends" };
  }
  if (writtenFields(file).length === 0) return undefined;
  const extent = lineAt(text, 0);
  if (findBlock(text)) {
    return {
      reason: "a byte order mark hides its frontmatter",
      help: "save the file as UTF-8 without a byte order mark",
      fix: safeFix({ start: 0, end: 1, text: "" }),
      extent,
    };
  }
  const blank = /^\s+(?=---\s*\n)/.exec(text)?.[0];
  const fix = blank === undefined || blank === "\uFEFF"
    ? undefined
    : unsafeFix({ start: 0, end: blank.length, text: "" });
  return /^\uFEFF?---\s*\n/.test(text)
    ? { reason: "its frontmatter is never closed", help: "end the frontmatter with a line `---`", extent }
    : {
      reason: "the file does not begin with a line `---`",
      help: "make `---` the very first line, and end the fields with another",
      fix,
      extent,
    };
}

/** What to say when frontmatter ends at a `---` inside a value. */
export const MID_LINE_FENCE = {
  reason: "the `---` inside a line ends its frontmatter",
  help: "write the value without three dashes in a row",
} as const;

/** What to write in place of a value that is not YAML. */
export const QUOTE_HELP =
  'put each value on one line in double quotes, with `\\"` for a quote and `\\n` for a line break';

/** Whether a file's name says that it is for people. */
export function isDocumentation(file: Entry): boolean {
  return /^(readme|changelog|contributing|license|index|claude|agents)\./i.test(file.name);
}
