import { UsageError } from "../../base/errors.ts";
import { groupBy } from "../../base/values.ts";
import type { Decision } from "../../model/permissions/verdict.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { joinPasses } from "../../tables/releases/by_platform.ts";
import { machinesOf, type Where } from "../../tables/releases/platforms.ts";
import { passes, type ReleaseRange } from "../../tables/releases/spans.ts";
import { outcomeOf } from "./outcome.ts";
import { type Suite, suiteOf, type SuiteOptions, testFilesIn, withAgents } from "./suite.ts";
import { type TestedCall, testedCall } from "./test.ts";

/** A tested call that a change to the files decides differently. */
export interface TestedCallChange extends TestedCall, Where {
  /** It is gained when it comes to be allowed, and lost when it stops being allowed. */
  readonly change: "gained" | "lost" | "changed";
  readonly before: Decision;
  readonly after: Decision;
  /** Those on which the change has this effect. */
  readonly releases: readonly ReleaseRange[];
}

/**
 * Which tested calls, today's or earlier ones, the permission system decides differently than with the earlier files. No hook runs,
 * since the earlier ones are not on disk.
 */
export function callChanges(earlier: Source, source: Source, options: SuiteOptions = {}): TestedCallChange[] {
  const root = Entry.open(source, options.dir);
  return testFilesIn(root).flatMap((file) => {
    const now = withAgents(suiteOf(file, source, options));
    const then = suiteOf(file, earlier, { ...options, target: now.target });
    return [...now.expectations, ...droppedFrom(now, earlier, options)].flatMap((expectation) => {
      const differing = [...passes(
        now.target,
        (release) => [then, now].map((suite) => outcomeOf(expectation, suite, undefined, release).decision),
      )].filter(({ value: [before, after] }) => before !== after);
      return [...groupBy(differing, ({ value }) => String(value)).values()].flatMap((same): TestedCallChange[] => {
        const [before, after] = same[0].value;
        const change = after === "allow" ? "gained" : before === "allow" ? "lost" : "changed";
        return joinPasses(same, machinesOf(now.target.platforms)).map((occurrence) => ({
          ...testedCall(expectation, now, root),
          change,
          before,
          after,
          ...occurrence,
        }));
      });
    });
  });
}

/** A change that takes a rule out may take its test out too. */
function droppedFrom(now: Suite, earlier: Source, options: SuiteOptions): Suite["expectations"] {
  const file = Entry.open(earlier, now.file.path);
  if (file.text === undefined || file.text === now.file.text) return [];
  const keyOf = ({ call, agent, mode }: Suite["expectations"][number]): string =>
    JSON.stringify([call.text, agent, mode]);
  const kept = new Set(now.expectations.map(keyOf));
  try {
    return withAgents(suiteOf(file, earlier, { ...options, target: now.target })).expectations.filter((one) =>
      !kept.has(keyOf(one))
    );
  } catch (error) {
    // Tests that were not valid held nothing.
    if (error instanceof UsageError) return [];
    throw error;
  }
}
