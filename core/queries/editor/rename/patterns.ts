import { applyEdits } from "../../../base/edit.ts";
import type { Extent } from "../../../base/position.ts";
import { SPEC_FILE } from "../../../generate/spec/spec.ts";
import type { RuleRun } from "../../../lint/run_rules.ts";
import type { Entry } from "../../../source/entry.ts";
import { passes } from "../../../tables/releases/spans.ts";
import { AGENT_IDS } from "../names/agents.ts";
import { usesOnLines } from "../navigation.ts";
import type { Place, Term } from "../terms.ts";
import type { FileEdit } from "./edits.ts";
import type { Subject } from "./subject.ts";

/** The first pattern that matches an agent only before a rename, and those that match it only afterwards. */
export function patternChanges(
  { term, prefix }: Subject,
  name: string,
  edits: readonly FileEdit[],
  run: RuleRun,
): { lost?: Place; gained: Place[] } {
  const mayHold = ({ name, text = "" }: Entry): boolean => name === SPEC_FILE || text.includes("Subagent");
  const changes = usesOnLines(run, /matcher|\*/g, mayHold).flatMap(({ context, mention: { pattern } }) => {
    const isSeen = ({ definition }: Term): boolean => definition?.file === term.definition!.file;
    if (!pattern || !AGENT_IDS.find!(term.name, context).some(isSeen)) return [];
    const { file, text, target } = context;
    const [before, after] = [text.slice(pattern.start, pattern.end), edited(file, pattern, edits)];
    const answers = passes(target, (release) => ({
      place: { file, extent: pattern },
      before: pattern.matches(before, term.name, release),
      after: pattern.matches(after, prefix + name, release),
    }));
    return [...answers].map(({ value }) => value);
  });
  return {
    lost: changes.find(({ before, after }) => before && !after)?.place,
    gained: changes.filter(({ before, after }) => after && !before).map(({ place }) => place),
  };
}

function edited(file: Entry, { start, end }: Extent, edits: readonly FileEdit[]): string {
  const inside = edits.filter((edit) => edit.file === file && edit.start >= start && edit.end <= end);
  return applyEdits(file.text!.slice(0, end), inside).slice(start);
}
