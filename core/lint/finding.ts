import type { ReleaseRange } from "../tables/releases/spans.ts";
import type { Severity } from "./rule.ts";

/** The line that a finding is about, cut to a readable length, and the part of it that is at fault. */
export interface Excerpt {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** One fault, with the releases on which it holds. */
export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  /** Relative to the checked folder, with forward slashes. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** What is lost. */
  readonly message: string;
  /** What to write. */
  readonly help: string;
  readonly releases: readonly ReleaseRange[];
  /** Absent when the finding is about a whole file. */
  readonly excerpt?: Excerpt;
  /** Set when `--fix` (`safe`) or `--unsafe-fixes` can put it right. */
  readonly fix?: "safe" | "unsafe";
}

/** The result of `check`. */
export interface Report {
  readonly target: { readonly query: string; readonly from: string; readonly to: string };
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
  };
  /** About the run, not the files: that for example, that an unknown version was checked as the nearest known one. */
  readonly notes: readonly string[];
  /** How many findings a baseline accepted. */
  readonly baselined?: number;
}

/** Whether findings should fail a run: errors do, and with `strict` warnings too. */
export function fails(findings: readonly Finding[], strict = false): boolean {
  return findings.some(({ severity }) => severity === "error" || (strict && severity === "warning"));
}
