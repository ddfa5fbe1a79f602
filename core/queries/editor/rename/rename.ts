import { replace } from "../../../base/edit.ts";
import { UsageError } from "../../../base/errors.ts";
import { once } from "../../../base/once.ts";
import type { Extent } from "../../../base/position.ts";
import { code } from "../../../base/text.ts";
import { groupBy } from "../../../base/values.ts";
import type { RuleRun } from "../../../lint/run_rules.ts";
import type { Entry } from "../../../source/entry.ts";
import { type Context, contextOf } from "../context.ts";
import { type Use, useAt, usesOf } from "../navigation.ts";
import { type Rename, withDerivedFiles } from "./derived.ts";
import { editsFor } from "./edits.ts";
import { notesOn } from "./notes.ts";
import { patternChanges } from "./patterns.ts";
import { placeOf, placesText } from "./places.ts";
import { whyRefused } from "./refusal.ts";
import { subjectOf } from "./subject.ts";

/** The name that a rename at the cursor would change. */
export interface RenameTarget {
  /** What is written at the cursor, which may be the full id. */
  readonly extent: Extent;
  /** The agent's own name: its id without the plugin and the folders. */
  readonly name: string;
}

/** The agent that can be renamed at an offset, if one is named there. */
export function renameTargetAt(run: RuleRun, file: Entry, offset: number): RenameTarget | undefined {
  const use = useAt(contextOf(run, file), offset);
  const subject = subjectOf(use, run);
  return subject && { extent: { start: use!.mention.start, end: use!.mention.end }, name: subject.name };
}

/**
 * Renames the agent that is named at an offset, with all that refers to it.
 *
 * @param newName Its own name, or its full id with the same plugin and folders.
 * @throws {UsageError} when no agent is named there, the name is invalid or taken, or a pattern would lose the agent.
 */
export function renameAt(run: RuleRun, file: Entry, offset: number, newName: string): Rename {
  const subject = subjectOf(useAt(contextOf(run, file), offset), run);
  if (!subject) throw new UsageError("only an agent that these files define can be renamed; put the cursor on its id");
  const { term, context, prefix } = subject;
  const name = newName.trim().slice(newName.trim().startsWith(prefix) ? prefix.length : 0);
  if (name === subject.name) return { edits: [], moves: [], notes: [] };
  const to = subject.isNamedByFile ? context.file.parent!.at(`${name}.md`) : undefined;
  const uses = usesOf(term, run);
  const refuse = (fault: string): never => {
    throw new UsageError(`cannot rename ${code(term.name)} to ${code(name)}: ${fault}`);
  };
  const fault = whyRefused(subject, name, to, uses, run);
  if (fault) refuse(fault);

  const edits = editsFor(uses.filter((use) => !isInAppliedBlock(use)), subject, name, to);
  const { lost, gained } = patternChanges(subject, name, edits, run);
  // A pattern that stops matching would lift a rule or a hook in silence.
  if (lost) {
    const pattern = code(lost.file.text!.slice(lost.extent.start, lost.extent.end));
    refuse(`the pattern ${pattern} in ${placesText([lost], run)} would no longer match the agent; change it first`);
  }
  const notes = notesOn({ subject, name, edits, gained, applied: uses.filter(isInAppliedBlock).map(placeOf) }, run);
  const byFile = [...groupBy(edits, ({ file }) => file)]
    .map(([file, own]) => ({ file, edits: own.map((edit) => replace(edit, edit.text)) }));
  return withDerivedFiles(
    { edits: byFile, moves: to ? [{ from: context.file, to }] : [], notes },
    run.workspace,
    context.file,
  );
}

const markersIn = once(({ text }: Context) => [...text.matchAll(/<!-- muster:(begin|end) /g)]);

/** `muster apply` takes a change between its markers for an edit by hand. */
function isInAppliedBlock({ context, mention }: Use): boolean {
  return markersIn(context).findLast(({ index }) => index < mention.start)?.[1] === "begin";
}
