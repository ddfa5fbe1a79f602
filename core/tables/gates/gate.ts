/** What shows that a gate is right. */
export type Evidence =
  /** Seen on real releases. `case` names a file under `conformance/cases/`, without `.json`. */
  | { readonly kind: "observed"; readonly case: string }
  /** Stated by Claude Code's documentation or changelog, and not yet seen. */
  | { readonly kind: "documented"; readonly page: string };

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
  /** Set when no logic reads the gate: it is in the tables for people to look up. */
  readonly informational?: true;
}

/** Evidence from a conformance case. */
export function observed(name: string): Evidence {
  return { kind: "observed", case: name };
}

/** Evidence from a page of the documentation, or from `changelog`. */
export function documented(page: string): Evidence {
  return { kind: "documented", page };
}
