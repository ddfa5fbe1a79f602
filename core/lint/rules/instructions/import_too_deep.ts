import type { Rule } from "../../rule.ts";
import { type InstructionSubject, instructionSubjects, lostImports, named } from "./_instructions.ts";

const CHAIN = { "a.md": "@b.md\n", "b.md": "@c.md\n", "c.md": "@d.md\n", "e.md": "Use tabs.\n" };

export const importTooDeep: Rule<InstructionSubject> = {
  id: "import-too-deep",
  title: "Imports are nested too deeply",
  severity: "error",
  summary: "An import at the end of a chain that is longer than Claude Code follows.",
  why: "The file is skipped without an error, with all that it imports.",
  bad: { "CLAUDE.md": "@a.md\n", ...CHAIN, "d.md": "@e.md\n" },
  good: { "CLAUDE.md": "@a.md\n@e.md\n", ...CHAIN, "d.md": "Write tests.\n" },
  subjects: instructionSubjects,
  check: (subject, release) =>
    lostImports(subject, release, "too-deep").map(({ file, importedBy, extent, reason }) => ({
      file: importedBy,
      extent,
      message: `${named(subject, file)} never loads: ${reason}`,
      help: "import it from CLAUDE.md, or from a file nearer to it",
    })),
};
