import type { Entry } from "../../source/entry.ts";

/** A piece of text, other than an instruction file, that reaches the model. */
export interface Part {
  readonly name: string;
  /** Absent when a flag holds the text. */
  readonly file?: Entry;
  readonly text: string;
  /** A clause about what is lost of it. */
  readonly cut?: string;
}

/** A part that arrives during the conversation. */
export interface LaterPart extends Part {
  /** A clause, such as `when it is invoked`. */
  readonly trigger: string;
}

/** Something that looks as if it would reach the model, and does not. */
export interface LeftOut {
  readonly name: string;
  readonly file?: Entry;
  readonly reason: string;
}

/** What one source of context gives. */
export interface Parts {
  readonly parts: readonly Part[];
  readonly leftOut: readonly LeftOut[];
}
