import type { Finding } from "../../lint/finding.ts";
import type { Platform, Where } from "../../tables/releases/platforms.ts";
import type { ReleaseRange } from "../../tables/releases/spans.ts";

/** What a release makes of one thing. */
export interface Outcome {
  /** Whether it loads, fires or applies. */
  readonly active: boolean;
  /** The same in words, such as `skipped: it has no description`. */
  readonly status: string;
  /** Set when it is lost only because the plugin or file that holds it is. */
  readonly inherited?: true;
  /** What it ends up with, by label: `id`, `tools`, `model` and the like. A limit that is ignored has the value that holds. */
  readonly facts: Readonly<Record<string, string | readonly string[]>>;
}

/** How a cell is drawn, from best to worst. */
export const STATES = ["ok", "absent", "warning", "error"] as const;

/** A cell's worst finding, else whether the thing is there at all. */
export type State = typeof STATES[number];

/** Consecutive releases on which a row stays the same. */
export interface Cell extends ReleaseRange, Outcome {
  /** The first that holds: it has an error, it is not active (`absent`), it has a warning, else `ok`. */
  readonly state: State;
  /** Positions in the matrix's `findings`. */
  readonly findings: readonly number[];
}

/** One thing, across the releases. A `rule` is a deny rule. Where platforms differ, each answer has its own row. */
export interface Row extends Where {
  /** What sort of thing the row is about. */
  readonly kind: "plugin" | "agent" | "hook" | "settings" | "rule" | "limit" | "file";
  /** For a `file`, the component that it defines. Absent when the row is there only to carry findings. */
  readonly component?: "skill" | "command" | "mcp" | "lsp" | "style";
  /** What people call it, such as an agent's id or the text of a rule. */
  readonly name: string;
  /** Relative to the folder, with forward slashes. Absent for Claude Code's defaults. */
  readonly file?: string;
  /** How many rows above it the same thing has its first row. Set on each further row, which is for other platforms. */
  readonly variant?: number;
  /** Whether it has an error, or is not the same on every release for a reason of its own. */
  readonly differs: boolean;
  /** Oldest first. Together they hold each release of the matrix once. */
  readonly cells: readonly Cell[];
}

/** The rows of one plugin or project, or those that belong to neither. */
export interface Group {
  /** `other` holds what belongs to no plugin or project. */
  readonly kind: "plugin" | "project" | "other";
  /** The heading of the group, such as the plugin's name. */
  readonly name: string;
  /** The releases on which no row has an error. */
  readonly works: readonly ReleaseRange[];
  /** Its agents, hooks, settings and limits. */
  readonly rows: readonly Row[];
}

/** On which releases of a target there is no error. */
export interface Coverage {
  /** The target, as it was written. */
  readonly query: string;
  /** Oldest first. */
  readonly releases: readonly string[];
  /** The ranges of `releases` on which there is no error. */
  readonly works: readonly ReleaseRange[];
}

/** The result of `compat`: plain data, the same after a trip through JSON. */
export interface Matrix extends Coverage {
  /** For the target in `muster.yaml` or `engines`, as far as it lies within the matrix. */
  readonly stated?: Coverage & { readonly partial: boolean };
  /** Those that were checked for, if any are named. `works` holds on all of them. */
  readonly platforms?: readonly Platform[];
  /** The rows, by plugin or project. */
  readonly groups: readonly Group[];
  /** The findings on any of the releases. A cell refers to them by index. */
  readonly findings: readonly Finding[];
  /** About the run, not the files. */
  readonly notes: readonly string[];
}
