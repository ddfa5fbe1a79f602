// What Muster says about the page's files.
import {
  can,
  type CanSpan,
  compat,
  type Finding,
  formatWhere,
  type Group,
  overlay,
  type Plan,
  planApply,
  planSync,
  type Source,
  type Target,
  testPolicy,
  type TestResult,
  UsageError,
} from "../../mod.ts";
import { FOLDERS, inPage, inTree, type PastedFile, pluginFolders, treeOf } from "./files.ts";
import { type Format, kindOf, pluginFolderOf } from "./kinds.ts";
import { misreadFormat } from "./recognise.ts";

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

/** @throws {UsageError} when a `muster.yaml` states a target that a page cannot know. */
export function judge(all: readonly PastedFile[], target: Target): Judgement {
  const files = all.filter(({ text }) => text.trim() !== "");
  const tree = treeOf(files);
  const read = new Set<string>();
  const watched: Source = { ...tree, read: (path) => (read.add(inPage(path)), tree.read(path)) };
  const { findings: found = [], groups = [], notes = target.notes } =
    unlessEmpty(() => compat(watched, { target, partial: true })) ?? {};
  const tests = files.filter(({ path }) => kindOf(path).format === "tests").map(({ path }) => ({
    path,
    ...tested(path, files, target),
  }));
  const findings = [
    ...found.map((finding) => ({ ...finding, file: inPage(finding.file) })),
    ...tests.flatMap(({ findings = [] }) => findings),
  ];
  const shown = groups.map((group) => ({
    ...group,
    rows: group.rows.flatMap((row) =>
      files.some(({ path }) => row.file && path === inPage(row.file))
        ? [{ ...worded(row), file: inPage(row.file!) }]
        : []
    ),
  }));
  const mentioned = new Set([...findings, ...shown.flatMap(({ rows }) => rows)].map(({ file }) => file));

  function doubtAbout({ path, text }: PastedFile): Omit<Doubt, "path"> | undefined {
    if (text.trim() === "") return { reason: "it is empty" };
    const format = misreadFormat(path, text);
    if (format) return { format };
    const test = tests.find((test) => test.path === path);
    if (test) return test.reason ? { reason: test.reason } : undefined;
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

/** The expectations of a `muster.test.yaml` that fail, as findings. */
function tested(path: string, files: readonly PastedFile[], target: Target): { findings?: Finding[]; reason?: string } {
  if (!files.some((file) => ["settings", "spec"].includes(kindOf(file.path).format))) {
    return { reason: "add the settings or the muster.yaml that it tests" };
  }
  try {
    const dir = inTree(path).replace(/\/[^/]+$/, "");
    const { results } = testPolicy(withPolicy(files), { dir, target, home: FOLDERS.home });
    return {
      findings: results.filter(({ passed, file }) => !passed && !file.includes("/")).flatMap((result) =>
        failures(result, path)
      ),
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { reason: error.message.replaceAll(`${FOLDERS.cwd}/`, "") };
  }
}

function failures({ call, expected, line, column, spans }: TestResult, file: string): Finding[] {
  const departing = spans.filter(({ decision }) => decision !== expected);
  const direct = departing.filter(({ withoutTool }) => !withoutTool);
  return (direct.length > 0 ? direct : departing).map(({ from, to, decision, reason, platforms, gitBash }) => ({
    rule: "muster test",
    severity: "error",
    file,
    line,
    column,
    message: `\`${call}\` gets ${decision}, not ${expected}: ${reason}`,
    help: "change the policy, or the test",
    releases: [{ from, to }],
    platforms,
    gitBash,
  }));
}

/** The files as they would be after `muster sync` and `muster apply`, if there is a `muster.yaml` that describes a plugin. */
function withPolicy(files: readonly PastedFile[]): Source {
  const after = (source: Source, { plan }: { plan: Plan }): Source =>
    overlay(source, new Map(plan.files.flatMap(({ path, after }) => after === null ? [] : [[path, after] as const])));
  return files.filter(({ path, text }) => kindOf(path).format === "spec" && /^name:/m.test(text)).reduce(
    (source, { path }) => {
      const plugin = inTree(pluginFolderOf(path)!).slice(0, -1);
      const synced = after(source, planSync(source, { dir: plugin, force: true }));
      return after(synced, planApply(synced, { plugin, project: FOLDERS.cwd }));
    },
    treeOf(files),
  );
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
