// What Muster says about the page's files.
import {
  can,
  type CanSpan,
  compat,
  type Finding,
  formatWhere,
  type Group,
  type Platform,
  type Row,
  type Source,
  type Target,
  UsageError,
} from "../../mod.ts";
import { derive, withPolicy } from "./derived.ts";
import { FOLDERS, inPage, type PastedFile, pluginFolders, treeOf, withPagePaths } from "./files.ts";
import { type Format, kindOf } from "./kinds.ts";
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
  const specOf = (file: string): string | undefined => derived.find(({ path }) => path === inPage(file))?.spec;
  // The lock that is made here cannot say who edited what.
  const hasLock = files.some(({ path }) => path.endsWith("muster.lock"));
  const isShown = ({ rule, file }: Finding): boolean => rule !== "derived-drift" || hasLock && !specOf(file);
  const { findings: found = [], groups = [], notes = target.notes } =
    unlessEmpty(() => compat(watched([...files, ...derived]), { target, partial: true })) ?? {};
  const tests = files.filter(({ path }) => kindOf(path).format === "tests").map(({ path }) => ({
    path,
    ...tested(path, files, target),
  }));

  /** What is wrong in a derived file is mended in its muster.yaml. */
  function placed(finding: Finding): Finding {
    const { rule, severity, releases, platforms, gitBash } = finding;
    const [message, help] = [finding.message, finding.help].map(withPagePaths);
    const spec = specOf(finding.file);
    return spec
      ? { rule, severity, releases, platforms, gitBash, message, help, file: spec, line: 1, column: 1 }
      : { ...finding, message, help, file: inPage(finding.file) };
  }
  const kept = found.filter(isShown);
  const findings = [...kept.map(placed), ...tests.flatMap(({ findings = [] }) => findings)];

  function rowsFor(row: Row): Worded<Row>[] {
    const cells = row.cells.map((cell) => ({
      ...cell,
      findings: cell.findings.map((index) => kept.indexOf(found[index])).filter((index) => index >= 0),
    }));
    const file = row.file && inPage(row.file);
    const isPasted = files.some(({ path }) => path === file);
    const isOfSpec = row.kind === "plugin" && row.file !== undefined && specOf(row.file) !== undefined;
    if (!isPasted && !isOfSpec) return [];
    return [{
      ...worded(row),
      cells,
      file,
      name: file && row.file!.endsWith(row.name) && row.name.includes("/") ? file : row.name,
    }];
  }
  const shown = groups.map((group) => ({ ...group, rows: group.rows.flatMap(rowsFor) }));
  const mentioned = new Set([...findings, ...shown.flatMap(({ rows }) => rows)].map(({ file }) => file));

  function doubtAbout({ path, text }: PastedFile): Omit<Doubt, "path"> | undefined {
    if (text.trim() === "") return { reason: "it is empty" };
    const format = misreadFormat(path, text);
    if (format) return { format };
    const test = tests.find((test) => test.path === path);
    if (test) return test.reason ? { reason: withPagePaths(test.reason) } : undefined;
    if (faults.has(path) && !findings.some(({ file, severity }) => file === path && severity === "error")) {
      return { reason: withPagePaths(faults.get(path)!) };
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
