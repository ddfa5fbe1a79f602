import { lineAt } from "../../../base/position.ts";
import type { Rule } from "../../rule.ts";
import { instructionsIn, type InstructionSubject, instructionSubjects, named, numberedLines } from "./_instructions.ts";

const ADVISED_LINES = 200;
const REPORTED_LINES = 2 * ADVISED_LINES;

export const instructionsOversized: Rule<InstructionSubject> = {
  id: "instructions-oversized",
  title: "An instruction file is very long",
  severity: "note",
  summary: `A CLAUDE.md, an AGENTS.md or a rule without \`paths\` that has more than ${REPORTED_LINES} lines.`,
  why: `Claude Code's documentation advises at most ${ADVISED_LINES} lines: every request carries the file, and a ` +
    "long one is followed less well. Comments that the release strips are not counted.",
  bad: { "CLAUDE.md": numberedLines(REPORTED_LINES + 1) },
  good: { "CLAUDE.md": numberedLines(3) },
  subjects: instructionSubjects,
  *check(subject, release) {
    for (const { file, kind, text } of instructionsIn(subject, release).files) {
      if (kind === "import" || text.split("\n").length <= REPORTED_LINES) continue;
      yield {
        file,
        extent: lineAt(file.text!, 0),
        message: `${named(subject, file)} has ${
          file.text!.trimEnd().split("\n").length
        } lines; at most ${ADVISED_LINES} are advised`,
        help: "move what only some tasks need into skills, or into rules with `paths`; an import saves nothing",
      };
    }
  },
};
