import { UsageError } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { deriveFiles } from "../../generate/derived/derive.ts";
import type { Files, Output } from "../../generate/files.ts";
import { LOCK_FILE } from "../../generate/lock.ts";
import { appendInSpec } from "../../generate/spec/edit.ts";
import { newNameFault } from "../../generate/spec/name.ts";
import { parseSpec } from "../../generate/spec/parse.ts";
import { hasGuard, type Spec, SPEC_FILE, specTarget } from "../../generate/spec/spec.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { inOrder, type Platform } from "../../tables/releases/platforms.ts";
import { parseTarget, type Target } from "../../tables/releases/target.ts";
import { specIn } from "../../workspace/stated_target.ts";
import { editsIn, type Planned, planOf } from "../plan.ts";
import { snapshot, withFiles } from "../sources.ts";
import { planChange } from "../sync/sync.ts";
import { carriedRules, type HeldBack, type Move, planMoves } from "./move.ts";
import { type Reference, referencesTo } from "./references.ts";
import { refuseConflicts } from "./conflicts.ts";
import { refuseEntryLosses } from "./entry_losses.ts";
import { specText } from "./spec_text.ts";
import { type ProjectOptions, type Subject, subjectIn } from "./subject.ts";
import { pluginDraft, projectDraft, teamFiles } from "./draft.ts";
import { narrowedForErrors } from "./target.ts";

/** Options for {@link planAdoption}. */
export interface AdoptOptions extends ProjectOptions {
  /** An absolute path in the source. Default: `/`. */
  readonly dir?: string;
  /** Default: the one that the folder states, else the widest that loses no hook and shows no further error. */
  readonly target?: Target | string;
  /** Where the team works. Default: what the folder's `muster.yaml` states, else the spec names no platforms. */
  readonly platforms?: readonly Platform[];
  /** Whether the plugin gains the guard and its doctor command. Default: true. */
  readonly guard?: boolean;
}

/** What brings a plugin or a project under a `muster.yaml`. */
export interface Adoption {
  /** The plugin's folder, as an absolute path. */
  readonly folder: string;
  /** The project's folder, when that is what was adopted. */
  readonly project?: string;
  /** The content of the plugin's `muster.yaml`. */
  readonly spec: Spec;
  /**
   * By path in the plugin, in the order of writing. The spec comes first, as it holds what later files replace, and the
   * lock last, as it marks the job done. Empty when there is nothing left to do.
   */
  readonly files: Files;
  /** Their copies are among the `files`. The originals go once those are all written. */
  readonly moves: readonly Move[];
  /** The agents that stay in the project. */
  readonly heldBack: readonly HeldBack[];
  /** The lines that still use the old id of an agent that moves. */
  readonly references: readonly Reference[];
  /** What to tell the user, a sentence each. */
  readonly notes: readonly string[];
}

/**
 * Plans to take over an existing plugin, or to add one to a project, or the rest of an interrupted run.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource } from "../../../mod.ts";
 *
 * const manifest = { name: "Kit", license: "MIT" };
 * const { files } = planAdoption(memorySource({ ".claude-plugin/plugin.json": JSON.stringify(manifest) }));
 * deepStrictEqual(JSON.parse(files[".claude-plugin/plugin.json"]), manifest);
 * ```
 *
 * @throws {UsageError} when there is nothing to adopt, or something would be lost.
 */
export function planAdoption(source: Source, options: AdoptOptions = {}): Adoption & Planned {
  const fixed = snapshot(source);
  const adoption = adoptionOf(fixed, options);
  const folder = Entry.open(fixed, adoption.folder);
  const originals = adoption.moves.map(({ from }) => ({
    file: folder.at(adoption.project!).at(from),
    text: undefined,
  }));
  return { ...adoption, plan: planOf([...editsIn(folder, adoption.files), ...originals]) };
}

function adoptionOf(source: Source, options: AdoptOptions): Adoption {
  const subject = subjectIn(Entry.open(source, options.dir), options);
  const { plugin, project } = subject;
  const given = typeof options.target === "string" ? parseTarget(options.target) : options.target;
  const specFile = plugin.folder.at(SPEC_FILE);
  const existing = specIn(plugin.folder);
  const { guard = true, platforms = given?.platforms } = options;
  if (existing) {
    const notes = [given && "target", platforms && "list of platforms", !guard && hasGuard(existing) && "guard"]
      .filter(Boolean)
      .map((key) => `The ${key} in ${SPEC_FILE} stays as it is: change it there, and run muster sync.`);
    return planFrom(source, subject, specFile.text!, options, notes);
  }
  const fault = project && newNameFault(plugin.name, platforms);
  if (fault) throw new UsageError(fault);
  const { keys, target, guessed, notes } = project
    ? projectDraft(project, plugin.name, guard, given)
    : pluginDraft(plugin, guard, given);
  const textFor = ({ query }: Target): string =>
    specText({ ...keys, target: query, platforms: platforms && inOrder(platforms) }, specFile.text);
  // Until now `check` checked these files for the latest release alone.
  const trial = guessed &&
    withFiles(source, plugin.folder.path, planFrom(source, subject, textFor(target), {}, []).files);
  const narrowed = trial ? narrowedForErrors(trial, (project ?? plugin.folder).path, target) : undefined;
  return planFrom(
    source,
    subject,
    textFor(narrowed?.target ?? target),
    options,
    narrowed ? [...notes, narrowed.note] : notes,
  );
}

function planFrom(
  source: Source,
  subject: Subject,
  text: string,
  { move }: ProjectOptions,
  notes: readonly string[],
): Adoption {
  const { plugin: { folder }, project } = subject;
  const stated = parseSpec(text, folder.at(SPEC_FILE).path);
  const { moves = [], heldBack = [] } = project && move ? planMoves(project, subject.plugin, specTarget(stated)) : {};
  const rules = (project ? carriedRules(project, moves) : []).filter((rule) => !stated.deny.includes(rule));
  const own: Files = {
    [SPEC_FILE]: rules.reduce((text, rule) => appendInSpec(text, ["deny"], rule), text),
    ...Object.fromEntries(
      moves.map(({ from, to }) => [relative(folder.path, project!.at(to).path), project!.at(from).text!]),
    ),
  };
  const spec = parseSpec(own[SPEC_FILE]);
  const isAdopted = specIn(folder) && folder.at(LOCK_FILE).stat;
  const output = !isAdopted
    ? firstFiles(source, folder, spec, own)
    : moves.length > 0
    ? synced(source, folder, own)
    : { files: {}, notes: [] };
  return {
    folder: folder.path,
    project: project?.path,
    spec,
    files: output.files,
    moves,
    heldBack,
    references: project ? referencesTo(moves, project) : [],
    notes: [
      ...notes,
      ...rules.map((rule) => `${rule} is added to \`deny\`, since the project denies that agent by its old id.`),
      ...output.notes,
    ],
  };
}

function firstFiles(source: Source, folder: Entry, spec: Spec, own: Files): Output {
  const derived = deriveFiles(Entry.open(withFiles(source, folder.path, own), folder.path), spec);
  const earlier = specIn(folder);
  refuseConflicts(folder, spec, derived.files, earlier ? deriveFiles(folder, earlier).files : {});
  refuseEntryLosses(folder, Entry.open(withFiles(source, folder.path, derived.files), folder.path), spec);
  return { files: { ...own, ...teamFiles(folder, spec), ...derived.files }, notes: derived.notes };
}

function synced(source: Source, folder: Entry, own: Files): Output {
  const { plugins: [{ files, notes, remove, otherMuster }], blocked } = planChange(source, own, { dir: folder.path });
  if (blocked || otherMuster || remove.length > 0) {
    throw new UsageError(`the derived files in ${folder.path} are not up to date; run muster sync first`);
  }
  return { files, notes };
}
