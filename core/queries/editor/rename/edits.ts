import { type Edit, replace } from "../../../base/edit.ts";
import type { Entry } from "../../../source/entry.ts";
import { realPath } from "../../../source/real_path.ts";
import { everyRelease } from "../../../tables/releases/spans.ts";
import { rosterOf } from "../names/agents.ts";
import type { Use } from "../navigation.ts";
import type { Subject } from "./subject.ts";

/** An edit, with its file. */
export type FileEdit = Edit & { readonly file: Entry };

/** The edits that make some places name an agent by its new name. `to` is where its file moves. */
export function editsFor(uses: readonly Use[], subject: Subject, name: string, to: Entry | undefined): FileEdit[] {
  const edits = uses.flatMap((use) => editsOf(use, subject, name, to));
  // A file that is reached through a link too is edited once.
  return [...new Map(edits.map((edit) => [`${realPath(edit.file)}\0${edit.start}`, edit])).values()];
}

function editsOf(use: Use, subject: Subject, name: string, to: Entry | undefined): FileEdit[] {
  const { context: { file, text }, mention, terms } = use;
  const ending = (old: string, next: string): FileEdit[] =>
    text.slice(mention.start, mention.end).endsWith(old)
      ? [{ file, start: mention.end - old.length, end: mention.end, text: next }]
      : [];
  const whole = (next: string): FileEdit[] => [{ file, ...replace(mention, next) }];
  if (terms[0].kind === "file") return to ? ending(subject.context.file.name, to.name) : [];
  if (mention.defines) return subject.isNamed ? whole(name) : [];
  if (mention.pattern) {
    const isOnlyMatch = terms.every(({ definition }) => definition?.file === subject.context.file);
    return isOnlyMatch && `:${mention.name}`.endsWith(`:${subject.name}`) ? ending(subject.name, name) : [];
  }
  const id = subject.prefix + name;
  const [shortened] = `:${mention.name}`.endsWith(`:${subject.name}`) ? ending(subject.name, name) : [];
  const tail = `:${mention.name.slice(0, -subject.name.length)}${name}`;
  // The end of an id stays one only while no other id has it.
  const isClear = mention.name === subject.term.name ||
    everyRelease(
      use.context.target,
      (release) => !rosterOf(use.context, release).ids.some((other) => `:${other}`.endsWith(tail)),
    );
  return shortened && isClear ? [shortened] : whole(id);
}
