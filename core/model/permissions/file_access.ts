import { once } from "../../base/once.ts";
import type { Entry } from "../../source/entry.ts";
import { dirname } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { realPath } from "../../source/real_path.ts";
import { PROTECTED_PATHS } from "../../tables/protected_paths.ts";
import { isOnWindows } from "../../tables/releases/release.ts";
import { gitignoreMatcher } from "../instructions/paths.ts";
import type { SettingsLayer } from "../settings/settings.ts";
import { absolutePath } from "./call.ts";
import { type PathRule, pathTest, policyOf } from "./policy.ts";
import { behaviourForAll } from "./pattern_gaps.ts";
import type { SessionRule } from "./session_rules.ts";
import { allows, asks, type Circumstances, firstRule, ruled, unknown, type Verdict } from "./verdict.ts";
import { DRIVE, inPosixForm, startsAtDrive } from "./windows_paths.ts";
import type { WrittenRule } from "./written_rules.ts";

const knownSpellings = once((_: Entry) => new Map<string, readonly string[]>());

/** Decides a call of a tool that reads an absolute path. */
export function decideRead(path: string, at: Circumstances): Verdict {
  const what = shown(path, at);
  const verdict = ruled(pathRule("deny", "Read", path, at) ?? pathRule("ask", "Read", path, at), what) ??
    allowedToRead(path, at);
  const editable = verdict.decision === "ask" && !verdict.rule && ruled(pathRule("allow", "Edit", path, at), what);
  return editable || verdict;
}

/** Decides a call of a tool that writes an absolute path. */
export function decideWrite(path: string, at: Circumstances): Verdict {
  const rule = pathRule("deny", "Edit", path, at) ?? pathRule("ask", "Edit", path, at);
  return ruled(rule, shown(path, at)) ?? allowedToWrite(path, at);
}

/** Whether a read that no rule stops needs approval. */
export function allowedToRead(path: string, at: Circumstances): Verdict {
  if (isInWorkingFolder(path, at)) return allows("reading inside the working directories needs no rule");
  return ruled(pathRule("allow", "Read", path, at), shown(path, at)) ?? inOtherCase(path, at) ??
    asks(`${shown(path, at)} is outside the working directories, and no \`Read\` allow rule matches it`);
}

/** Whether a write that no rule stops needs approval. */
export function allowedToWrite(path: string, at: Circumstances): Verdict {
  const isAccepted = at.mode === "acceptEdits" && isInWorkingFolder(path, at);
  return protection(path, at) ??
    (isAccepted ? allows("acceptEdits mode allows edits inside the working directories") : undefined) ??
    ruled(pathRule("allow", "Edit", path, at), shown(path, at)) ?? inOtherCase(path, at) ??
    asks(`no \`Edit\` allow rule matches ${shown(path, at)}`);
}

/** The rule that covers a path. Of a link, an allow rule must cover both ends, and a deny or ask rule either. */
export function pathRule(
  list: WrittenRule["list"],
  tool: "Read" | "Edit",
  path: string,
  at: Circumstances,
): SessionRule | undefined {
  const rules = spellings(path, at).map((spelling) => {
    const matchingIn = (from: SettingsLayer): PathRule[] =>
      policyOf(from.json).forPath(spelling).filter((pattern) =>
        pattern.rule.list === list && pattern.rule.tool === tool && covers(pattern, from, spelling, at)
      );
    return firstRule(at, list, (_, from) => {
      const own = matchingIn(from);
      if (own.length === 0) return [];
      const stronger = at.settings.slice(0, at.settings.indexOf(from)).toReversed().flatMap(matchingIn)
        .filter(({ isException }) => isException && at.has("exceptionsCrossFiles"));
      return withoutExcepted([...own, ...stronger], spelling, at).map(({ rule }) => rule);
    });
  });
  return list === "allow" && rules.includes(undefined) ? undefined : rules.find(Boolean);
}

/** Whether any deny rule of a tool has a path. Some releases then ask about files that they cannot pin down. */
export function deniesPaths(tool: "Read" | "Edit", at: Circumstances): boolean {
  return firstRule(at, "deny", (policy) => policy.withPaths(tool)) !== undefined;
}

/** Whether a pattern matches a path, taken alone. */
export function covers(pattern: PathRule, from: SettingsLayer, path: string, at: Circumstances): boolean {
  const anchor = anchorOf(pattern, from, at);
  const inside = below(anchor, path) ??
    (isBelowInOtherCase(anchor, path) && at.has("ruleFolderIgnoresCase") ? path.slice(anchor.length + 1) : undefined);
  if (!inside) {
    const isInAdded = (folder: string): boolean => pathTest(pattern)(below(folder, path) ?? "");
    return pattern.anchor === "cwd" && pattern.rule.list === "deny" && at.folders.some(isInAdded) &&
      at.has("denyInAddedFolders");
  }
  if (!pathTest(pattern)(inside)) return false;
  const needed = behaviourForAll(pattern);
  if (needed && !at.has(needed)) return false;
  if (pattern.hasDrive && !(isOnWindows(at.release) && at.has("driveLetterRules"))) return false;
  // Where the project is not on a drive, a rule must match it as it would on any.
  const needsDrive = pattern.anchor === "root" && !startsAtDrive(path) && !pathTest(pattern)(`c/${inside}`);
  if (needsDrive && isOnWindows(at.release)) return false;
  const isNested = pattern.isBareFolder && pattern.rule.list === "allow" && !pathTest(pattern)(inside.split("/")[0]);
  return !isNested || at.has("allowedFolderAtAnyDepth");
}

/** The folder that a pattern starts from. */
export function anchorOf({ anchor }: PathRule, { layer, file }: SettingsLayer, at: Circumstances): string {
  if (anchor === "root") return "/";
  if (anchor === "home") return absolutePath("~", at);
  return anchor === "settings" && file && (layer === "user" || layer === "flag") ? dirname(file.path) : at.cwd;
}

/** Whether a path, and what it links to, lie in the working directory or an added one. */
export function isInWorkingFolder(path: string, at: Circumstances): boolean {
  return spellings(path, at).every((spelling) => at.folders.some((folder) => below(folder, spelling) !== undefined));
}

/** A path as a reason shows it. */
export function shown(path: string, { cwd }: Circumstances): string {
  return code((below(cwd, path) ?? path) || ".");
}

/** The path from a folder to what it holds. Both are absolute and normalized. */
export function below(folder: string, path: string): string | undefined {
  const [outer, inner] = [inPosixForm(folder), inPosixForm(path)];
  const start = outer.endsWith("/") ? outer : `${outer}/`;
  return inner === outer ? "" : inner.startsWith(start) ? inner.slice(start.length) : undefined;
}

/** A path, and where it leads if it goes through a link. */
export function spellings(path: string, { root }: Pick<Circumstances, "root">): readonly string[] {
  const known = knownSpellings(root);
  if (!known.has(path)) known.set(path, [...new Set([path, realPath(root.at(path))])]);
  return known.get(path)!;
}

/** Whether a path is inside a folder on a drive only if case is ignored. */
function isBelowInOtherCase(folder: string, path: string): boolean {
  return DRIVE.test(folder) && below(folder, path) === undefined &&
    below(folder.toLowerCase(), path.toLowerCase()) !== undefined;
}

function inOtherCase(path: string, at: Circumstances): Verdict | undefined {
  return at.folders.some((folder) => isBelowInOtherCase(folder, path))
    ? unknown(`${shown(path, at)} spells a working directory in another case, on which releases differ`)
    : undefined;
}

/** Rules that start with `!` work on those before them as the lines of one `.gitignore` do. */
function withoutExcepted(matching: readonly PathRule[], path: string, at: Circumstances): readonly PathRule[] {
  if (!matching.some(({ isException }) => isException)) return matching;
  const relative = matching.filter(({ anchor }) => anchor === "cwd");
  const stillMatches = gitignoreMatcher(relative.map(({ line }) => line))(below(at.cwd, path) ?? "");
  return matching.filter(({ anchor, isException }) => !isException && (stillMatches || anchor !== "cwd"));
}

function protection(path: string, at: Circumstances): Verdict | undefined {
  const isProtected = spellings(path, at).some((spelling) => {
    const lower = `${spelling.toLowerCase().replaceAll("/.claude/worktrees/", "/")}/`;
    const group = PROTECTED_PATHS.find(({ names }) => names.some((name) => lower.includes(`/${name}/`)));
    return group !== undefined && (!group.from || at.has(group.from));
  });
  if (!isProtected) return undefined;
  const isBypassed = at.mode === "bypassPermissions";
  const holds = at.has(isBypassed ? "bypassProtectsPaths" : "protectionHoldsAgainstRules");
  const reason = `${shown(path, at)} is a protected path, which no rule with a path can allow`;
  return asks(reason, !holds ? "against patterns" : isBypassed ? "always" : "against rules");
}
