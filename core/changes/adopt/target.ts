import { UsageError } from "../../base/errors.ts";
import { code, listed } from "../../base/text.ts";
import { itemsOf, valueAt } from "../../base/values.ts";
import { mergeHooks } from "../../generate/derived/hooks.ts";
import type { Spec } from "../../generate/spec/spec.ts";
import { check } from "../../lint/check.ts";
import type { Source } from "../../source/source.ts";
import { parseTarget, type Target } from "../../tables/releases/target.ts";

/** A target that starts later than the one wanted, and why. */
export interface Narrowing {
  readonly target: Target;
  readonly note: string;
}

/** The widest end of a target for which no hook is left out. A target that the person chose is never narrowed. */
export function narrowedForHooks(hooks: Spec["hooks"], target: Target, chosen: boolean): Narrowing | undefined {
  const events = eventsLeftOut(hooks, target);
  if (events.length === 0) return undefined;
  const subject = `hooks on ${listed(events.map(code))}`;
  const first = target.releases.find((release) => eventsLeftOut(hooks, from(release, target)).length === 0);
  if (chosen || first === undefined) {
    throw new UsageError(
      `for the target ${code(target.query)} the ${subject} would be left out; nothing was written. ` +
        `Give a later one${first ? `, such as --target ">=${first}"` : " with --target"}.`,
    );
  }
  return {
    target: from(first, target),
    note: `The target starts at ${first}: with an earlier one, the ${subject} would be left out.`,
  };
}

/** The end of a target on which `check` finds only the errors that its newest release has too. */
export function narrowedForErrors(source: Source, dir: string, target: Target): Narrowing | undefined {
  const older = check(source, { dir }).findings.filter(({ severity }) => severity === "error")
    .flatMap(({ file, releases }) => releases.slice(-1).map(({ to }) => ({ file, last: target.releases.indexOf(to) })))
    .filter(({ last }) => last >= 0 && last < target.releases.length - 1);
  if (older.length === 0) return undefined;
  const first = target.releases[Math.max(...older.map(({ last }) => last)) + 1];
  return {
    target: from(first, target),
    note: `The target starts at ${first}, since these files already fail on earlier releases: ` +
      `muster check --target ${JSON.stringify(target.query)} shows how.`,
  };
}

function from(first: string, { query }: Target): Target {
  if (/^>=[\d.]+$/.test(query)) return parseTarget(`>=${first}`);
  const bounded = query.split("||").map((part) => part.trim().replace(/^(\S+) - (\S+)$/, ">=$1 <=$2"));
  return parseTarget(bounded.map((part) => `>=${first} ${part}`).join(" || "));
}

function eventsLeftOut(hooks: Spec["hooks"], target: Target): string[] {
  const handlers = (groups: readonly unknown[] = []) => groups.flatMap((group) => itemsOf(valueAt(group, "hooks")));
  const kept = mergeHooks({}, hooks, target).hooks;
  return Object.keys(hooks).filter((event) => handlers(itemsOf(kept[event])).length < handlers(hooks[event]).length);
}
