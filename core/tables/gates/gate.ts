/** What shows that a gate is right. */
export type Evidence =
  /** Seen on real releases. `case` names a file under `conformance/cases/`, without `.json`. */
  | { readonly kind: "observed"; readonly case: string; readonly on?: ObservedOn }
  /** Stated by Claude Code's documentation or changelog, and not seen. `reason` says what keeps it from being observed. */
  | { readonly kind: "documented"; readonly page: string; readonly reason?: string };

/** Where a case ran, unless in a headless session on Linux: at a terminal on Linux, or on the Windows build under Wine. */
export type ObservedOn = "terminal" | "wine";

/** Where a gate can have another history. `windows` is for both kinds of Windows machine, `headless` for `claude -p`. */
export type GateSetting = "macos" | "windows" | "windows-git-bash" | "windows-powershell" | "headless";

/** A gate's values in one setting, and what shows them. */
export interface GateVariant<T = unknown> {
  /** Oldest first, as the gate's own. */
  readonly history: readonly GateEntry<T>[];
  /** The case that observed these values, or the page that documents them. */
  readonly evidence: Evidence;
}

/** The value of a gate from one release until the next entry. */
export interface GateEntry<T> {
  /** The first release with this value. */
  readonly since: string;
  /** What holds until the next entry. */
  readonly value: T;
}

/** One behaviour of Claude Code, across releases. */
export interface Gate<T = unknown> {
  /** Stable and dotted, such as `spawn.defaultDepth`. */
  readonly id: string;
  /** A sentence: what holds when the value is `true`, or what the value is. */
  readonly summary: string;
  /** Oldest first. The first entry is the oldest release with evidence; earlier ones are assumed to match it. */
  readonly history: readonly GateEntry<T>[];
  /** The case that observed this behaviour, or the page that documents it. */
  readonly evidence: Evidence;
  /** Where it differs from a terminal session on Linux. A variant for the machine counts before `headless`. */
  readonly variants?: { readonly [Setting in GateSetting]?: GateVariant<T> };
  /** Set when no logic reads the gate: it is in the tables for people to look up. */
  readonly informational?: true;
}

/** Evidence from a conformance case. */
export function observed(name: string, on?: ObservedOn): Evidence {
  return on ? { kind: "observed", case: name, on } : { kind: "observed", case: name };
}

/** Evidence from a page of the documentation, or from `changelog`. */
export function documented(page: string, reason?: string): Evidence {
  return reason ? { kind: "documented", page, reason } : { kind: "documented", page };
}

/** The history of something that `first` lacks, and that comes or goes at each of `changes`. */
export function arrivals(first: string, ...changes: string[]): GateEntry<boolean>[] {
  return [first, ...changes].map((since, index) => ({ since, value: index % 2 === 1 }));
}
