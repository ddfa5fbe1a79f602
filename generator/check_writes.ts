// What `check` writes. It is loaded on demand, since most runs write nothing.
import { count } from "../core/base/mod.ts";
import { fix, type FixOptions, planBaseline } from "../core/changes/mod.ts";
import { isNamedIn, type Scope, unlessEmpty } from "../core/lint/mod.ts";
import { absolute, disk } from "./disk.ts";
import { tell, tellNotes } from "./terminal.ts";
import { withPlan } from "./write.ts";

/** What {@link fixFiles} did. */
export interface Fixes {
  /** The absolute path of each file that changed. */
  readonly files: readonly string[];
  /** Says how many fixes were made, and why others were not. */
  tell(): void;
}

/** Makes the fixes on disk, in the files that the scopes are about. */
export function fixFiles(scopes: readonly (Scope & { options: FixOptions })[], dryRun?: boolean): Fixes {
  const results = scopes.flatMap((scope) => {
    const options = { ...scope.options, history: undefined };
    const fixAll = () => withPlan((source) => fix(source, options, isNamedIn(scope)), { dryRun, list: tell });
    return unlessEmpty(scope, fixAll) ?? [];
  });
  const fixed = results.reduce((sum, { fixed }) => sum + fixed, 0);
  return {
    files: results.flatMap(({ plan }) => plan.files.map(({ path }) => path)),
    tell() {
      tellNotes(results.flatMap(({ notes = [] }) => notes));
      tell(`${dryRun ? "Would make" : "Made"} ${count(fixed, "fix", "fixes")}.`);
    },
  };
}

/** Writes a baseline, unless the file is something else. */
export function writeBaseline(file: string, text: string, dryRun?: boolean): void {
  withPlan((source) => planBaseline(source, absolute(file), text), { dryRun, list: tell });
}

/** Throws if {@link writeBaseline} would refuse the file. */
export function requireReplaceable(file: string): void {
  planBaseline(disk, absolute(file), "");
}
