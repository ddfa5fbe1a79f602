import { lineAt } from "../../base/position.ts";
import { compareText } from "../../base/values.ts";
import { SPEC_FILE } from "../../generate/spec/spec.ts";
import type { RuleRun } from "../../lint/run_rules.ts";
import type { Entry } from "../../source/entry.ts";
import { type Context, contextOf } from "./context.ts";
import { mentionAt, mentionsOnLines } from "./mentions.ts";
import { OWN_AGENT } from "./names/agents.ts";
import { nameToken } from "./names/definition.ts";
import { fileTerms } from "./names/files.ts";
import { OWN_SKILL } from "./names/skills.ts";
import { unescaped } from "./outline.ts";
import { searchedFiles } from "./searched_files.ts";
import { type Mention, type Place, type Term, termsMeant } from "./terms.ts";

/** A place that names something. */
export interface Reference extends Place {
  readonly isDefinition: boolean;
}

/** A name in a file, with all that it stands for there. */
export interface Use {
  readonly context: Context;
  readonly mention: Mention;
  readonly terms: readonly Term[];
}

/** What may stand between two letters of a name: punctuation, other alphabets, and the escapes of JSON. */
const SEPARATORS = String.raw`(?:\\u[\da-f]{4}|[^a-z\d\n]){0,40}`;

/** Where the agent, skill, server, output style or file that is named at an offset is defined. */
export function definitionsAt(run: RuleRun, file: Entry, offset: number): Place[] {
  const context = contextOf(run, file);
  const mention = mentionAt(context, offset);
  const terms = mention ? termsMeant(mention, context) : [];
  return distinct(terms.flatMap(({ definition: place }) => place ? { file: place.file, extent: place.extent } : []));
}

/** Every place that names what is named at an offset, its definition included, by path and position. */
export function referencesAt(run: RuleRun, file: Entry, offset: number): Reference[] {
  const context = contextOf(run, file);
  const named = useAt(context, offset)?.terms.filter(({ kind, definition }) => definition || kind === "agent") ?? [];
  // Any other place in a script, and the start of a document, stand for the file.
  const terms = named.length === 0 && context.kind === "other" && (offset === 0 || !file.name.endsWith(".md"))
    ? fileTerms(file)
    : named;
  return distinct(terms.flatMap((term) => [
    ...term.definition ? [{ file: term.definition.file, extent: term.definition.extent, isDefinition: true }] : [],
    ...usesOf(term, run).map(({ context, mention: { start, end } }) => (
      { file: context.file, extent: { start, end }, isDefinition: false }
    )),
  ])).sort((a, b) => compareText(a.file.path, b.file.path) || a.extent.start - b.extent.start);
}

/** The name at an offset. The first line of an agent or a skill, and that of its `name`, stand for the file's own. */
export function useAt(context: Context, offset: number): Use | undefined {
  const { kind, file, text } = context;
  const own = kind === "agent" ? OWN_AGENT : kind === "skill" || kind === "command" ? OWN_SKILL : undefined;
  const line = lineAt(text, offset);
  const found = mentionAt(context, offset);
  const isOwnLine = own && [0, nameToken(file)?.start].some((at = -1) => line.start <= at && at <= line.end);
  const isNamed = found && termsMeant(found, context).some(({ kind }) => kind !== "key");
  const mention = isOwnLine && !isNamed ? { ...line, name: "", names: own } : found;
  return mention && { context, mention, terms: termsMeant(mention, context) };
}

/** The places that name a term, or the file that defines it. */
export function usesOf(term: Term, run: RuleRun): Use[] {
  const { definition, kind } = term;
  const isFile = (other: Term): boolean =>
    other.kind === "file" && kind !== "server" && other.definition!.file.path === definition?.file.path;
  const identity = identityOf(term);
  const isSame = (other: Term): boolean => other.kind === kind && identityOf(other) === identity;
  const named = usesOnLines(run, spellings(term));
  const globbed = kind === "agent" ? usesOnLines(run, /\*/g, ({ name }) => name === SPEC_FILE) : [];
  return [...named, ...globbed].filter(({ terms }) => terms.some((other) => isSame(other) || isFile(other)));
}

/** The names on each line of the workspace that matches a global pattern. */
export function usesOnLines(run: RuleRun, pattern: RegExp, isWanted = (_: Entry): boolean => true): Use[] {
  return searchedFiles(run.workspace).filter((file) => isWanted(file) && (file.text ?? "").search(pattern) >= 0)
    .flatMap((file) => {
      const context = contextOf(run, file);
      return mentionsOnLines(context, pattern).map((mention) => ({
        context,
        mention,
        terms: termsMeant(mention, context),
      }));
    });
}

/** What two terms share exactly when they are one thing. */
function identityOf({ name, kind, definition }: Term): string {
  if (!definition) return name;
  // One JSON file holds several servers, and a manifest several commands.
  return `${definition.file.path}\0${
    kind === "server" || definition.file.name.endsWith(".json") ? definition.extent.start : ""
  }`;
}

/** Finds every line that could name a term, so that no other is read. Lookups overlook case and separators. */
function spellings({ name, kind, definition }: Term): RegExp {
  const file = definition?.file;
  const written = kind === "server"
    ? [unescaped(file!.text!.slice(definition!.extent.start, definition!.extent.end), { quote: '"' })]
    : [name.slice(name.lastIndexOf(":") + 1), file?.name === "SKILL.md" ? file.parent!.name : file?.name];
  const alias = kind === "skill" ? nameToken(file!)?.text : undefined;
  const loose = [...written, alias].flatMap((text) => text ? text.match(/[a-z\d]/gi)?.join(SEPARATORS) ?? ".+" : []);
  const folders = file?.name === "plugin.json" ? [String.raw`"source"`] : [];
  return new RegExp([...loose, ...folders].join("|"), "gim");
}

function distinct<T extends Place>(places: readonly T[]): T[] {
  const seen = new Set<string>();
  return places.filter(({ file, extent }) => seen.size < seen.add(`${file.path}\0${extent.start}`).size);
}
