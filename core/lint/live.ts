import { Dependency, dependOn, startTracking } from "../base/dependencies.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import { type CheckOptions, type RuleRun, ruleRunner } from "./run_rules.ts";

/** After more changes than this, it is quicker to start over than to work out what each one outdates. */
export const MAX_CHANGES = 100;

/** A `check` that stays open while files change. */
export interface LiveCheck {
  /** Says that the file or folder at an absolute path was edited, created or deleted. */
  changed(path: string): void;
  /** Says that git would now answer otherwise, as after a save or a commit. */
  historyChanged(): void;
  /**
   * What a fresh `check` would find, and throws what it would throw. Only what read a changed path is worked out again.
   * The result describes the files until the next change.
   */
  run(): RuleRun;
}

/** Opens a folder for repeated checks. For other options, open it again. */
export function liveCheck(source: Source, options: CheckOptions = {}): LiveCheck {
  startTracking();
  const root = Entry.open(source, options.dir);
  let history = new Dependency();
  return {
    changed: (path) => root.at(path).refresh(),
    historyChanged() {
      history.outdate();
      history = new Dependency();
    },
    run: ruleRunner(root, options, () => dependOn(history)),
  };
}
