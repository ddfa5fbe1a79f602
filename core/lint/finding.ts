import { compareText, groupBy } from "../base/values.ts";
import type { Platform, Where } from "../tables/releases/platforms.ts";
import type { ReleaseRange } from "../tables/releases/spans.ts";
import type { Severity } from "./rule.ts";

/** The line that a finding is about, cut to a readable length, and the part of it that is at fault. */
export interface Excerpt {
  /** The line, or a part of a long one. */
  readonly text: string;
  /** The offset in `text` at which the fault starts. */
  readonly start: number;
  /** The offset in `text` just past the fault. */
  readonly end: number;
}

/** One fault, with the releases on which it holds. Where those differ between platforms, each has its own finding. */
export interface Finding extends Where {
  /** The id of the rule that reports it. */
  readonly rule: string;
  /** `error` when a release is known to lose or change something, `warning` for a probable mistake, else `note`. */
  readonly severity: Severity;
  /** Relative to the checked folder, with forward slashes. */
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 1. */
  readonly column: number;
  /** The line on which the fault ends. Absent when the finding is about a whole file. */
  readonly endLine?: number;
  /** The column just past the fault, on `endLine`. */
  readonly endColumn?: number;
  /** What is lost. */
  readonly message: string;
  /** What to write. */
  readonly help: string;
  /** The releases of the target on which it holds. */
  readonly releases: readonly ReleaseRange[];
  /** Absent when the finding is about a whole file. */
  readonly excerpt?: Excerpt;
  /** Set when `--fix` (`safe`) or `--unsafe-fixes` can put it right. */
  readonly fix?: "safe" | "unsafe";
}

/** The result of `check`. */
export interface Report {
  /** The query that was checked against, with its oldest and newest release, and the platforms if any are named. */
  readonly target: {
    readonly query: string;
    readonly from: string;
    readonly to: string;
    readonly platforms?: readonly Platform[];
  };
  /** By file, then line. */
  readonly findings: readonly Finding[];
  /** How much was found to check. */
  readonly checked: {
    readonly plugins: number;
    readonly marketplaces: number;
    readonly projects: number;
    /** Copies of `~/.claude`. Absent when there are none. */
    readonly userFolders?: number;
    /** Folders of managed configuration. Absent when there are none. */
    readonly managedFolders?: number;
    readonly agents: number;
    /** CLAUDE.md and AGENTS.md files, and rules. */
    readonly instructions: number;
    /** Files that were named one by one. The other counts leave them out. Absent when only folders were named. */
    readonly files?: number;
  };
  /** About the run, not the files: that for example, that an unknown version was checked as the nearest known one. */
  readonly notes: readonly string[];
  /** How many findings a baseline accepted. */
  readonly baselined?: number;
  /** With `--since`: the git ref, and how many findings are hidden because it had them too. */
  readonly since?: { readonly ref: string; readonly hidden: number };
}

/** The order of a report's findings. */
export function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);
}

/** The findings by fault: several in a group are the same fault on different platforms. */
export function byFault(findings: readonly Finding[]): Finding[][] {
  const groups = groupBy(findings, (finding) => {
    const { rule, severity, file, line, column, message, platforms } = finding;
    return platforms ? [rule, severity, file, line, column, message].join("\0") : finding;
  });
  return [...groups.values()];
}

/** Whether findings should fail a run: errors do, and with `strict` warnings too. */
export function fails(findings: readonly Finding[], strict = false): boolean {
  return findings.some(({ severity }) => severity === "error" || (strict && severity === "warning"));
}
