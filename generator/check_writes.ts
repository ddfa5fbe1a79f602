// What `check` writes. It is loaded on demand, since most runs write nothing.
import { count } from "../core/base/mod.ts";
import { fix, type FixOptions, planBaseline } from "../core/changes/mod.ts";
import { absolute, disk } from "./disk.ts";
import { tell, tellNotes } from "./terminal.ts";
import { withPlan } from "./write.ts";

/** Makes the fixes on disk, and says how many. */
export function fixFiles(options: FixOptions, dryRun?: boolean): void {
  const { fixed, notes = [] } = withPlan((source) => fix(source, { ...options, history: undefined }), {
    dryRun,
    list: tell,
  });
  tellNotes(notes);
  tell(`${dryRun ? "Would make" : "Made"} ${count(fixed, "fix", "fixes")}.`);
}

/** Writes a baseline, unless the file is something else. */
export function writeBaseline(file: string, text: string, dryRun?: boolean): void {
  withPlan((source) => planBaseline(source, absolute(file), text), { dryRun, list: tell });
}

/** Throws if {@link writeBaseline} would refuse the file. */
export function requireReplaceable(file: string): void {
  planBaseline(disk, absolute(file), "");
}
