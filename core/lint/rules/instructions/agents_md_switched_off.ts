import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { readsAgentsMd } from "../../../model/instructions/folders.ts";
import type { Rule } from "../../rule.ts";
import {
  claudeFilesOver,
  instructionsIn,
  type InstructionSubject,
  instructionSubjects,
  named,
} from "./_instructions.ts";

export const agentsMdSwitchedOff: Rule<InstructionSubject> = {
  id: "agents-md-switched-off",
  title: "CLAUDE.local.md stops AGENTS.md from loading",
  severity: "warning",
  summary: "An AGENTS.md that does not load only because there is a CLAUDE.local.md.",
  why: "AGENTS.md is read only where there is no CLAUDE file, and a personal one counts. Whoever adds a note of " +
    "their own loses all of the team's instructions.",
  bad: { "AGENTS.md": "Use tabs.\n", "CLAUDE.local.md": "My server is on port 8001.\n" },
  good: { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "@AGENTS.md\n", "CLAUDE.local.md": "My server is on port 8001.\n" },
  subjects: instructionSubjects,
  *check(subject, release) {
    const rivals = claudeFilesOver(subject);
    if (rivals.length === 0 || rivals.some(({ name }) => name !== "CLAUDE.local.md")) return;
    const imported = rivals.flatMap(({ parent }) => instructionsIn({ ...subject, file: parent! }, release).files);
    for (const { file, kind } of instructionsIn(subject, release).omitted) {
      if (kind !== "superseded" || imported.some((other) => other.file === file)) continue;
      if (!readsAgentsMd(release)) return;
      yield {
        file,
        message: `This file does not load: ${named(subject, rivals[0])} switches it off`,
        help: `write ${code(`@${relative(subject.file.path, file.path)}`)} in ${
          named(subject, subject.file.at("CLAUDE.md"))
        }, which works on every release`,
      };
    }
  },
};
