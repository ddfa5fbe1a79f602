// Testing a policy.
import { type TestOptions, testPolicy as coreTestPolicy, type TestReport } from "../core/queries/test/test.ts";
import type { Source } from "../core/source/source.ts";
import type { Target } from "../core/tables/releases/target.ts";
import { asFunction, asOptions, asString, type Readers } from "./_arguments.ts";
import { asTargetOrQuery, isTarget, TARGET_OPTIONS } from "./_releases.ts";
import { asSource } from "./_sources.ts";

export type { HookInvocation } from "../core/model/hooks/invocation.ts";
export type { HookExit, HookRunner } from "../core/queries/test/outcome.ts";
export type { SuiteOptions } from "../core/queries/test/suite.ts";
export type { TestedCall, TestOptions, TestReport, TestResult, TestSpan } from "../core/queries/test/test.ts";
export type { CallChange } from "../core/queries/compat/call_changes.ts";

const OPTIONS: Readers<TestOptions> = {
  ...TARGET_OPTIONS,
  dir: asString,
  target: asTargetOrQuery,
  home: asString,
  scratch: asString,
  runHook: asFunction,
};

/**
 * Holds each policy in a source to its `muster.test.yaml`, on every release of its target.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { memorySource } from "../mod.ts";
 *
 * const source = memorySource({
 *   ".claude/settings.json": '{ "permissions": { "deny": ["Bash(npm publish *)"] } }',
 *   "muster.test.yaml": "tests:\n  - deny: [Bash(npm publish --tag next), Bash(yarn publish)]",
 * });
 * strictEqual(testPolicy(source, "last 30").failed, 1);
 * ```
 *
 * @param source The files.
 * @param options Options, or just the target. Hooks run only if `runHook` is given.
 * @throws {UsageError} when there is no test file, or one is not valid.
 */
export function testPolicy(source: Source, options?: TestOptions | Target | string): TestReport {
  const isQuery = typeof options === "string" || isTarget(options);
  return coreTestPolicy(asSource(source), isQuery ? { target: options } : asOptions(options, OPTIONS));
}
