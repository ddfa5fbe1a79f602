import { join, UsageError } from "../../core/base/mod.ts";
import { SPEC_FILE } from "../../core/generate/mod.ts";
import {
  type CheckOptions,
  type LiveCheck,
  liveCheck,
  MAX_CHANGES,
  NothingToCheck,
  ownSpecFinding,
  type RawFinding,
  type RuleRun,
} from "../../core/lint/mod.ts";
import { Entry, overlay, type Source } from "../../core/source/mod.ts";
import type { EditedFiles } from "./files.ts";
import { RememberedGit } from "./remembered_git.ts";

/** What a check of a folder gave. With neither a run nor a failure, the folder holds nothing to check. */
export interface Outcome {
  readonly run?: RuleRun;
  readonly findings: readonly RawFinding[];
  /** Set while the folder's own `muster.yaml` is not valid. `run` is then made with its last valid text. */
  readonly specFault?: RawFinding;
  /** Why there is no run, for people. */
  readonly failure?: string;
}

/** A folder that is checked again after every change. */
export class CheckedFolder {
  readonly #specPath: string;
  readonly #git: RememberedGit;
  /** The text of the folder's `muster.yaml` that the check reads. */
  #shownSpec?: string;
  #specFault?: RawFinding;
  #source: Source;
  #live?: LiveCheck;
  #outcome?: Outcome;

  constructor(readonly path: string, readonly files: EditedFiles, readonly options: CheckOptions) {
    this.#specPath = join(path, SPEC_FILE);
    this.#git = new RememberedGit(path, () => files.unsaved);
    this.#source = files;
    this.#readSpec();
  }

  get outcome(): Outcome {
    return this.#outcome ??= this.#check();
  }

  /** Takes in what the editor changed. */
  edited(paths: readonly string[], isUnsavedChanged: boolean): void {
    this.#changed(paths);
    if (isUnsavedChanged) this.#live?.historyChanged();
  }

  /** Takes in what changed on the disk, and in git. */
  reloaded(paths: readonly string[]): void {
    const { isInRepository } = this.#git;
    const isGitOutdated = this.#git.isOutdatedBy(paths);
    if (isGitOutdated) this.#git.forget();
    if (isInRepository !== this.#git.isInRepository || paths.length > MAX_CHANGES) this.#live = undefined;
    if (isGitOutdated) this.#live?.historyChanged();
    if (isGitOutdated || paths.length > 0) this.#changed(paths);
  }

  #changed(paths: readonly string[]): void {
    const before = this.#shownSpec;
    this.#readSpec();
    const others = paths.filter((path) => path !== this.#specPath);
    this.#outcome = undefined;
    try {
      for (const path of before === this.#shownSpec ? others : [...others, this.#specPath]) this.#live?.changed(path);
    } catch {
      // A limit was passed halfway. A new check says so.
      this.#live = undefined;
    }
  }

  /** `check` stops at a mistake in its folder's `muster.yaml`. Half of what is typed there is one, so this goes on. */
  #readSpec(): void {
    const folder = Entry.open(this.files, this.path);
    const { text } = folder.at(SPEC_FILE);
    if (text !== undefined && text === (this.#specFault ? this.#specFault.file.text : this.#shownSpec)) return;
    this.#specFault = ownSpecFinding(folder);
    this.#shownSpec = this.#specFault ? this.#shownSpec ?? "format: 1\n" : text;
    this.#source = this.#specFault ? overlay(this.files, new Map([[this.#specPath, this.#shownSpec!]])) : this.files;
  }

  #check(): Outcome {
    const specFault = this.#specFault;
    const own = specFault ? [specFault] : [];
    try {
      const run = (this.#live ??= this.#open()).run();
      const others = specFault ? run.rawFindings.filter(({ file }) => file.path !== this.#specPath) : run.rawFindings;
      return { run, findings: [...own, ...others], specFault };
    } catch (error) {
      if (error instanceof NothingToCheck) return { findings: own, specFault };
      const isExpected = error instanceof UsageError;
      if (!isExpected) this.#live = undefined;
      const reason = isExpected ? error.message : `${error}. This is a fault in Muster`;
      return { findings: own, specFault, failure: `Muster cannot check ${this.path}: ${reason}` };
    }
  }

  #open(): LiveCheck {
    const source: Source = {
      stat: (path) => this.#source.stat(path),
      list: (path) => this.#source.list(path),
      read: (path) => this.#source.read(path),
    };
    const git = this.#git.isInRepository && { history: this.#git, isTracked: this.#git.isTracked };
    return liveCheck(source, { ...this.options, ...git, dir: this.path });
  }
}
