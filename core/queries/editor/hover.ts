import { displayPath } from "../../base/path.ts";
import { type Extent, positionAt } from "../../base/position.ts";
import type { RuleRun } from "../../lint/run_rules.ts";
import type { Entry } from "../../source/entry.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { Release } from "../../tables/releases/release.ts";
import { passes, type ReleaseRange, releasesWhere } from "../../tables/releases/spans.ts";
import { parseTarget, type Target, withSetting } from "../../tables/releases/target.ts";
import { type Context, contextOf } from "./context.ts";
import { mentionAt } from "./mentions.ts";
import { type Term, termsOf } from "./terms.ts";

/** What is known of the name at the cursor. */
export interface Hover {
  readonly extent: Extent;
  /** The file's target. */
  readonly target: Target;
  /** More than one for a pattern, or where releases differ on what the name selects. */
  readonly subjects: readonly HoverSubject[];
}

/** One thing that a name stands for. */
export interface HoverSubject
  extends Pick<Term, "name" | "kind" | "what" | "description" | "inert" | "page" | "isUndated"> {
  /** Where it is defined: a path from the checked folder, and a line. */
  readonly defined?: { readonly path: string; readonly line: number };
  /** The known releases that have it. Absent when that does not depend on the release. */
  readonly releases?: readonly ReleaseRange[];
  /** The releases of the target that lack it. */
  readonly lacking: readonly ReleaseRange[];
  /** The gates that show this, each with its evidence. */
  readonly gates: readonly Gate[];
}

/** A release that notes which gates are read. */
class Witness extends Release {
  constructor({ position, setting }: Release, readonly gates: Set<Gate>) {
    super(position, setting);
  }

  override read<T>(gate: Gate<T>): T {
    this.gates.add(gate);
    return super.read(gate);
  }
}

/** What the key, value or id at an offset is, which releases have it, and what shows that. */
export function hoverAt(run: RuleRun, file: Entry, offset: number): Hover | undefined {
  const context = contextOf(run, file);
  const mention = mentionAt(context, offset);
  const terms = mention ? termsOf(mention, context).filter(({ isLiteral }) => !isLiteral) : [];
  if (!mention || terms.length === 0) return undefined;
  const subjects = terms.map((term) => subjectOf(term, context));
  return { extent: { start: mention.start, end: mention.end }, target: context.target, subjects };
}

function subjectOf(term: Term, context: Context): HoverSubject {
  const { name, kind, what, description, inert, page, isUndated, definition } = term;
  const { target, workspace } = context;
  const has = (release: Release): boolean => term.has?.(release, context) ?? true;
  const everything = withSetting(parseTarget("*"), target);
  const gates = new Set<Gate>();
  for (const _ of passes(everything, (release) => witnessed(release, gates, has)));
  return {
    name,
    kind,
    what,
    description,
    inert,
    page,
    isUndated,
    defined: definition && {
      path: displayPath(workspace.root.path, definition.file.path),
      line: positionAt(definition.file.text ?? "", definition.extent.start).line,
    },
    releases: term.has && (gates.size > 0 || definition) ? releasesWhere(everything, has) : undefined,
    lacking: releasesWhere(target, (release) => !has(release)),
    // Loading a file reads many gates that say nothing of this one name.
    gates: [...new Set([...definition ? [] : gates, ...term.gates ?? []])],
  };
}

function witnessed(release: Release, gates: Set<Gate>, compute: (release: Release) => unknown): void {
  const witness = new Witness(release, gates);
  compute(witness);
  release.narrow(witness.reach);
}
