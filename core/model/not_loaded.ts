import type { Fix } from "../base/edit.ts";
import type { Extent } from "../base/position.ts";
import type { Entry } from "../source/entry.ts";

/** This did not load, here, because. Every loader reports in this form, and `Kind` lists the causes that it knows. */
export interface NotLoaded<Kind extends string = string> {
  readonly file: Entry;
  readonly kind: Kind;
  /** A clause, the same on every release, such as `it has no description`. */
  readonly reason: string;
  /** Where the cause stands. Absent when it is the file as a whole. */
  readonly extent?: Extent;
  /** What the release would accept in its place. */
  readonly help?: string;
  readonly fix?: Fix;
}

/** The part of a {@link NotLoaded} that one text decides, before its loader adds the file. */
export type Flaw = Required<Pick<NotLoaded, "reason" | "extent" | "help">> & Pick<NotLoaded, "fix">;

/** What a loader returns. */
export interface Loaded<T, Kind extends string = string> {
  readonly loaded: readonly T[];
  readonly notLoaded: readonly NotLoaded<Kind>[];
}
