import type { Fix } from "../base/edit.ts";
import type { Extent } from "../base/position.ts";
import type { Entry } from "../source/entry.ts";
import type { MemoryFile } from "../source/memory.ts";
import { type Platform, PLATFORMS } from "../tables/releases/platforms.ts";
import type { Release } from "../tables/releases/release.ts";
import type { GitHistory } from "../workspace/history.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Weakest first. */
export const SEVERITIES = ["note", "warning", "error"] as const;

/** `error`: something is provably lost on a target release. `warning`: probably a mistake. `note`: worth knowing. */
export type Severity = typeof SEVERITIES[number];

/** What a rule finds on one release. The same place and message on several releases make one finding. */
export interface Problem {
  /** The file that must change. */
  readonly file: Entry;
  /** Default: the start of the file. */
  readonly extent?: Extent;
  /** What is lost. It names no release: the finding's ranges do. */
  readonly message: string;
  /** What to write. */
  readonly help: string;
  /** Default: the rule's. */
  readonly severity?: Severity;
  /** Edits to `file` that put it right. */
  readonly fix?: Fix;
  /** It says that something is not there, which a partial workspace cannot show. */
  readonly isAbsence?: boolean;
}

/** What people read about a rule. */
export interface RuleInfo {
  /** Named after the fault. */
  readonly id: string;
  /** The fault in a few plain words, as a heading. */
  readonly title?: string;
  /** The gravest that it reports. */
  readonly severity: Severity;
  /** What it finds, in a sentence. */
  readonly summary: string;
  /** Why that hurts, in Markdown. */
  readonly why: string;
  /** Files that it reports, by path. */
  readonly bad: Readonly<Record<string, MemoryFile>>;
  /** The same files put right. */
  readonly good: Readonly<Record<string, MemoryFile>>;
  /** What git says about both examples, for a rule that asks. */
  readonly history?: GitHistory;
  /** Set when it runs only for a target that names one of these platforms. Its examples are checked for all three. */
  readonly platforms?: readonly Platform[];
}

/** A rule over subjects of one kind. Each subject is evaluated by span on its own, for the target of its `file`. */
export interface Rule<S extends { readonly file: Entry } = { readonly file: Entry }> extends RuleInfo {
  readonly title: string;
  subjects(workspace: Workspace): readonly S[];
  check(subject: S, release: Release, workspace: Workspace): Iterable<Problem>;
}

/** The options with which `check` is run on a rule's examples. */
export function exampleOptions({ history, platforms }: RuleInfo): Pick<RuleInfo, "history" | "platforms"> {
  return { history, platforms: platforms && PLATFORMS };
}
