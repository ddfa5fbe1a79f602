import { code } from "../../../base/text.ts";
import { readMatcher } from "../../../syntax/matcher.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { hook, json, plugin } from "../_examples.ts";

export const hookMatcherUnjudged: Rule<HookSite> = {
  id: "hook-matcher-unjudged",
  title: "Hook matcher was not checked",
  severity: "note",
  summary: "A matcher whose regular expression Muster cannot check.",
  why: "Muster runs patterns in linear time, so that no file can stall a check. That rules out look-arounds and " +
    "back-references. Claude Code does run them, so the hook may well be right.",
  bad: plugin({ "hooks/hooks.json": json({ hooks: hook("PreToolUse", "true", "^(?!Read)") }) }),
  good: plugin({ "hooks/hooks.json": json({ hooks: hook("PreToolUse", "true", "Bash|Edit|Write") }) }),
  subjects: hookSites,
  check: (site, release) =>
    hooksAt(site, release).groups.filter(({ matcher }) => readMatcher(matcher, release).kind === "opaque")
      .map(({ path, matcher }) => ({
        file: site.file,
        extent: hooksAt(site, release).extent([...path, "matcher"]),
        message: `The matcher ${
          code(matcher!)
        } was not checked: Muster runs no look-arounds, back-references or very long patterns`,
        help: "list the names with `|` to have them checked",
      })),
};
