import { replace, unsafeFix } from "../../../base/edit.ts";
import { hookAnswer, howToBlock } from "../../../model/hooks/answer.ts";
import { runsInBackground } from "../../../model/hooks/matching.ts";
import type { ScriptExit } from "../../../syntax/hook_script.ts";
import { hookEvents } from "../../../tables/gates/hook_events.ts";
import { blockedByExitTwo } from "../../../tables/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { withScript } from "./_hooks.ts";
import { eventsOf, type HookProgram, programsOf } from "./_scripts.ts";

const BLOCKS =
  /\b(?:block(?:ed|ing|s)?|den(?:y|ied)|refus\w+|reject\w*|forbidden|is protected|prohibited|disallowed|not (?:allowed|permitted))\b/i;
const LETS_PASS =
  /non-?.?blocking|n[o']t block|no block|without block|never block|permission denied|\bwarn|advisory|code block/i;
const BREAKS =
  /\b(?:except|catch)\b|command -v|\bwhich\b|not (?:found|installed)|\busage\b|invalid json|pars(?:e|ing)\b/i;
// The branch is taken because the input matched something.
const MATCHES =
  /(?<!! ?)\bgrep -\w*q|=~|== ?"?\*|\*[^\s()]*\)|\bre\.(?:search|match)\(|["'] in \w|\.(?:test|includes|(?:starts|ends)[wW]ith)\(/;
const DECIDES = /["'](?:deny|block)\\?["']/;

const exiting = (code: number): Record<string, string> =>
  withScript("if grep -q deploy; then", '  echo "Blocked: no deploys from here" >&2', `  exit ${code}`, "fi");

export const hookCannotBlock: Rule<HookSite> = {
  id: "hook-cannot-block",
  title: "Hook means to block and does not",
  severity: "warning",
  summary: "A hook that refuses with an exit code that blocks nothing.",
  why:
    "Only exit code 2 blocks, and only on some events. With code 1, Claude Code shows an error and goes ahead. Code " +
    "2 is lost too when the hook is `async`, or when its command ends in `|| true`. Muster reports an exit only " +
    "where the script says that it blocks, or where a PreToolUse hook with no other way to block exits on a match.",
  bad: exiting(1),
  good: exiting(2),
  subjects: hookSites,
  *check(site, release) {
    for (const program of programsOf(site, release)) {
      yield* wrongCodes(program, release);
      yield* lostCodes(program, site, release);
    }
  },
};

function* wrongCodes(program: HookProgram, release: Release): Generator<Problem> {
  const events = eventsOf(program).filter((event) => hookEvents.has(event) && event !== "WorktreeCreate");
  // A wrapper may turn any failure into a block.
  const isWrapped = program.hooks.some(({ line, handler }) =>
    handler.onFailure === "block" || (!program.isInline && /\bexit 2\b/.test(line))
  );
  if (events.length === 0 || isWrapped) return;
  for (const exit of program.exits.filter((exit) => exit.code !== 0 && meansToBlock(exit, program))) {
    const losses = events.map((event) => hookAnswer(event, exit.code, "", release).discarded);
    if (losses.includes(undefined)) continue;
    const event = events.find(blockedByExitTwo);
    const written = program.code.slice(exit.start, exit.end);
    yield {
      file: program.file,
      extent: program.place(exit),
      message: event?.startsWith("PostToolUse")
        ? `Claude is not told of this hook's refusal: only exit code 2 sends its message back, not ${exit.code}`
        : `This hook blocks nothing: ${losses[event ? events.indexOf(event) : 0]!.reason}`,
      help: event ? "exit with code 2" : howToBlock(events[0]),
      fix: event && !program.isInline ? unsafeFix(replace(exit, written.replace(/\d+/, "2"))) : undefined,
    };
  }
}

function meansToBlock({ branch }: ScriptExit, program: HookProgram): boolean {
  if (LETS_PASS.test(branch) || BREAKS.test(branch) || DECIDES.test(branch)) return false;
  if (BLOCKS.test(branch)) return true;
  return MATCHES.test(branch) && eventsOf(program).join() === "PreToolUse" && !canBlock(program);
}

function canBlock({ exits, code }: HookProgram): boolean {
  return exits.some((exit) => exit.code === 2) || DECIDES.test(code);
}

function* lostCodes(program: HookProgram, site: HookSite, release: Release): Generator<Problem> {
  if (!canBlock(program) || eventsOf(program).length > 1) return;
  const exitsTwo = !program.isInline && program.exits.some(({ code }) => code === 2) && !DECIDES.test(program.code);
  for (const { group: { event }, handler, path, line, linePath } of program.hooks) {
    if (!blockedByExitTwo(event) || event.startsWith("Post")) continue;
    const at = (place: typeof path) => ({ file: site.file, extent: hooksAt(site, release).extent(place) });
    const ending = /(?:\|\||;) *(?:true|:|exit 0) *$/.exec(line.slice(-40))?.[0].trim();
    if (handler.asyncRewake !== true && runsInBackground(handler, release)) {
      const message = "This hook blocks nothing: Claude Code does not wait for an `async` hook";
      yield { ...at([...path, "async"]), message, help: "remove `async`" };
    } else if (exitsTwo && ending) {
      const message = `This hook blocks nothing: \`${ending}\` replaces its script's exit code 2`;
      yield { ...at(linePath), message, help: `remove \`${ending}\`` };
    }
  }
}
