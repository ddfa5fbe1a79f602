import { nearest } from "../../../base/nearest.ts";
import { isWithin, relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import type { Entry } from "../../../source/entry.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";
import { type InstructionSubject, instructionSubjects, lostImports, named } from "./_instructions.ts";

export const importMissing: Rule<InstructionSubject> = {
  id: "import-missing",
  title: "An imported file does not exist",
  severity: "warning",
  summary: "An `@path` import of a file that is not there.",
  why:
    "Claude Code skips it without an error. A path starts from the folder of the file that contains it, not from the " +
    "project. A file that git ignores, or that has `.local.` in its name, may be absent on purpose and is not reported.",
  bad: { ".claude/CLAUDE.md": "Follow @docs/style.md\n", "docs/style.md": "Use tabs.\n" },
  good: { ".claude/CLAUDE.md": "Follow @../docs/style.md\n", "docs/style.md": "Use tabs.\n" },
  subjects: instructionSubjects,
  *check(subject, release) {
    for (const { file, importedBy, extent } of lostImports(subject, release, "missing")) {
      if (file.name.includes(".local.") || isGitIgnored(file)) continue;
      const meant = meantFile(file, importedBy.parent!, subject.top);
      yield {
        file: importedBy,
        extent,
        message: `This import loads nothing: there is no ${named(subject, file)}`,
        help: meant
          ? `did you mean ${code(`@${relative(importedBy.parent!.path, meant.path)}`)}?`
          : "correct the path, which starts from this file's folder, or remove the `@` if it is no import",
        isAbsence: true,
      };
    }
  },
};

// The same path from a folder further up, else a neighbour with nearly that name.
function meantFile(missing: Entry, from: Entry, top: Entry): Entry | undefined {
  const written = relative(from.path, missing.path);
  const further = [...from.upwards()].map((folder) => folder.at(written))
    .find((file) => isWithin(top.path, file.path) && file.isFile);
  const name = nearest(missing.name, missing.parent!.children.filter((file) => file.isFile).map(({ name }) => name));
  return further ?? (name === undefined ? undefined : missing.parent!.at(name));
}
