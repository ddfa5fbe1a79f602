import type { Decision } from "../../model/permissions/verdict.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { acrossMachines, machinesNamed } from "../../tables/releases/by_platform.ts";
import { holdsOn, type Where } from "../../tables/releases/platforms.ts";
import { machinesStarting } from "../../tables/releases/spans.ts";
import { suiteOf, type SuiteOptions, testFilesIn, withAgents } from "../test/suite.ts";
import { resultsOf, type TestedCall } from "../test/test.ts";
import { holds } from "./ranges.ts";

/** A call of a `muster.test.yaml` that the permission systems of two releases decide differently. */
export interface CallChange extends TestedCall, Where {
  /** The decision on the release that is moved from. */
  readonly before: Decision;
  /** The decision on the release that is moved to. */
  readonly after: Decision;
  /** Why the second decides so, as a clause. */
  readonly reason: string;
}

/** The tested calls below a folder that two releases decide differently. No hook runs. */
export function callsBetween(source: Source, from: string, to: string, options: SuiteOptions): CallChange[] {
  const root = Entry.open(source, options.dir);
  return testFilesIn(root)
    .flatMap((file) => resultsOf(withAgents(suiteOf(file, source, { ...options, target: `${from} || ${to}` })), root))
    .flatMap(({ spans, passed: _, ...call }) =>
      acrossMachines(machinesStarting(machinesNamed(spans), [from, to]), (machine): CallChange[] => {
        const [before, after] = [from, to].map((version) =>
          spans.find((span) => holds(span, version) && holdsOn(span, machine))
        );
        return !before || !after || before.decision === after.decision
          ? []
          : [{ ...call, before: before.decision, after: after.decision, reason: after.reason }];
      })
    );
}
