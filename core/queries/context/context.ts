import { displayPath, isWithin } from "../../base/path.ts";
import { count, listed, withCommas } from "../../base/text.ts";
import type { AfterCompaction } from "../../model/context/compaction.ts";
import { type ContextPartKind, PART_KINDS } from "../../model/context/part.ts";
import type { InstructionFile, InstructionKind, MemoryTruncation, Trigger } from "../../model/instructions/types.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { resolveSession } from "../../model/session/session.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import type { Where } from "../../tables/releases/platforms.ts";
import type { Release } from "../../tables/releases/release.ts";
import { flattened, type ReleaseRange, spans } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { ignoresOf } from "../../workspace/ignore.ts";
import { type StartUp, startUpOf, unknownAgent } from "./start_up.ts";
import { estimateTokens } from "./tokens.ts";

/** What all pieces of context have. Paths are absolute, and tokens are estimates. */
export interface ContextItem {
  /** Its size, as an estimate. */
  readonly tokens: number;
  /** A clause about what is lost of it. */
  readonly cut: string | null;
  /** What becomes of it when the conversation is compacted. */
  readonly afterCompaction: AfterCompaction;
}

/** An instruction file. */
export interface ContextFile extends ContextItem {
  /** The path of the file. */
  readonly file: string;
  /** The file whose `@` import brings it in, if any. */
  readonly importedBy: string | null;
  /** What sort of file it is, such as a rule, an import or memory. */
  readonly kind: InstructionKind;
}

/** Any other text. `file` is `null` when a flag holds it. */
export interface ContextPart extends ContextItem {
  /** What reports call it. */
  readonly name: string;
  /** The file that it comes from, if there is just one. */
  readonly file: string | null;
  /** What sort of text it is, such as the list of agents or of skills. */
  readonly kind: ContextPartKind;
}

/** An instruction file, or the skill with this `name`, that arrives during the conversation. */
export interface OnDemandItem extends ContextItem {
  /** What reports call it; `null` when its file names it. */
  readonly name: string | null;
  /** The file that it comes from, if any. */
  readonly file: string | null;
  /** What makes it load, for people to read. */
  readonly trigger: string;
}

/** @deprecated Use {@link OnDemandItem}. */
export type LaterItem = OnDemandItem;

/** What a conversation is told on a run of releases. */
export interface ContextSpan extends ReleaseRange, Where {
  /** The subagent's id, or `null` for the main conversation. */
  readonly agent: string | null;
  /** `false` when these releases have no such agent. */
  readonly loads: boolean;
  /** The sum of `files` and `parts`. */
  readonly tokens: number;
  /** Claude Code's own prompt and tool definitions, roughly. They come on top of `tokens`. */
  readonly builtInTokens: number;
  /** In the order in which the model receives them. */
  readonly files: readonly ContextFile[];
  /** What is loaded at start-up besides the instruction files. */
  readonly parts: readonly ContextPart[];
  /** What loads only when something calls for it. */
  readonly later: readonly OnDemandItem[];
  /** What the model is not told, each with the reason. */
  readonly omitted: readonly { readonly name: string | null; readonly file: string | null; readonly reason: string }[];
  /** Files with start-up hooks whose output is not counted. */
  readonly unmeasured: readonly string[];
  /** Whether it also starts with the git status, which is not counted. */
  readonly gitStatus?: boolean;
}

/** A session, and whose context is wanted. */
export interface ContextOptions extends SessionOptions {
  /** A subagent's full id, or a tail that only one agent has. Default: the main conversation. */
  readonly subagent?: string;
  /** Globs of paths whose on-demand files are left out, besides the `ignore` of `muster.yaml`. Default: none. */
  readonly ignore?: readonly string[];
}

/**
 * What a conversation is told, for each run of releases with the same answer. Throws a `UsageError` when no release
 * of the target loads the subagent.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, parseTarget } from "../../../mod.ts";
 *
 * const source = memorySource({ "CLAUDE.md": "See @style.md", "style.md": "Use tabs." });
 * const [{ files }] = resolveContext(source, parseTarget("latest"));
 * deepStrictEqual(files.map(({ file, importedBy }) => [file, importedBy]), [["/CLAUDE.md", null], ["/style.md", "/CLAUDE.md"]]);
 * ```
 */
export function resolveContext(source: Source, target: Target, options: ContextOptions = {}): ContextSpan[] {
  const root = Entry.open(source);
  const { subagent, ignore } = options;
  const cwd = root.at(options.cwd ?? ".");
  const { isIgnored } = ignoresOf(cwd, ignore);
  const session = { ...options, isIgnored };
  const estimates = new Map<string, number>();
  function estimate(text: string): number {
    if (!estimates.has(text)) estimates.set(text, estimateTokens(text));
    return estimates.get(text)!;
  }
  const result = spans(target, (release) => {
    const startUp = startUpOf(root, session, release, subagent);
    if (startUp) return describe(startUp, cwd, estimate, isIgnored);
    const lists = { files: [], parts: [], later: [], omitted: [], unmeasured: [] };
    return { agent: subagent!, loads: false, tokens: 0, builtInTokens: 0, gitStatus: false, ...lists };
  }).map(flattened);
  if (result.some(({ loads }) => loads)) return result;
  const idsOn = (release: Release): string[] => resolveSession(root, options, release).agents.map(({ id }) => id);
  throw unknownAgent(subagent!, [...new Set(spans(target, idsOn).flatMap(({ value }) => value))]);
}

function describe(
  startUp: StartUp,
  cwd: Entry,
  estimate: (text: string) => number,
  isIgnored: (entry: Entry) => boolean,
): Omit<ContextSpan, keyof ReleaseRange> {
  const { instructions, compaction } = startUp;
  // What loads at start-up is counted whatever `ignore` says, or the total would be wrong.
  const isShown = ({ file }: { readonly file?: Entry }): boolean =>
    !file || !isWithin(cwd.path, file.path) || !isIgnored(file);
  const measured = ({ file, text, importedBy, kind, cut }: InstructionFile): Omit<ContextFile, "afterCompaction"> => ({
    file: file.path,
    tokens: estimate(text),
    importedBy: importedBy?.path ?? null,
    kind,
    cut: cut ? cutClause(cut) : null,
  });
  const files = instructions.files.map((file): ContextFile => ({
    ...measured(file),
    afterCompaction: compaction.file(file.kind),
  }));
  const parts = PART_KINDS.flatMap((kind) =>
    startUp.parts[kind].map((part): ContextPart => ({
      kind,
      name: part.name,
      file: part.file?.path ?? null,
      tokens: estimate(part.text),
      cut: part.cut ?? null,
      afterCompaction: compaction.part(kind, part),
    }))
  );
  const later = [
    ...instructions.later.filter(isShown).map((file): OnDemandItem => ({
      name: null,
      ...measured(file),
      trigger: triggerClause(file.trigger, cwd),
      afterCompaction: compaction.laterFile(),
    })),
    ...startUp.later.filter(isShown).map(({ name, file, text, trigger }): OnDemandItem => ({
      name,
      file: file?.path ?? null,
      tokens: estimate(text),
      cut: null,
      trigger,
      afterCompaction: compaction.invokedSkill(),
    })),
  ];
  return {
    agent: startUp.subagent ?? null,
    loads: true,
    tokens: [...files, ...parts].reduce((sum, { tokens }) => sum + tokens, 0),
    builtInTokens: startUp.builtIn,
    files,
    parts,
    later,
    omitted: [
      ...instructions.omitted.filter(isShown).map(({ file, reason, importedBy }) => ({
        name: null,
        file: file.path,
        reason: importedBy ? `imported by ${displayPath(cwd.path, importedBy.path)}, but ${reason}` : reason,
      })),
      ...startUp.leftOut.map(({ name, file, reason }) => ({ name: name ?? null, file: file?.path ?? null, reason })),
    ],
    unmeasured: startUp.unmeasured.map(({ path }) => path),
    gitStatus: startUp.gitStatus,
  };
}

function cutClause({ by, limit, lines }: MemoryTruncation): string {
  return `only the first ${withCommas(limit)} ${by} load, so it loses ${count(lines, "line")}`;
}

function triggerClause({ folder, paths }: Trigger, cwd: Entry): string {
  const where = folder === cwd ? "" : ` in ${displayPath(cwd.path, folder.path)}/`;
  return `when a file${where}${paths ? ` that matches ${listed(paths, "or")}` : ""} is read`;
}
