import { code } from "../../../base/text.ts";
import { pluginInstructionFiles } from "../../../model/instructions/folders.ts";
import type { Entry } from "../../../source/entry.ts";
import type { Rule } from "../../rule.ts";
import { plugin } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "../plugins/_plugins.ts";

// Signs that people start Claude Code in the folder itself.
const WORKED_IN = [
  ".git",
  ".claude-plugin/marketplace.json",
  ".claude/settings.json",
  ".claude/settings.local.json",
  "CLAUDE.local.md",
];

export const pluginInstructionsInert: Rule<PluginSubject> = {
  id: "plugin-instructions-inert",
  title: "A plugin's CLAUDE.md does not load",
  severity: "note",
  summary: "A CLAUDE.md or a rule inside a plugin.",
  why: "Those who install the plugin never get it. It does load for people who work on the plugin's files, so a " +
    "plugin that is a repository or a marketplace of its own, or has project settings, is not reported.",
  bad: plugin({ "CLAUDE.md": "Review every change before you commit.\n" }),
  good: plugin({
    "skills/review/SKILL.md": "---\ndescription: Use before a commit.\n---\nReview every change before you commit.\n",
  }),
  subjects: pluginSubjects,
  check: ({ plugin: { folder, name } }) =>
    instructionFiles(folder).map((file) => ({
      file,
      message: `Those who install ${code(name)} never get this file: it loads only for work on the plugin itself`,
      help: "if it is meant for them, move it into a skill or an agent, or print it from a SessionStart hook",
    })),
};

function instructionFiles(folder: Entry): Entry[] {
  return WORKED_IN.some((path) => folder.at(path).stat) ? [] : pluginInstructionFiles(folder);
}
