import { applyEdits, type Edit, replace } from "../../base/edit.ts";
import { UsageError } from "../../base/errors.ts";
import { displayPath, folded, isWithin } from "../../base/path.ts";
import { type Extent, positionAt } from "../../base/position.ts";
import { code, listed } from "../../base/text.ts";
import { groupBy } from "../../base/values.ts";
import { foldAgentType } from "../../guard/fold.ts";
import type { RuleRun } from "../../lint/run_rules.ts";
import { nameFault } from "../../model/agents/folder_agents.ts";
import { frontmatterOf } from "../../model/parsed.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import { whyInvalidOnWindows } from "../../syntax/windows_name.ts";
import { parseDocument } from "../../syntax/yaml.ts";
import { everyRelease, passes } from "../../tables/releases/spans.ts";
import { type Context, contextOf } from "./context.ts";
import { AGENT_IDS, rosterOf } from "./names/agents.ts";
import { nameToken } from "./names/definition.ts";
import { type Use, useAt, usesOf, usesOnLines } from "./navigation.ts";
import { unescaped } from "./outline.ts";
import { type Rename, withDerivedFiles } from "./rename_derived.ts";
import { searchedFiles } from "./searched_files.ts";
import type { Place, Term } from "./terms.ts";

/** The name that a rename at the cursor would change. */
export interface RenameTarget {
  /** What is written at the cursor, which may be the full id. */
  readonly extent: Extent;
  /** The agent's own name: its id without the plugin and the folders. */
  readonly name: string;
}

/** An agent that the checked files define. */
interface Subject {
  readonly term: Term;
  /** Of its own file. */
  readonly context: Context;
  readonly name: string;
  /** What its id has before the name, such as `kit:review:`. */
  readonly prefix: string;
  /** Whether its frontmatter has the name. */
  readonly isNamed: boolean;
  /** Whether some release of the target takes the name from the file's. */
  readonly isNamedByFile: boolean;
}

type FileEdit = Edit & { readonly file: Entry };

const SHOWN_PLACES = 5;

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
  const fault = invalidity(name, context) ?? fileNameFault(to) ?? conflict(subject, name, to, uses, run);
  if (fault) throw new UsageError(`cannot rename ${code(term.name)} to ${code(name)}: ${fault}`);

  const applied = uses.filter(isInAppliedBlock);
  const edits = distinctEdits(
    uses.filter((use) => !applied.includes(use)).flatMap((use) => editsOf(use, subject, name, to)),
  );
  const notes = [
    ...patternNotes(subject, name, edits, run),
    ...applied.length > 0
      ? [`Run \`muster apply\` again to rewrite its text in ${placesOf(applied.map(placeOf), run)}.`]
      : [],
    ...bareNameNotes(subject, edits, run),
  ];
  const byFile = [...groupBy(edits, ({ file }) => file)]
    .map(([file, own]) => ({ file, edits: own.map((edit) => replace(edit, edit.text)) }));
  return withDerivedFiles(
    { edits: byFile, moves: to ? [{ from: context.file, to }] : [], notes },
    run.workspace,
    context.file,
  );
}

function subjectOf(use: Use | undefined, run: RuleRun): Subject | undefined {
  const [term, other] = use?.terms ?? [];
  if (term?.kind !== "agent" || !term.definition || other && other.definition?.file !== term.definition.file) return;
  const context = contextOf(run, term.definition.file);
  const { file, plugin, target } = context;
  const ends = (name: string): boolean => term.name === name || !!plugin && term.name.endsWith(`:${name}`);
  const token = nameToken(file);
  const [written, stem] = [token && unescaped(token.text.trim(), token), file.name.replace(/\.md$/, "")];
  const isNamed = !!written && ends(written);
  const name = isNamed ? written : stem;
  if (!ends(name)) return undefined;
  const isNamedByFile = !!plugin && name === stem &&
    !everyRelease(target, (release) => frontmatterOf(file, release).fields.get("name") === name);
  return { term, context, name, prefix: term.name.slice(0, -name.length), isNamed, isNamedByFile };
}

function invalidity(name: string, { target }: Context): string | undefined {
  if (/[:/]/.test(name)) return "only the last part of an id can change here; to change its folder, move the file";
  if (!/^[a-z\d][\w-]*$/i.test(name)) {
    return "a name is letters, digits, hyphens and underscores, and starts with a letter or a digit";
  }
  if (typeof parseDocument(name).toJS() !== "string") return "YAML does not read that name as text";
  return [...passes(target, (release) => nameFault(name, release))].find(({ value }) => value)?.value;
}

function fileNameFault(file: Entry | undefined): string | undefined {
  const reason = file && whyInvalidOnWindows(file.name);
  return reason && `Windows could not check out its file, since ${reason}`;
}

/** Why a name is not free, if it is not. */
function conflict(
  subject: Subject,
  name: string,
  to: Entry | undefined,
  uses: readonly Use[],
  run: RuleRun,
): string | undefined {
  const { term, context, prefix } = subject;
  // A `subagent_type` overlooks case and separators, so ids that differ only in those are not told apart.
  const rival = [context, ...new Set(uses.map((use) => use.context))].flatMap((seer) => AGENT_IDS.all(seer))
    .find((other) => other.name !== term.name && foldAgentType(other.name) === foldAgentType(prefix + name));
  if (rival) {
    const where = rival.definition
      ? `in ${displayPath(run.workspace.root.path, rival.definition.file.path)}`
      : "built in";
    return `the agent ${code(rival.name)} is already ${where}`;
  }
  const namesake = to?.parent?.children.find((file) => file !== context.file && folded(file.name) === folded(to.name));
  if (namesake) return `the file ${displayPath(run.workspace.root.path, namesake.path)} already exists`;
  const shortened = usesOnLines(run, new RegExp(name, "g")).find(({ mention, terms, context: seer }) =>
    mention.name === name && !mention.defines && AGENT_IDS.find!(term.name, seer).length > 0 &&
    terms.some((other) => other.kind === "agent" && other.name !== name && other.name !== term.name)
  );
  return shortened &&
    `${placesOf([placeOf(shortened)], run)} uses that name for ${
      code(shortened.terms[0].name)
    }; write the full id there first`;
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

/** A file that is reached through a link too is edited once. */
function distinctEdits(edits: readonly FileEdit[]): FileEdit[] {
  return [...new Map(edits.map((edit) => [`${realPath(edit.file)}\0${edit.start}`, edit])).values()];
}

/** A pattern that no longer matches would lift a rule or a hook in silence, so that is refused. One that starts to is noted. */
function patternNotes({ term, prefix }: Subject, name: string, edits: readonly FileEdit[], run: RuleRun): string[] {
  const [id, newId] = [term.name, prefix + name];
  const gained = usesOnLines(
    run,
    /matcher|\*/g,
    ({ name, text }) => name.endsWith(".yaml") || !!text?.includes("Subagent"),
  )
    .flatMap(({ context, mention: { pattern } }) => {
      if (!pattern || !AGENT_IDS.find!(id, context).some((seen) => seen.definition?.file === term.definition!.file)) {
        return [];
      }
      const { file, text, target } = context;
      const before = text.slice(pattern.start, pattern.end);
      const inside = edits.filter((edit) =>
        edit.file === file && edit.start >= pattern.start && edit.end <= pattern.end
      );
      const after = applyEdits(
        before,
        inside.map((edit) => ({ ...edit, start: edit.start - pattern.start, end: edit.end - pattern.start })),
      );
      const place = { file, extent: pattern };
      if (
        !everyRelease(
          target,
          (release) => !pattern.matches(before, id, release) || pattern.matches(after, newId, release),
        )
      ) {
        throw new UsageError(
          `cannot rename ${code(id)} to ${code(name)}: the pattern ${code(before)} in ${placesOf([place], run)} ` +
            "would no longer match the agent; change the pattern first",
        );
      }
      return everyRelease(
          target,
          (release) => pattern.matches(before, id, release) || !pattern.matches(after, newId, release),
        )
        ? []
        : [place];
    });
  return gained.length > 0
    ? [`A pattern in ${placesOf(gained, run)} matches ${code(newId)}, and did not match ${code(id)}.`]
    : [];
}

/** A name without its plugin may be any word, so it is left for the person to judge. */
function bareNameNotes({ name, context }: Subject, edits: readonly FileEdit[], run: RuleRun): string[] {
  const home = context.plugin?.folder ?? context.config?.project ?? context.config?.folder;
  const word = new RegExp(`(?<![\\w:/-])${name.replace(/[^\w-]/g, "\\$&")}(?![\\w/-]|\\.\\w)`, "g");
  const left = searchedFiles(run.workspace).filter(({ name, path }) =>
    name.endsWith(".md") && isWithin(home!.path, path)
  )
    .flatMap((file) =>
      [...(file.text ?? "").matchAll(word)].map(({ index }) => ({ file, extent: { start: index, end: index } }))
    ).filter(({ file, extent }) => !edits.some((edit) => edit.file === file && edit.start === extent.start));
  return left.length > 0
    ? [`The word ${code(name)} is left in ${placesOf(left, run)}. Change it where it means the agent.`]
    : [];
}

/** `muster apply` takes a change between its markers for an edit by hand. */
function isInAppliedBlock({ context, mention }: Use): boolean {
  const before = context.text.slice(0, mention.start);
  return before.lastIndexOf("<!-- muster:begin ") > before.lastIndexOf("<!-- muster:end ");
}

function placeOf({ context, mention }: Use): Place {
  return { file: context.file, extent: mention };
}

function placesOf(places: readonly Place[], { workspace }: RuleRun): string {
  const all = [
    ...new Set(
      places.map(({ file, extent }) =>
        `${displayPath(workspace.root.path, file.path)}:${positionAt(file.text!, extent.start).line}`
      ),
    ),
  ];
  const more = all.length - SHOWN_PLACES;
  return listed([...all.slice(0, SHOWN_PLACES), ...more > 0 ? [`${more} more`] : []]);
}
