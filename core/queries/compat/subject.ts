import type { Extent } from "../../base/position.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Outcome, Row } from "./matrix.ts";

/** What one row of the matrix is about. */
export interface Subject {
  readonly kind: Row["kind"] | NonNullable<Row["component"]>;
  readonly name: string;
  readonly file?: Entry;
  /** Absent when the subject is the whole file. */
  readonly extent?: Extent;
  readonly plugin?: Plugin;
  at(release: Release): Outcome;
}

/** A subject's kind as a row gives it. Programs rely on the list of kinds, so further components are kinds of `file`. */
export function kindOf({ kind }: Subject): Pick<Row, "kind" | "component"> {
  const isFile = kind === "skill" || kind === "command" || kind === "mcp" || kind === "lsp" || kind === "style";
  return isFile ? { kind: "file", component: kind } : { kind };
}

/** The outcome of something that a release does not load, fire or apply. */
export function inactive(status: string): Outcome {
  return { active: false, status, facts: {} };
}

/** The outcome of something that goes down with what holds it. */
export function lostWith(holder: "plugin" | "file"): Outcome {
  return { ...inactive(`lost with its ${holder}`), inherited: true };
}
