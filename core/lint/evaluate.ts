import { LIMITS } from "../base/limits.ts";
import { once } from "../base/once.ts";
import { displayPath } from "../base/path.ts";
import { acrossMachines, startedOccurrences } from "../tables/releases/by_platform.ts";
import { holdsOn, type Machine, machinesOf, type Where, whereOf } from "../tables/releases/platforms.ts";
import { joinRanges, passes, type ReleaseRange } from "../tables/releases/spans.ts";
import { type Target, withSetting } from "../tables/releases/target.ts";
import type { Targets } from "../workspace/targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Problem, type Rule, SEVERITIES, type Severity } from "./rule.ts";

/** A finding that still has its file and extent, where a `Finding` has a path and a line. */
export interface RawFinding extends Problem, Where {
  readonly rule: string;
  readonly severity: Severity;
  readonly releases: readonly ReleaseRange[];
}

/** A problem as one pass met it. */
interface Sighting extends ReleaseRange {
  readonly problem: Problem;
  readonly severity: Severity;
  readonly machines: readonly Machine[];
  readonly target: Target;
}

/** Whether a target has a platform that a rule is about. */
export function runsFor(rule: Rule, { platforms }: Target): boolean {
  return rule.platforms?.some((platform) => platforms?.includes(platform)) ?? true;
}

/** Runs a rule on each of its subjects, span by span. `notes` gets a line for each subject that has too many problems. */
export function evaluate(rule: Rule, workspace: Workspace, targets: Targets, notes = new Set<string>()): RawFinding[] {
  const sightings = new Map<string, Sighting[]>();
  for (const subject of rule.subjects(workspace)) {
    const target = targets.of(subject.file);
    if (!runsFor(rule, target)) continue;
    const check = passes(withLinux(target), (release) => {
      const problems: Problem[] = [];
      for (const problem of rule.check(subject, release, workspace)) {
        if (problems.push(problem) <= LIMITS.findingsPerRule) continue;
        const path = displayPath(workspace.root.path, subject.file.path);
        notes.add(`${path} has more than ${LIMITS.findingsPerRule} findings of ${rule.id}; the rest are left out.`);
        return problems.slice(0, -1);
      }
      return problems;
    });
    for (const { from, to, value: problems, assumed, machines } of check) {
      for (const problem of problems) {
        const key = `${problem.file.path}\0${problem.extent?.start}\0${problem.message}`;
        const stated = problem.severity ?? rule.severity;
        // What no evidence shows for these releases is at most a warning.
        const severity = assumed && stated === "error" ? "warning" : stated;
        if (!sightings.has(key)) sightings.set(key, []);
        sightings.get(key)!.push({ problem, severity, from, to, machines, target });
      }
    }
  }
  return [...sightings.values()].flatMap((same) => findingsOf(rule, same));
}

/** Linux is always asked too, so that a finding for Windows alone says so when the target has no other platform. */
const withLinux = once((target: Target) =>
  target.platforms && !target.platforms.includes("linux")
    ? withSetting(target, { platforms: ["linux", ...target.platforms] })
    : target
);

/** One fault is one finding, unless its releases or its severity differ between platforms. */
function findingsOf(rule: Rule, sightings: readonly Sighting[]): RawFinding[] {
  const { target } = sightings[0];
  const [wanted, asked] = [target, withLinux(target)].map(({ platforms }) => machinesOf(platforms));
  const on = (machine: Machine): Sighting[] => sightings.filter(({ machines }) => machines.includes(machine));
  return acrossMachines(asked, (machine) => {
    const own = on(machine);
    const severity = SEVERITIES.findLast((level) => own.some(({ severity }) => severity === level));
    return severity ? [{ severity, releases: joinRanges(own) }] : [];
  }, startedOccurrences).flatMap(({ severity, releases, ...where }) => {
    const machines = wanted.filter((machine) => holdsOn(where, machine));
    if (machines.length === 0) return [];
    const isGeneral = holdsOn(where, "linux") && machines.length === wanted.length;
    return {
      ...on(machines[0]).at(-1)!.problem,
      rule: rule.id,
      severity,
      releases,
      ...!isGeneral && whereOf(machines),
    };
  });
}
