import type { Entry } from "../../source/entry.ts";
import type { NotLoaded } from "../not_loaded.ts";

/** A piece of text, other than an instruction file, that reaches the model. */
export interface Part {
  readonly name: string;
  /** Absent when a flag holds the text. */
  readonly file?: Entry;
  readonly text: string;
  /** A clause about what is lost of it. */
  readonly cut?: string;
  /** Set for the text of a hook that also matches `compact`. */
  readonly printedAgain?: boolean;
}

/** A part that arrives during the conversation. */
export interface LaterPart extends Part {
  /** A clause, such as `when it is invoked`. */
  readonly trigger: string;
}

/** Something that looks as if it would reach the model, and does not. */
export type LeftOut = Partial<Pick<Part, "name" | "file">> & Pick<NotLoaded, "reason">;

/** What one source of context gives. */
export interface Parts {
  readonly parts: readonly Part[];
  readonly leftOut: readonly LeftOut[];
}

/** The kinds of text, besides instruction files, that a conversation starts with. */
export const PART_KINDS: readonly ContextPartKind[] = ["prompt", "preloaded", "hooks", "agents", "skills"];

/** The agent's own prompt, preloaded skills, the text of hooks, and the listings of agents and of skills. */
export type ContextPartKind = "prompt" | "preloaded" | "hooks" | "agents" | "skills";

/** @deprecated Use {@link ContextPartKind}. */
export type PartKind = ContextPartKind;
