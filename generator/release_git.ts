import { basename, code, folded, listed, textAt, UsageError } from "../core/base/mod.ts";
import {
  isSameText,
  marketplacesAbove,
  type Planned,
  publishedVersion,
  type ReleasePlan,
  TEMPORARY_FILE,
  withFiles,
  withVersion,
} from "../core/changes/mod.ts";
import {
  type Level,
  LEVELS,
  LOCK_FILE,
  MANIFEST_FILE,
  parseLock,
  parseSpec,
  raise,
  type Spec,
  SPEC_FILE,
  subjectOf,
  tagOf,
} from "../core/generate/mod.ts";
import { Entry, sourceOf } from "../core/source/mod.ts";
import { parseJson } from "../core/syntax/mod.ts";
import type { Repository } from "./git.ts";

const NO_GIT = "or pass --no-git to change only the files";
const FILES_NAMED = 5;

/** Refuses a repository in which a release could not be committed and tagged. */
export function requireUsable(repository: Repository | undefined, dir: string): Repository {
  if (!repository) throw new UsageError(`${dir} is in no git repository. Run \`git init\` and commit, ${NO_GIT}.`);
  repository.run(["rev-parse", "--git-dir"]);
  if (!repository.ask("rev-parse", "--verify", "HEAD")) {
    throw new UsageError(`the repository has no commit yet. Commit the plugin first, ${NO_GIT}.`);
  }
  if (!repository.ask("symbolic-ref", "HEAD")) throw new UsageError(`HEAD is on no branch. Switch to one, ${NO_GIT}.`);
  if (repository.ask("rev-parse", "--verify", "MERGE_HEAD")) {
    throw new UsageError("a merge is in progress; finish it first");
  }
  if (!repository.ask("var", "GIT_AUTHOR_IDENT") || !repository.ask("var", "GIT_COMMITTER_IDENT")) {
    throw new UsageError(`git does not know who you are. Set user.name and user.email with \`git config\`, ${NO_GIT}.`);
  }
  return repository;
}

/** A plugin's version at a revision, if it had a valid spec. */
export function versionAt(repository: Repository, revision: string, folder: Entry): string | undefined {
  try {
    const paths = [folder.at(SPEC_FILE), ...marketplacesAbove(folder).map(({ file }) => file)].map(({ path }) => path);
    const texts = repository.textsAt(revision, paths);
    if (texts[0] === undefined) return undefined;
    const then = Object.fromEntries(paths.map((path, index) => [path, texts[index] ?? ""]));
    return publishedVersion(Entry.open(withFiles(sourceOf(folder), "/", then), folder.path));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

/** Whether HEAD is the commit of the spec's version, and only the tag is missing. */
export function lacksOnlyTag(repository: Repository, folder: Entry, { name, version }: Spec, level: Level): boolean {
  if (repository.tags().includes(tagOf(name, version))) return false;
  const before = versionAt(repository, "HEAD^", folder);
  if (before === undefined || before === version) return false;
  return raise(before, level) === version ||
    repository.run(["log", "-1", "--format=%B"]).includes(subjectOf(name, version));
}

/** Refuses a tag that cannot be made. */
export function requireFreeTag(repository: Repository, tag: string): void {
  if (repository.ask("check-ref-format", `refs/tags/${tag}`) === undefined) {
    throw new UsageError(`git does not allow a tag called ${code(tag)}`);
  }
  const taken = repository.tags().find((other) => folded(other) === folded(tag));
  if (taken) {
    const clash = taken === tag ? "" : `, and a case-insensitive disk cannot keep ${code(tag)} beside it`;
    throw new UsageError(
      `the tag ${
        code(taken)
      } exists already${clash}. Pull the release that made it, or raise another part of the version.`,
    );
  }
}

/** The paths that a release commits. Refuses any uncommitted change that is not an earlier attempt at this release. */
export function pathsToCommit(
  repository: Repository,
  folder: Entry,
  { plan, sync, stated }: ReleasePlan & Planned,
): string[] {
  const [{ files, spec }] = sync.plugins;
  const inGit = (path: string): string => repository.pathOf(folder.at(path).path);
  const [lock, ...committed] = repository.textsAt("HEAD", [folder.at(LOCK_FILE).path, ...Object.keys(stated)]);
  const onlyRaised = Object.keys(stated).filter((path, index) =>
    committed[index] !== undefined &&
    isSameText(withVersion(folder.at(path), committed[index], folder, spec.version), stated[path])
  );
  const written = Object.keys(files).filter((path) => isSameText(folder.at(path).text, files[path]));
  const removed = [...parseLock(lock ?? "")?.hashes.keys() ?? []]
    .filter((path) => !Object.hasOwn(files, path) && !folder.at(path).stat);
  const ours = new Set([...onlyRaised, ...written, ...removed].map(inGit));
  const uncommitted = repository.uncommitted().filter((path) => !TEMPORARY_FILE.test(basename(path)));
  const foreign = uncommitted.filter((path) => !ours.has(path));
  if (foreign.length > 0) throw dirtyTree(foreign, versionAt(repository, "HEAD", folder), folder, spec);

  const paths = plan.files.filter(({ after }) => after !== null).map(({ path }) => inGit(path));
  const outside = paths.find((path) => path.startsWith("../"));
  if (outside) throw new UsageError(`a link leads to ${code(outside)}, outside the repository`);
  const ignored = repository.ask("check-ignore", "--", ...paths.map((path) => `./${path}`));
  if (ignored) throw new UsageError(`git ignores ${named(ignored.split("\n"))}, so the release would be incomplete`);
  return [...new Set([...plan.files.map(({ path }) => inGit(path)), ...uncommitted])];
}

/**
 * Commits a release and tags that commit, which need not be HEAD by then: a hook may add another, or switch branches.
 *
 * @throws {UsageError} when git refuses, or no commit has the new version.
 */
export function commitAndTag(repository: Repository, folder: Entry, paths: readonly string[], spec: Spec): void {
  const { name, version } = spec;
  const branch = repository.run(["symbolic-ref", "HEAD"]).trim();
  const start = repository.commitOf(branch)!;
  commit(repository, paths, subjectOf(name, version));
  const since = repository.run(["rev-list", "--first-parent", "--reverse", `${start}..${branch}`, "--"]);
  const released = (since.match(/\w+/g) ?? [start]).find((id) => {
    const [manifest = ""] = repository.textsAt(id, [folder.at(MANIFEST_FILE).path]);
    return versionAt(repository, id, folder) === version && textAt(parseJson(manifest).value, "version") === version;
  });
  if (!released) {
    throw new UsageError(
      `no commit has ${version} in both ${SPEC_FILE} and plugin.json, so nothing was tagged. ` +
        "Git may be set to overlook changes to them: see `git ls-files -v`.",
    );
  }
  repository.run(["tag", "--annotate", "--message", subjectOf(name, version), "--", tagOf(name, version), released]);
}

/** Commits those of the paths that differ from HEAD. */
function commit(repository: Repository, paths: readonly string[], subject: string): void {
  const changed = repository.uncommitted().filter((path) => paths.includes(path));
  if (changed.length === 0) return;
  repository.run(["update-index", "--add", "--remove", "--", ...changed]);
  repository.run(["commit", "--quiet", "--message", subject, "--", ...changed.map((path) => `:(literal)${path}`)]);
}

function dirtyTree(paths: readonly string[], committed: string | undefined, folder: Entry, next: Spec): UsageError {
  const written = parseSpec(folder.at(SPEC_FILE).text!).version;
  const started = committed && written !== next.version && LEVELS.find((level) => raise(committed, level) === written);
  const advice = started
    ? `A release of ${written} was started: \`muster release ${started}\` completes it.`
    : "Commit or stash them first.";
  return new UsageError(`there are uncommitted changes, in ${named(paths)}. ${advice}`);
}

function named(paths: readonly string[]): string {
  const more = paths.length - FILES_NAMED;
  return listed([...paths.slice(0, FILES_NAMED).map(code), ...more > 0 ? [`${more} more`] : []]);
}
