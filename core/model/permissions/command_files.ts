import { dirname } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import type { FileRedirection, ShellWord } from "../../syntax/shell_call.ts";
import { absolutePath } from "./call.ts";
import {
  allowedToRead,
  allowedToWrite,
  below,
  deniesPaths,
  isInWorkingFolder,
  pathRule,
  shown,
} from "./file_access.ts";
import { filesNamedBy, type FileUse } from "./named_files.ts";
import { asks, type Circumstances, ruled, strictest, type Verdict } from "./verdict.ts";

/** Where a command stands in its call. */
export interface Position {
  /** The folder that the last `cd` before it leads to. */
  readonly folder?: string;
  /** The call changes to another folder somewhere. */
  readonly hasCd: boolean;
  /** It does so by a relative path, before the command or in the same stage of a pipeline. */
  readonly hasRelativeCd: boolean;
  /** An allow rule matches the command. */
  readonly isAllowed: boolean;
}

/** What stands in the way of the files that a command names. */
export function fileObjection(words: readonly ShellWord[], position: Position, at: Circumstances): Verdict | undefined {
  const [{ value: program }, ...args] = words;
  const uses = filesNamedBy(program, args, at);
  const objections = uses.flatMap((use) => {
    const verdict = objection(use, position, at);
    return verdict && (!use.needs || at.has(use.needs)) ? [verdict] : [];
  });
  const [first] = objections;
  const worst = first && strictest(objections);
  const isDenied = worst?.decision === "deny";
  if (/^(?:cp|mv)$/.test(program) && args.some(({ value }) => value.startsWith("-"))) {
    return isDenied && at.has("denyBeforeCopyFlags") ? worst : asks(`${code(program)} with a flag needs approval`);
  }
  const writes = uses.some(({ access, needs }) => access === "write" && position.hasCd && (!needs || at.has(needs)));
  if (writes && !(isDenied && at.has("denyFollowsCd"))) {
    return worst?.holds ? worst : asks("the call changes directory and writes a file");
  }
  if (first) return worst === first || at.has("denyBeforeOtherFiles") ? worst : first;
  const isLost = position.hasRelativeCd && program !== "cd" &&
    uses.some(({ word, needs }) => !/^[/~]/.test(word.value) && (!needs || at.has(needs)));
  return isLost && deniesPaths("Read", at) && !at.has("readAfterCdAllowed")
    ? asks(
      `${code(program)} reads a relative path after \`cd\`, which cannot be checked against the \`Read\` deny rules`,
    )
    : undefined;
}

/** What stands in the way of a redirection. */
export function redirectionObjection(
  { access, target: word }: FileRedirection,
  position: Position,
  at: Circumstances,
): Verdict | undefined {
  const isDiscarded = word.value === "/dev/null";
  const verdict = isDiscarded ? undefined : objection({ access, word }, { ...position, isAllowed: false }, at);
  if (access === "read") return verdict && at.has("checksInputRedirection") ? verdict : undefined;
  if (!position.hasCd || (verdict?.decision === "deny" && at.has("denyFollowsCd"))) return verdict;
  if (isDiscarded && at.has("cdWithDiscardedOutput")) return undefined;
  return verdict?.holds ? verdict : asks("the call changes directory and redirects its output");
}

/** The objection to `rm` or `rmdir` on a folder that must not go, such as `/`, home or the working directory. */
export function criticalRemoval(
  words: readonly ShellWord[],
  folder: string | undefined,
  at: Circumstances,
): Verdict | undefined {
  if (!/^rm(?:dir)?$/.test(words[0]?.value)) return undefined;
  for (const { value, isGlob, expansions } of words.slice(1).filter(({ value }) => !value.startsWith("-"))) {
    const fixed = value.replace(/^\$HOME(?=\/|$)/, "~").replace(isGlob ? /(?<=^|\/)\*$/ : /$^/, "") || ".";
    const path = absolutePath(fixed, at);
    const isCritical = fixed.includes("$")
      ? expansions.length > 0 && /^\$\w+\/$/.test(fixed) && at.has("bypassStopsVariableRemoval")
      : dirname(path) === "/" || path === absolutePath("~", at) ||
        (below(path, at.cwd) !== undefined && (isGlob || !at.has("removesWorkingFolder")));
    if (!isCritical || (folder !== undefined && !isGlob && !/^[/~]/.test(fixed))) continue;
    const behaviour = at.mode === "bypassPermissions" ? "bypassStopsRemoval" : "removalHoldsAgainstRules";
    return asks(`removing ${code(value)} always needs approval`, at.has(behaviour) ? "always" : undefined);
  }
}

function objection(
  { access, word, alsoDeniedBy, notDenied }: FileUse,
  position: Position,
  at: Circumstances,
): Verdict | undefined {
  const isHome = word.expansions.length === 1 && /^\$HOME(?=\/|$)/.test(word.value) && at.has("homeAllowed");
  const value = isHome ? word.value.replace("$HOME", "~") : word.value;
  if (value.includes("$")) {
    const isOpen = word.expansions.length > 0 && access === "read" && at.has("openPathAllowed");
    return isOpen ? undefined : asks(`the path ${code(word.text)} is known only when the command runs`);
  }
  if (word.isGlob && access === "write") return asks(`it writes to the pattern ${code(word.text)}`);
  const fixed = word.isGlob ? value.replace(/[^/]*[*?[].*$/s, "") || "." : value;
  const path = absolutePath(fixed, at);
  const verdict = accessVerdict(path, { access, word, alsoDeniedBy, notDenied }, at);
  const isDenied = verdict.decision === "deny";
  if (/(?:^|\/)(?!\.\.?\/)[^/]+\/\.\.(?:\/|$)/.test(fixed) && !at.has("traversalAllowed")) {
    return isDenied && at.has("denyBeforeTraversal")
      ? verdict
      : asks(`the path ${code(value)} has \`..\` after a folder`);
  }
  if (isDenied) return verdict;
  if (position.folder !== undefined) {
    const moved = absolutePath(fixed, { ...at, cwd: position.folder });
    const denial = ruled(pathRule("deny", access === "read" ? "Read" : "Edit", moved, at), shown(moved, at));
    if (denial && at.has("denyFollowsCd")) return denial;
  }
  if (verdict.decision === "allow") return undefined;
  const isCovered = access === "write" && position.isAllowed && !verdict.holds && isInWorkingFolder(path, at);
  return isCovered && at.has("allowRuleCoversWrites") ? undefined : verdict;
}

function accessVerdict(path: string, { access, alsoDeniedBy, notDenied }: FileUse, at: Circumstances): Verdict {
  const tool = access === "read" ? "Read" : "Edit";
  const denial = ruled(pathRule("deny", tool, path, at), shown(path, at));
  if (denial && !(notDenied && !at.has(notDenied))) return denial;
  const unreadable = alsoDeniedBy && ruled(pathRule("deny", "Read", path, at), shown(path, at));
  if (unreadable && at.has(alsoDeniedBy)) return unreadable;
  return access === "read" ? allowedToRead(path, at) : allowedToWrite(path, at);
}
