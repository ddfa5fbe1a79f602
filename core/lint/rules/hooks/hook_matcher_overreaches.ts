import { code } from "../../../base/text.ts";
import { firesFor, readMatcher } from "../../../syntax/matcher.ts";
import { isAgentEvent } from "../../../tables/hook_events.ts";
import { knownIds } from "../../../workspace/agents.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { agent, hook, json, plugin } from "../_examples.ts";

const withMatcher = (matcher: string): Record<string, string> =>
  plugin({
    "agents/review.md": agent("review"),
    "agents/review-docs.md": agent("review-docs"),
    "hooks/hooks.json": json({ hooks: hook("SubagentStop", "true", matcher) }),
  });

export const hookMatcherOverreaches: Rule<HookSite> = {
  id: "hook-matcher-overreaches",
  title: "Hook matcher also matches another agent",
  severity: "warning",
  summary: "A matcher that names one agent and also fires for a longer id.",
  why:
    "A colon makes a matcher a regular expression, and on older releases so does a hyphen. It then fires for every " +
    "id that contains it.",
  bad: withMatcher("kit:review"),
  good: withMatcher("^kit:review$"),
  subjects: hookSites,
  *check(site, release, workspace) {
    for (const { event, path, matcher: text } of hooksAt(site, release).groups) {
      if (!isAgentEvent(event) || !text || !/^[\w:|-]+$/.test(text)) continue;
      const matcher = readMatcher(text, release);
      if (matcher.kind !== "pattern") continue;
      const [names, ids] = [text.split("|"), knownIds(workspace, release)];
      const meant = names.filter((name) => ids.includes(name));
      const extra = ids.find((id) =>
        !names.includes(id) && meant.some((name) => id.includes(name)) && firesFor(matcher, id)
      );
      if (extra === undefined) continue;
      yield {
        file: site.file,
        extent: hooksAt(site, release).extent([...path, "matcher"]),
        message: `This ${event} hook also fires for ${code(extra)}`,
        help: `write ${
          code(names.length > 1 ? `^(${text})$` : `^${text}$`)
        }, or end the name with \`.*\` if that is meant`,
      };
    }
  },
};
