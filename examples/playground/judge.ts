// What Muster says about the page's files.
import {
  can,
  type CanSpan,
  compat,
  type Finding,
  formatWhere,
  type Group,
  type Platform,
  type Source,
  type Target,
  UsageError,
} from "../../mod.ts";
import { derive, withPolicy } from "./derived.ts";
import { FOLDERS, inPage, type PastedFile, pluginFolders, treeOf } from "./files.ts";
import { type Format, kindOf } from "./kinds.ts";
import { pageTerms } from "./page_terms.ts";
import { misreadFormat } from "./recognise.ts";
import { tested } from "./tested.ts";

/** With its platforms in words, as the code that both pages share expects. */
export type Worded<T> = T & { readonly where: string };

/** A file about which there can be no verdict. */
export interface Doubt {
  readonly path: string;
  /** The format that it plainly is, when it is read as another. */
  readonly format?: Format;
  /** Otherwise why it was not checked, as a clause. */
  readonly reason?: string;
}

export interface Judgement {
  readonly releases: readonly string[];
  /** With the page's paths. The cells of `groups` refer to them by index. */
  readonly findings: readonly Worded<Finding>[];
  readonly groups: readonly Group[];
  readonly doubts: readonly Doubt[];
  readonly notes: readonly string[];
}

const worded = <T extends Parameters<typeof formatWhere>[0]>(value: T): Worded<T> => ({
  ...value,
  where: formatWhere(value),
});

/**
 * The target and the platforms that the files state, if they do.
 *
 * @throws {UsageError} when that is a target that a page cannot know.
 */
export function statedIn(files: readonly PastedFile[]): { query?: string; platforms?: readonly Platform[] } {
  const stating = files.filter(({ path }) => ["spec", "manifest"].includes(kindOf(path).format));
  const { stated, platforms } = unlessEmpty(() => compat(treeOf(stating), { partial: true })) ?? {};
  return { query: stated?.query, platforms };
}

/** @throws {UsageError} as {@link statedIn} does. */
export function judge(all: readonly PastedFile[], target: Target): Judgement {
  const files = all.filter(({ text }) => text.trim() !== "");
  const read = new Set<string>();
  function watched(some: readonly PastedFile[]): Source {
    const tree = treeOf(some);
    return { ...tree, read: (path) => (read.add(inPage(path)), tree.read(path)) };
  }
  const { derived, faults } = derive(files, watched(files));
  const terms = pageTerms(files, derived);
  // Files that were derived here, perhaps without the agents, cannot show which pasted ones were edited.
  const disable = derived.length > 0 ? ["derived-drift"] : [];
  const { findings: found = [], groups = [], notes = target.notes } =
    unlessEmpty(() => compat(watched([...files, ...derived]), { target, partial: true, disable })) ?? {};
  const tests = files.filter(({ path }) => kindOf(path).format === "tests").map(({ path }) => ({
    path,
    ...tested(path, files, target),
  }));
  const findings = [...found.map(terms.finding), ...tests.flatMap(({ findings = [] }) => findings)];
  const shown = groups.map((group) => ({
    ...group,
    rows: group.rows.flatMap((row) => terms.row(row) ?? []).map(worded),
  }));
  const mentioned = new Set([...findings, ...shown.flatMap(({ rows }) => rows)].map(({ file }) => file));

  function doubtAbout({ path, text }: PastedFile): Omit<Doubt, "path"> | undefined {
    if (text.trim() === "") return { reason: "it is empty" };
    const format = misreadFormat(path, text);
    if (format) return { format };
    const test = tests.find((test) => test.path === path);
    if (test) return test.reason ? { reason: terms.text(test.reason) } : undefined;
    if (faults.has(path) && !findings.some(({ file, severity }) => file === path && severity === "error")) {
      return { reason: terms.text(faults.get(path)!) };
    }
    // Muster looks into stray JSON files only to see whether they hold hooks.
    const isStray = kindOf(path).format === "other" && path.endsWith(".json");
    if (mentioned.has(path) || read.has(path) && !isStray) return undefined;
    return { reason: "Muster reads no file at this path, and no other file here names it" };
  }
  const doubts = all.flatMap((file) => [doubtAbout(file) ?? []].flat().map((doubt) => ({ path: file.path, ...doubt })));
  return { releases: target.releases, findings: findings.map(worded), groups: shown, doubts, notes };
}

/** With no file that Muster reads, each file gets a doubt in place of one message about all. */
function unlessEmpty<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof UsageError && error.message.startsWith("nothing to check"))) throw error;
  }
}

/** A call, and the session in which it is made. An empty text stands for the default. */
export interface Question {
  readonly call: string;
  readonly mode: string;
  readonly as: string;
}

/** @throws {UsageError} when the call, the mode or the agent cannot be read. */
export function ask(files: readonly PastedFile[], target: Target, { call, mode, as }: Question): Worded<CanSpan>[] {
  const options = {
    ...FOLDERS,
    pluginDirs: pluginFolders(files),
    permissionMode: mode || undefined,
    as: as.trim() || undefined,
  };
  return can(withPolicy(files), target, call, options).map(worded);
}
