import { instructionBytes } from "../../../tables/gates/instructions.ts";
import type { Rule } from "../../rule.ts";
import { instructionsIn, type InstructionSubject, instructionSubjects, named } from "./_instructions.ts";

export const instructionsSkipped: Rule<InstructionSubject> = {
  id: "instructions-skipped",
  title: "An instruction file is too large to load",
  severity: "error",
  summary: "An instruction file, or an import, that is over the size limit.",
  why: "Claude Code does not shorten the file. It ignores the whole file, and all that it imports.",
  get bad() {
    const row = "1,apple\n";
    return {
      "CLAUDE.md": "Prices are in @prices.csv\n",
      "prices.csv": row.repeat(instructionBytes.history[0].value / row.length + 1),
    };
  },
  good: { "CLAUDE.md": "Search `prices.csv` for prices.\n", "prices.csv": "1,apple\n" },
  subjects: instructionSubjects,
  check: (subject, release) =>
    instructionsIn(subject, release).omitted.filter(({ kind }) => kind === "too-large")
      .map(({ file, importedBy, extent, reason }) => ({
        file: importedBy ?? file,
        extent,
        message: `${named(subject, file)} is skipped whole: ${reason}`,
        help: "keep large data in a file that Claude searches when it needs to, and name that file without an `@`",
      })),
};
