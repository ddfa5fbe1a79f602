import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Rule } from "../../rule.ts";
import { denying, flawedRules, hasRule, noEffect } from "./_permissions.ts";

export const permissionTooNew: Rule<SettingsFile> = {
  id: "permission-too-new",
  title: "Permission rule that is too new",
  severity: "error",
  summary: "A deny or ask rule in a spelling that some target release does not know yet.",
  why: "Releases that call the Agent tool `Task` accept `Agent(name)` and block nothing, while `Task(name)` works " +
    "on all of them. The oldest releases also take a closing `*` in a Bash rule as a plain character, " +
    "and `*` in a tool's name and `Tool(parameter:value)` came later still.",
  bad: denying("Agent(Explore)", "Bash(cat docs/*)", "Bash(run_in_background:true)"),
  good: denying("Task(Explore)", "Bash(cat docs/:*)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release) {
    for (const [entry, flaw] of flawedRules(settings, "too-new", release)) {
      const { list } = entry;
      if (list === "allow" || (flaw.meant && hasRule(settings.json, { list, text: flaw.meant }))) continue;
      const problem = noEffect(settings, entry, flaw);
      yield flaw.isSame ? problem : { ...problem, fix: undefined };
    }
  },
};
