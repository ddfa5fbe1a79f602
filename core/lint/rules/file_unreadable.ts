import { instructionFilesIn } from "../../model/instructions/folders.ts";
import { isUtf16, isWindowsUtf16, SAVE_AS_UTF8 } from "../../syntax/encoding.ts";
import { agentSubjects } from "../../workspace/agents.ts";
import type { Rule } from "../rule.ts";
import { agent } from "./_examples.ts";

export const fileUnreadable: Rule = {
  id: "file-unreadable",
  title: "File could not be read",
  severity: "warning",
  summary: "A file or folder that Muster could not read, and so did not check.",
  why:
    "No finding about a file should mean that it is fine. A link that leads nowhere, a pipe, or a file without read " +
    "permission gives Claude Code nothing either. A file past one of Muster's limits, or settings in UTF-16, may work.",
  bad: { ".claude/agents/reviewer.md": { link: "../../common/reviewer.md" } },
  good: { ".claude/agents/reviewer.md": agent("reviewer") },
  subjects: (workspace) =>
    [
      ...agentSubjects(workspace).map(({ file }) => file).filter((file) => file.stat?.kind === "other"),
      ...workspace.root.unreadable.keys(),
      ...workspace.settingsFiles.filter(({ json }) => isWindowsUtf16(json.text)).map(({ file }) => file),
      ...workspace.instructionFolders.flatMap(instructionFilesIn).filter(({ text }) => text && isUtf16(text)),
    ]
      .map((file) => ({ file })),
  check({ file }) {
    if (file.text !== undefined) {
      const more = file.name.endsWith(".md") ? ", and Claude Code cannot read it either" : "";
      return [{ file, message: `Muster did not check this file: it is saved as UTF-16${more}`, help: SAVE_AS_UTF8 }];
    }
    const reason = file.unreadable.get(file) ??
      (file.stat?.link ? "the link leads to no file" : "it is not a regular file");
    const remedy = !file.unreadable.has(file) && file.stat?.link
      ? "point the link at a file that everyone has, delete it"
      : "make it a readable file within the limits";
    const help = `${remedy}, or leave it out with \`ignore\` in muster.yaml`;
    return [{ file, message: `Muster did not check this: ${reason}`, help }];
  },
};
