import type { Edit } from "../../base/edit.ts";
import { relative } from "../../base/path.ts";
import { type Extent, lineAt } from "../../base/position.ts";
import { clip, printable } from "../../base/text.ts";
import { groupBy } from "../../base/values.ts";
import type { RawFinding } from "../../lint/evaluate.ts";
import { compatible, obstacle } from "../../lint/fixes.ts";
import type { RuleRun } from "../../lint/run_rules.ts";
import { masked } from "../../model/credentials.ts";
import type { Entry } from "../../source/entry.ts";
import { waysToSwitchOff } from "./switch_off.ts";

const HELP_LENGTH = 100;

/** Something that an editor offers to do about findings. */
export interface Action {
  /** `fix` is what `--fix` does, and `unsafe-fix` what only `--unsafe-fixes` does. */
  readonly kind: "fix" | "unsafe-fix" | "switch-off" | "fix-all";
  readonly title: string;
  /** Those that it does away with. */
  readonly findings: readonly RawFinding[];
  /** The file to edit. If it does not exist, it is to be created. */
  readonly file: Entry;
  readonly edits: readonly Edit[];
}

/** What can be done about the findings on some lines of a file: safe fixes, unsafe ones, then switching off. */
export function actionsAt(run: RuleRun, file: Entry, extent: Extent): Action[] {
  const text = file.text ?? "";
  const [start, end] = [lineAt(text, extent.start).start, lineAt(text, extent.end).end];
  const here = findingsIn(run, file).filter(({ extent = { start: 0, end: 0 } }) =>
    extent.start <= end && extent.end >= start
  );
  const fixable = here.filter(({ fix }) => fix && !obstacle(file, run.workspace));
  // One fault has a finding for each platform on which it differs.
  const fixes = [...groupBy(fixable, ({ fix }) => JSON.stringify(fix)).values()].map(fixOf);
  const switches = [...groupBy(here, ({ rule, file }) => `${rule} ${file.path}`).values()].flatMap((findings) =>
    switchOffOf(findings, run) ?? []
  );
  return [...fixes.filter(({ kind }) => kind === "fix"), ...fixes.filter(({ kind }) => kind !== "fix"), ...switches];
}

/** The safe fixes of a file as one action. Of two that touch, one is left for the next time. */
export function fixAllIn(run: RuleRun, file: Entry): Action | undefined {
  const safe = findingsIn(run, file).filter(({ fix }) => fix?.safe);
  if (safe.length === 0 || obstacle(file, run.workspace)) return undefined;
  const chosen = compatible(safe);
  const findings = safe.filter(({ fix }) => chosen.includes(fix!.edits));
  return {
    kind: "fix-all",
    title: "Make all of Muster's safe fixes in this file",
    findings,
    file,
    edits: chosen.flat(),
  };
}

/** With those about a folder that holds it. */
function findingsIn({ rawFindings }: RuleRun, file: Entry): RawFinding[] {
  const places = new Set(file.upwards());
  return rawFindings.filter((finding) => places.has(finding.file));
}

function switchOffOf(findings: readonly RawFinding[], run: RuleRun): Action | undefined {
  const [{ rule, file }] = findings;
  const [narrowest] = waysToSwitchOff(run, file, rule);
  if (!narrowest) return undefined;
  const where = file.isFolder ? printable(relative(run.workspace.root.path, file.path)) || "this folder" : "this file";
  const title = `Switch off ${rule} for ${where}, ${narrowest.how}`;
  return { kind: "switch-off", title, findings, file: narrowest.file, edits: [narrowest.edit] };
}

function fixOf(findings: readonly RawFinding[]): Action {
  const [{ file, fix, help }] = findings;
  const what = printable(clip(masked(help, file), HELP_LENGTH));
  const [kind, label] = fix!.safe ? ["fix", "Fix"] as const : ["unsafe-fix", "Unsafe fix (changes behaviour)"] as const;
  return { kind, title: `${label}: ${what}`, findings, file, edits: fix!.edits };
}
