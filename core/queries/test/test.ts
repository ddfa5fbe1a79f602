import { UsageError } from "../../base/errors.ts";
import { once } from "../../base/once.ts";
import { displayPath } from "../../base/path.ts";
import { sameData } from "../../base/same_data.ts";
import { loweringFor } from "../../generate/derived/derive.ts";
import { POLICY_FILE, policyFiles } from "../../generate/derived/policy_files.ts";
import { TESTS_FILE } from "../../generate/spec/policy_tests.ts";
import { jsonOf } from "../../model/parsed.ts";
import type { Decision } from "../../model/permissions/verdict.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { type Platform, platformsOfAll, type Where } from "../../tables/releases/platforms.ts";
import { flattened, type ReleaseRange, spans } from "../../tables/releases/spans.ts";
import { specIn } from "../../workspace/stated_target.ts";
import { type HookRunner, outcomeOf } from "./outcome.ts";
import { type Suite, suiteOf, type SuiteOptions, testFilesIn, withAgents } from "./suite.ts";

/** Options for {@link testPolicy}. */
export interface TestOptions extends SuiteOptions {
  /** Runs the PreToolUse command hooks that match a call. Default: hooks are left out. */
  readonly runHook?: HookRunner;
}

/** A run of releases that do the same with a tested call. */
export interface TestSpan extends ReleaseRange, Where {
  /** What happens to the call. `unknown` meets no expectation. */
  readonly decision: Decision;
  /** Why, as a clause. */
  readonly reason: string;
  /** The rule that decides, or `null` when none does. */
  readonly rule: string | null;
  /** The file with the rule or the hook that decides, from the tested folder. */
  readonly file: string | null;
  /** What else the hooks did, as sentences. */
  readonly notes: readonly string[];
  /**
   * Set where the call's tool is missing. `other shell`: the decision is that on the same command in PowerShell.
   * `no call`: nothing stands for the call, so the span is not held to the expectation.
   */
  readonly withoutTool?: "other shell" | "no call";
}

/** One call of a test. */
export interface TestedCall {
  /** The `muster.test.yaml`, from the tested folder. */
  readonly file: string;
  /** The line of the call in that file. */
  readonly line: number;
  /** The column of the call. */
  readonly column: number;
  /** The test's name, if it has one. */
  readonly name: string | null;
  /** The call, as it is written. */
  readonly call: string;
  /** The subagent that makes it, or `null` for the main conversation. */
  readonly as: string | null;
  /** The session's permission mode. */
  readonly mode: string;
  /** The list that the call is in. */
  readonly expected: "allow" | "ask" | "deny";
}

/** One call of a test, over its target. */
export interface TestResult extends TestedCall {
  /** Whether every release of the target decides as expected. */
  readonly passed: boolean;
  /** Oldest first. */
  readonly spans: readonly TestSpan[];
}

/** The result of `test`. */
export interface TestReport {
  /** By file, then line. */
  readonly results: readonly TestResult[];
  /** How many expectations hold. */
  readonly passed: number;
  /** How many do not. */
  readonly failed: number;
  /** The generated settings files that no longer match their `muster.yaml`, so that an old policy was tested. */
  readonly stale: readonly string[];
  /** Those that were tested for, if any are named. */
  readonly platforms?: readonly Platform[];
  /** About the run, not the policy. */
  readonly notes: readonly string[];
}

/**
 * Holds each policy at and below a folder to its `muster.test.yaml`, on every release of its target.
 *
 * @throws {UsageError} when there is no such file, or one is not valid.
 */
export function testPolicy(source: Source, options: TestOptions = {}): TestReport {
  const root = Entry.open(source, options.dir);
  const suites = testFilesIn(root).map((file) => withAgents(suiteOf(file, source, options)));
  if (suites.length === 0) {
    throw new UsageError(
      `there is no ${TESTS_FILE} in or below ${root.path}. Write one beside muster.yaml, or at a project's root, such as:\n` +
        "  tests:\n    - deny: [Bash(git push --force), Read(.env)]",
    );
  }
  const results = suites.flatMap((suite) => resultsOf(suite, root, options.runHook));
  const stale = suites.flatMap(({ file }) => stalePolicyIn(file.parent!)).map(({ path }) =>
    displayPath(root.path, path)
  );
  const failed = results.filter(({ passed }) => !passed).length;
  const notes = [...new Set(suites.flatMap(({ target }) => target.notes))];
  const platforms = platformsOfAll(suites.map(({ target }) => target.platforms));
  return { results, passed: results.length - failed, failed, stale, ...platforms && { platforms }, notes };
}

function stalePolicyIn(folder: Entry): Entry[] {
  const [spec, file] = [specIn(folder), folder.at(POLICY_FILE)];
  if (!spec) return [];
  return sameData(jsonOf(file)?.value, JSON.parse(policyFiles(spec, loweringFor(folder, spec)).files[POLICY_FILE]))
    ? []
    : [file];
}

/** The results of one suite, with paths from `root`. */
export function resultsOf(suite: Suite, root: Entry, runHook?: HookRunner): TestResult[] {
  const shown = once((file: Entry) => displayPath(root.path, suite.written(file).path));
  return suite.expectations.map((expectation) => {
    const found = spans(suite.target, (release) => {
      const { decision, reason, rule = null, file, notes, withoutTool } = outcomeOf(
        expectation,
        suite,
        runHook,
        release,
      );
      return { decision, reason, rule, file: file ? shown(file) : null, notes, ...withoutTool && { withoutTool } };
    }).map(flattened);
    const passed = departingSpans(found, expectation.expected).length === 0;
    return { ...testedCall(expectation, suite, root), passed, spans: found };
  });
}

/** In the other shell a command must be no less guarded than expected, and an allowed one must not be denied. */
export const IN_OTHER_SHELL: Record<TestedCall["expected"], readonly string[]> = {
  deny: ["deny"],
  ask: ["ask", "deny"],
  allow: ["allow", "ask", "unknown"],
};

/** The spans that fail an expectation. Those without the call count only if the target has no others. */
export function departingSpans(found: readonly TestSpan[], expected: TestedCall["expected"]): TestSpan[] {
  const withCall = found.filter(({ withoutTool }) => withoutTool !== "no call");
  return (withCall.length > 0 ? withCall : found).filter(({ decision, withoutTool }) =>
    withoutTool === "other shell" ? !IN_OTHER_SHELL[expected].includes(decision) : decision !== expected
  );
}

/** An expectation as plain data, with its path from `root`. */
export function testedCall(expectation: Suite["expectations"][number], { file }: Suite, root: Entry): TestedCall {
  const { name = null, call, agent = null, mode, expected, line, column } = expectation;
  return { file: displayPath(root.path, file.path), line, column, name, call: call.text, as: agent, mode, expected };
}
