import { lineAt } from "../../../base/position.ts";
import { SPEC_FILE } from "../../../generate/spec/spec.ts";
import type { Entry } from "../../../source/entry.ts";
import { configFault } from "../../../workspace/stated_target.ts";
import type { Problem, Rule } from "../../rule.ts";
import { SETTINGS } from "../_examples.ts";

export const specInvalid: Rule = {
  id: "spec-invalid",
  title: "muster.yaml is not valid",
  severity: "error",
  summary: "A `muster.yaml` below the checked folder that Muster cannot use.",
  why: "Nothing can be derived from it, and its `target`, `rules` and `ignore` have no effect. The files beside and " +
    "below it are still checked, but not fixed. The checked folder's own `muster.yaml` says what to check, so a " +
    "mistake there stops the run.",
  bad: { [SETTINGS]: "{}\n", [`web/${SPEC_FILE}`]: "target: lastest\n" },
  good: { [SETTINGS]: "{}\n", [`web/${SPEC_FILE}`]: "target: latest\n" },
  subjects: ({ invalidSpecFolders }) => invalidSpecFolders.map((folder) => ({ file: folder.at(SPEC_FILE) })),
  check: ({ file }) => [specProblem(file)],
};

/** What is wrong with a `muster.yaml` that is not valid. */
export function specProblem(file: Entry): Problem {
  const { problem, offset } = configFault(file.parent!)!;
  return {
    file,
    extent: offset === undefined ? undefined : { start: offset, end: lineAt(file.text!, offset).end },
    message: `Muster cannot use this file: ${problem}`,
    help: "correct it; until then `muster sync` stops here, and the file's `target`, `rules` and `ignore` do not apply",
  };
}
