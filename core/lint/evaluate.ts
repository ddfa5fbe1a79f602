import { LIMITS } from "../base/limits.ts";
import { displayPath } from "../base/path.ts";
import { joinRanges, passes, type ReleaseRange } from "../tables/releases/spans.ts";
import type { Targets } from "../workspace/targets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Problem, type Rule, SEVERITIES, type Severity } from "./rule.ts";

/** A finding that still has its file and extent, where a `Finding` has a path and a line. */
export interface RawFinding extends Problem {
  readonly rule: string;
  readonly severity: Severity;
  readonly releases: readonly ReleaseRange[];
}

/** Runs a rule on each of its subjects, span by span. `notes` gets a line for each subject that has too many problems. */
export function evaluate(rule: Rule, workspace: Workspace, targets: Targets, notes = new Set<string>()): RawFinding[] {
  const rawFindings = new Map<string, RawFinding>();
  for (const subject of rule.subjects(workspace)) {
    const check = passes(targets.of(subject.file), (release) => {
      const problems: Problem[] = [];
      for (const problem of rule.check(subject, release, workspace)) {
        if (problems.push(problem) <= LIMITS.findingsPerRule) continue;
        const path = displayPath(workspace.root.path, subject.file.path);
        notes.add(`${path} has more than ${LIMITS.findingsPerRule} findings of ${rule.id}; the rest are left out.`);
        return problems.slice(0, -1);
      }
      return problems;
    });
    for (const { from, to, value: problems, assumed } of check) {
      for (const problem of problems) {
        const key = `${problem.file.path}\0${problem.extent?.start}\0${problem.message}`;
        const known = rawFindings.get(key);
        const stated = problem.severity ?? rule.severity;
        // What no evidence shows for these releases is at most a warning.
        const severity = assumed && stated === "error" ? "warning" : stated;
        rawFindings.set(key, {
          ...problem,
          rule: rule.id,
          severity: known && SEVERITIES.indexOf(known.severity) > SEVERITIES.indexOf(severity)
            ? known.severity
            : severity,
          releases: joinRanges([...known?.releases ?? [], { from, to }]),
        });
      }
    }
  }
  return [...rawFindings.values()];
}
