import { relative } from "../../base/path.ts";
import type { Entry } from "../../source/entry.ts";
import type { Move } from "./move.ts";

/** A line that names an agent whose id changes. */
export interface Reference {
  /** Relative to the project, and where the file lies after the move. */
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
  /** The line as it stands. */
  readonly text: string;
  /** The old id, which the line uses. */
  readonly id: string;
  /** The id to write in its place. */
  readonly newId: string;
}

const NOT_ENTERED = new Set([".git", "node_modules", "worktrees"]);
const INSTRUCTIONS = new Set(["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"]);
const MAX_BYTES = 1_000_000;

/** The lines of a project's instructions, settings, agents, skills, commands and hooks that name a moved agent. */
export function referencesTo(moves: readonly Move[], project: Entry): Reference[] {
  if (moves.length === 0) return [];
  const patterns = moves.map(({ id }) =>
    new RegExp(String.raw`(?:(?<![\w:/-])|@agent-)${id.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}(?![\w/-]|\.\w)`)
  );
  return [...readByClaude(project, false)].flatMap((entry) => {
    const path = relative(project.path, entry.path);
    const own = moves.find(({ from }) => from === path);
    return (entry.text ?? "").split(/\r?\n/).flatMap((text, index) =>
      moves.filter((move, at) => move !== own && patterns[at].test(text))
        .map(({ id, newId }) => ({ file: own?.to ?? path, line: index + 1, text: text.trim(), id, newId }))
    );
  });
}

function* readByClaude(folder: Entry, isConfig: boolean): Generator<Entry> {
  for (const child of folder.children) {
    if (child.isFile) {
      if ((isConfig || INSTRUCTIONS.has(child.name)) && child.stat!.size <= MAX_BYTES) yield child;
    } else if (!child.stat?.link && !NOT_ENTERED.has(child.name)) {
      yield* readByClaude(child, isConfig || child.name === ".claude");
    }
  }
}
