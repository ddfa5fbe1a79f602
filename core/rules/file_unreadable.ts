import { agentSubjects } from "./_agents.ts";
import { agent } from "./_examples.ts";
import type { Rule } from "./rule.ts";

export const fileUnreadable: Rule = {
  id: "file-unreadable",
  severity: "warning",
  summary: "A file or folder that Muster could not read, and so did not judge.",
  why: "Silence about a file should mean that it is fine. A link that leads nowhere, a pipe, or a file without read " +
    "permission gives Claude Code nothing either.",
  bad: { ".claude/agents/reviewer.md": { link: "../../shared/reviewer.md" } },
  good: { ".claude/agents/reviewer.md": agent("reviewer") },
  subjects: (workspace) =>
    [
      ...agentSubjects(workspace).map(({ file }) => file).filter((file) => file.stat?.kind === "other"),
      ...workspace.root.unreadable.keys(),
    ]
      .map((file) => ({ file })),
  check: ({ file }) => [{
    file,
    message: `This was not judged: ${
      file.unreadable.get(file) ?? (file.stat?.link ? "the link leads to no file" : "it is not a regular file")
    }`,
    help: "make it a readable file, or leave it out with `ignore` in muster.yaml",
  }],
};
