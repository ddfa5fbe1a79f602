import type { Entry } from "../../source/entry.ts";
import type { NotLoaded } from "../not_loaded.ts";

/** What an instruction file is. */
export type InstructionKind =
  | "managed"
  | "user"
  | "project"
  | "local"
  | "rule"
  | "import"
  | "agents-md"
  | "auto-memory"
  | "agent-memory";

/** Whose instructions a file holds. An import has the scope of the file that imports it. */
export type InstructionScope = "managed" | "user" | "project" | "local";

/** The end of a MEMORY.md that is not delivered. */
export interface MemoryTruncation {
  /** The limit that ended the text, and its size. */
  readonly by: "lines" | "characters";
  /** The most lines or characters that the release loads. */
  readonly limit: number;
  /** The lines that are lost, a line that is cut short included. */
  readonly lines: number;
  /** How many characters are lost. */
  readonly characters: number;
  /** Where the loss starts in the file. */
  readonly offset: number;
}

/** @deprecated Use {@link MemoryTruncation}. */
export type Cut = MemoryTruncation;

/** A file that reaches the model. */
export interface InstructionFile {
  readonly file: Entry;
  readonly kind: InstructionKind;
  readonly scope: InstructionScope;
  /** As delivered: without what the release strips or cuts. */
  readonly text: string;
  readonly importedBy?: Entry;
  readonly cut?: MemoryTruncation;
}

/** Which reads bring a file in: of a file below `folder`, and with `paths`, only of one that they match. */
export interface Trigger {
  readonly folder: Entry;
  readonly paths?: readonly string[];
}

/** A file that reaches the model once some other file is read. */
export interface LaterFile extends InstructionFile {
  readonly trigger: Trigger;
}

/** Why a file is left out. */
export type OmissionKind =
  | "missing"
  | "punctuation"
  | "too-deep"
  | "external"
  | "not-text"
  | "too-large"
  | "unreadable"
  | "excluded"
  | "unsupported"
  | "superseded"
  | "switched-off"
  | "withheld"
  | "plugin";

/** A file that looks as if it would reach the model, and does not. */
export interface OmittedFile extends NotLoaded<OmissionKind> {
  /** For an import, the file that names it. `extent` then lies in that file. */
  readonly importedBy?: Entry;
}

/** What a conversation is told on one release. */
export interface Instructions {
  /** In the order in which the model receives them at start-up. */
  readonly files: readonly InstructionFile[];
  readonly later: readonly LaterFile[];
  readonly omitted: readonly OmittedFile[];
}
