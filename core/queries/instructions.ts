import { UsageError } from "../base/errors.ts";
import { displayPath } from "../base/path.ts";
import { code } from "../base/text.ts";
import { instructionsOf } from "../model/instructions/instructions.ts";
import type {
  InstructionFile,
  InstructionKind,
  InstructionScope,
  MemoryTruncation,
  OmissionKind,
} from "../model/instructions/types.ts";
import type { SessionOptions } from "../model/session/options.ts";
import { resolveSession } from "../model/session/session.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import type { Where } from "../tables/releases/platforms.ts";
import { flattened, type ReleaseRange, spans } from "../tables/releases/spans.ts";
import type { Target } from "../tables/releases/target.ts";

/** An instruction file, as plain data. Paths are relative to the working directory when inside it, else absolute. */
export interface ListedInstruction {
  /** The path of the file. */
  readonly file: string;
  /** What sort of file it is, such as a rule, an import or memory. */
  readonly kind: InstructionKind;
  /** Whose instructions these are. */
  readonly scope: InstructionScope;
  /** As delivered. */
  readonly text: string;
  /** The file whose `@` import brings it in, if any. */
  readonly importedBy: string | null;
  /** The part that is over the size limit and does not load, if any. */
  readonly cut: MemoryTruncation | null;
}

/** A run of releases on which a conversation is told the same. */
export interface InstructionSpan extends ReleaseRange, Where {
  /** `false` when these releases have no such subagent. The lists are then empty. */
  readonly loads: boolean;
  /** In the order in which the model receives them at start-up. */
  readonly files: readonly ListedInstruction[];
  /** Those that arrive once a file below `folder` is read, and with `paths`, one that they match. */
  readonly later:
    readonly (ListedInstruction & { readonly folder: string; readonly paths: readonly string[] | null })[];
  /** The files that do not load, each with the reason. */
  readonly omitted: readonly {
    readonly file: string;
    readonly kind: OmissionKind;
    readonly reason: string;
    readonly importedBy: string | null;
  }[];
}

/** A session, and whose instructions are wanted. */
export interface InstructionOptions extends SessionOptions {
  /** A subagent's full id. Default: the main conversation. */
  readonly subagent?: string;
}

/**
 * The instruction files and memory that a conversation gets, for each run of releases with the same answer.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, parseTarget } from "../../mod.ts";
 *
 * const source = memorySource({ "CLAUDE.md": "Follow @style.md.", "style.md": "Use tabs." });
 * const [before, after] = resolveInstructions(source, parseTarget(">=2.1.200"));
 * deepStrictEqual([before.to, before.omitted[0].kind], ["2.1.337", "punctuation"]);
 * deepStrictEqual(after.files.map(({ file }) => file), ["CLAUDE.md", "style.md"]);
 * ```
 *
 * @throws {UsageError} when no release of the target loads the subagent.
 */
export function resolveInstructions(
  source: Source,
  target: Target,
  options: InstructionOptions = {},
): InstructionSpan[] {
  const root = Entry.open(source);
  const { subagent } = options;
  const shown = (file: Entry): string => displayPath(root.at(options.cwd ?? ".").path, file.path);
  const placed = ({ file, importedBy }: { file: Entry; importedBy?: Entry }) => (
    { file: shown(file), importedBy: importedBy ? shown(importedBy) : null }
  );
  const describe = (file: InstructionFile): ListedInstruction => (
    { ...placed(file), kind: file.kind, scope: file.scope, text: file.text, cut: file.cut ?? null }
  );
  const result = spans(target, (release) => {
    const agent = subagent === undefined
      ? undefined
      : resolveSession(root, options, release).agents.find(({ id }) => id === subagent);
    if (subagent !== undefined && !agent) return { loads: false, files: [], later: [], omitted: [] };
    const { files, later, omitted } = instructionsOf(root, options, release, agent);
    return {
      loads: true,
      files: files.map(describe),
      later: later.map((file) => ({
        ...describe(file),
        folder: shown(file.trigger.folder),
        paths: file.trigger.paths ?? null,
      })),
      omitted: omitted.map((file) => ({ ...placed(file), kind: file.kind, reason: file.reason })),
    };
  }).map(flattened);
  if (!result.some(({ loads }) => loads)) throw new UsageError(`no agent has the id ${code(subagent!)}`);
  return result;
}
