import { code } from "../../../base/text.ts";
import type { HookFile } from "../../../model/hooks/hook_file.ts";
import { writtenGroups } from "../../../model/hooks/hooks.ts";
import { firesFor, readMatcher } from "../../../syntax/matcher.ts";
import { isAgentEvent } from "../../../tables/hook_events.ts";
import { knownIds } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, hook, json, plugin } from "../_examples.ts";
import { diagnoseName, missFix, missHelp } from "../agents/_references.ts";

const withMatcher = (matcher: string): Record<string, string> =>
  plugin({
    "agents/review/sec.md": agent("sec-audit"),
    "hooks/hooks.json": json({ hooks: hook("SubagentStop", "true", matcher) }),
  });

export const agentMatcherMisses: Rule<HookFile> = {
  id: "agent-matcher-misses",
  title: "Hook matcher matches no agent",
  severity: "error",
  summary: "A `SubagentStart` or `SubagentStop` matcher that fires for no agent.",
  why: "These events match the agent's full id. A bare name is compared exactly, so it never fires for a plugin's " +
    "agent. On older releases a bare name with a hyphen was read as a regular expression, and did fire.",
  bad: withMatcher("sec-audit"),
  good: withMatcher("^kit:review:sec-audit$"),
  subjects: ({ hookFiles }) => hookFiles,
  *check(hookFile, release, workspace) {
    const { file, json, plugin } = hookFile;
    for (const { event, path, matcher: text } of writtenGroups(hookFile)) {
      if (!isAgentEvent(event) || text === undefined) continue;
      const matcher = readMatcher(text, release);
      if (matcher.kind !== "names" && matcher.kind !== "pattern") continue;
      const ids = knownIds(workspace, release);
      const names = matcher.kind === "names" ? matcher.names : literalNames(text);
      for (const name of names.filter((name) => !ids.includes(name))) {
        if (matcher.kind === "pattern" && ids.some((id) => id.includes(name) && firesFor(matcher, id))) continue;
        const miss = diagnoseName(name, plugin, workspace, release);
        if (!miss || (miss.meant !== undefined && firesFor(matcher, miss.meant))) continue;
        // A matcher that fires for an agent here may list others, which are defined elsewhere, on purpose.
        if (miss.meant === undefined && ids.some((id) => firesFor(matcher, id))) continue;
        const extent = json.valueExtent([...path, "matcher"]);
        yield {
          file,
          extent,
          message: `This ${event} hook never fires for ${code(name)}: no agent in these files has that id`,
          help: missHelp(miss, exactly),
          fix: names.length === 1 ? missFix(miss, extent, (id) => JSON.stringify(exactly(id))) : undefined,
          severity: miss.severity,
          isAbsence: miss.isAbsence,
        };
      }
    }
  },
};

/** The names in a pattern that is only a choice of names, perhaps anchored. Any other pattern names none. */
function literalNames(pattern: string): string[] {
  const names = pattern.replace(/^\^?\((?:\?:)?(.*)\)\$?$/, "$1").split("|").map((part) =>
    part.replace(/^\^|\$$/g, "")
  );
  return names.every((name) => /^[\w:-]+$/.test(name)) ? names : [];
}

function exactly(id: string): string {
  return `^${id.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}$`;
}
