import { LIMITS } from "../base/limits.ts";
import { betweenEdits, once } from "../base/once.ts";
import { displayPath } from "../base/path.ts";
import type { Entry } from "../source/entry.ts";
import { acrossMachines, startedOccurrences } from "../tables/releases/by_platform.ts";
import { holdsOn, type Machine, machinesOf, type Where, whereOf } from "../tables/releases/platforms.ts";
import type { Release } from "../tables/releases/release.ts";
import { joinRanges, passes, type ReleaseRange } from "../tables/releases/spans.ts";
import { type Target, withSetting } from "../tables/releases/target.ts";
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
  /** The subject has further problems, which are past the limit. */
  readonly isLastShown: boolean;
}

/** Whether a target has a platform that a rule is about. */
export function runsFor(rule: Rule, { platforms }: Target): boolean {
  return rule.platforms?.some((platform) => platforms?.includes(platform)) ?? true;
}

/** What one rule finds. `notes` has a line for each subject that has too many problems. */
export interface Evaluation {
  readonly findings: readonly RawFinding[];
  readonly notes: readonly string[];
}

type Subject = { readonly file: Entry };

/** Runs a rule on each of its subjects, span by span. After an edit, only the subjects that read it run again. */
export function evaluator(workspace: Workspace, targetOf: (file: Entry) => Target): (rule: Rule) => Evaluation {
  const checkerOf = once((rule: Rule) =>
    once((target: Target) => betweenEdits((subject: Subject) => sightingsOf(rule, subject, target, workspace)))
  );
  const subjectsOf = betweenEdits((rule: Rule) => rule.subjects(workspace));
  const steadyTarget = firstOfEqual();
  const steadyTargetOf = once((file: Entry) => steadyTarget(targetOf(file)));
  return betweenEdits((rule: Rule) => {
    const [sightings, notes, checker] = [new Map<string, Sighting[]>(), [] as string[], checkerOf(rule)];
    for (const subject of subjectsOf(rule)) {
      const target = steadyTargetOf(subject.file);
      if (!runsFor(rule, target)) continue;
      for (const sighting of checker(target)(subject)) {
        const { file, extent, message } = sighting.problem;
        const key = `${file.path}\0${extent?.start}\0${message}`;
        if (!sightings.has(key)) sightings.set(key, []);
        sightings.get(key)!.push(sighting);
        if (!sighting.isLastShown) continue;
        const path = displayPath(workspace.root.path, subject.file.path);
        notes.push(`${path} has more than ${LIMITS.findingsPerRule} findings of ${rule.id}; the rest are left out.`);
      }
    }
    return { findings: [...sightings.values()].flatMap((same) => findingsOf(rule, same)), notes };
  });
}

/** Gives one object for equal targets, so that what is remembered for it outlives an edit of the file that states it. */
function firstOfEqual(): (target: Target) => Target {
  const known = new Map<string, Target>();
  return once((target: Target) => {
    const key = JSON.stringify([target.releases, target.platforms, target.headless]);
    return known.get(key) ?? known.set(key, target).get(key)!;
  });
}

function sightingsOf(rule: Rule, subject: Subject, target: Target, workspace: Workspace): Sighting[] {
  const check = (release: Release): Problem[] => {
    const problems: Problem[] = [];
    for (const problem of rule.check(subject, release, workspace)) {
      if (problem.isAbsence && workspace.partial) continue;
      if (problems.push(problem) > LIMITS.findingsPerRule) break;
    }
    return problems;
  };
  const sightings: Sighting[] = [];
  for (const { from, to, value: problems, assumed, machines } of passes(withLinux(target), check)) {
    for (let at = 0; at < problems.length && at < LIMITS.findingsPerRule; at++) {
      const stated = problems[at].severity ?? rule.severity;
      // What no evidence shows for these releases is at most a warning.
      const severity = assumed && stated === "error" ? "warning" : stated;
      const isLastShown = at + 1 === LIMITS.findingsPerRule && at + 1 < problems.length;
      sightings.push({ problem: problems[at], severity, from, to, machines, target, isLastShown });
    }
  }
  return sightings;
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
