// What a rename leaves for the person to do or to look at.
import { displayPath, isWithin } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import type { RuleRun } from "../../../lint/run_rules.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { memoryFolderName } from "../../../model/instructions/memory.ts";
import { writtenField } from "../../../model/written_fields.ts";
import { newestOf } from "../../../tables/releases/target.ts";
import { BUILTIN_IDS } from "../../../workspace/agents.ts";
import { isInLock } from "../in_lock.ts";
import { treesOf } from "../names/agents.ts";
import { searchedFiles } from "../searched_files.ts";
import type { Place } from "../terms.ts";
import type { FileEdit } from "./edits.ts";
import { placesText } from "./places.ts";
import type { Subject } from "./subject.ts";

interface Renaming {
  readonly subject: Subject;
  readonly name: string;
  readonly edits: readonly FileEdit[];
  /** The patterns that start to match. */
  readonly gained: readonly Place[];
  /** The references that `muster apply` wrote. */
  readonly applied: readonly Place[];
}

/** As sentences, the gravest first. */
export function notesOn({ subject, name, edits, gained, applied }: Renaming, run: RuleRun): string[] {
  const [before, after] = [subject.term.name, subject.prefix + name];
  const at = (places: readonly Place[], words: (where: string) => string): string | false =>
    places.length > 0 && words(placesText(places, run));
  const heir = heirOf(subject);
  const unread = searchedFiles(run.workspace).filter(({ text }) => text === undefined);
  return [
    heir && `${code(before)} now means ${heir}, to which the renamed rules and matchers do not apply.`,
    at(gained, (where) => `A pattern in ${where} matches ${code(after)}, and did not match ${code(before)}.`),
    at(
      unread.map((file) => ({ file, extent: { start: 0, end: 0 } })),
      (where) => `Muster could not read ${where}. Look there for ${code(before)}.`,
    ),
    at(applied, (where) => `Run \`muster apply\` again to rewrite its text in ${where}.`),
    writtenField(subject.context.file, "memory") !== undefined &&
    `The agent's memory is in a folder named ${code(memoryFolderName(before))}. ` +
      `Rename that to ${code(memoryFolderName(after))} to keep it.`,
    at(
      wordsLeft(subject, edits, run),
      (where) => `The word ${code(subject.name)} is left in ${where}. Change it where it means the agent.`,
    ),
  ].flatMap((note) => note || []);
}

/** Another agent with the same id, which has that to itself once this one is renamed. */
function heirOf({ term, context }: Subject): string | undefined {
  const release = newestOf(context.target);
  const other = treesOf(context).flatMap(({ files }) => files)
    .find((each) => each.file !== context.file && loaded(each, release)?.id === term.name);
  if (other) return displayPath(context.workspace.root.path, other.file.path);
  return BUILTIN_IDS.includes(term.name) ? "the built-in agent" : undefined;
}

/** Where the name stands as a plain word near the agent. It may mean anything there, so the person must judge. */
function wordsLeft(
  { name, context: { plugin, config, file } }: Subject,
  edits: readonly FileEdit[],
  run: RuleRun,
): Place[] {
  const home = plugin?.folder ?? config?.project ?? config?.folder ?? file;
  const word = new RegExp(`(?<![\\w:/-])${name.replace(/[^\w-]/g, "\\$&")}(?![\\w/-]|\\.\\w)`, "g");
  const edited = new Set(edits.map(({ file, start }) => `${file.path}\0${start}`));
  return searchedFiles(run.workspace).filter(({ path }) => isWithin(home.path, path)).flatMap((file) => {
    const left = [...(file.text ?? "").matchAll(word)].filter(({ index }) => !edited.has(`${file.path}\0${index}`));
    return left.length > 0 && !isInLock(file)
      ? left.map(({ index }) => ({ file, extent: { start: index, end: index } }))
      : [];
  });
}
