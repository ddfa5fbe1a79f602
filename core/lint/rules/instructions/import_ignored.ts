import type { Rule } from "../../rule.ts";
import { type InstructionSubject, instructionSubjects, lostImports, named } from "./_instructions.ts";

export const importIgnored: Rule<InstructionSubject> = {
  id: "import-ignored",
  title: "An import is not recognised",
  severity: "warning",
  summary: "An `@path` that names a file which exists, and still imports nothing.",
  why: "An import runs from white space to white space. Only recent releases ignore a period or a comma after it, " +
    "and none accepts a parenthesis or a quotation mark before it. Some extensions are refused even when the file contains text.",
  bad: { "CLAUDE.md": "Follow @style.md.\n", "style.md": "Use tabs.\n" },
  good: { "CLAUDE.md": "Follow @style.md in every file.\n", "style.md": "Use tabs.\n" },
  subjects: instructionSubjects,
  check: (subject, release) =>
    lostImports(subject, release, "punctuation", "not-text").map(({ file, kind, importedBy, extent, reason }) => ({
      file: importedBy,
      extent,
      message: `${named(subject, file)} is not imported: ${reason}`,
      help: kind === "not-text"
        ? "import a copy or a summary in a `.md` file, or remove the `@`"
        : "write it as `@./path`, with white space on both sides",
    })),
};
