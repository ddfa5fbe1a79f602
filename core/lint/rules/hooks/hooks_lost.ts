import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { hookFlaws, isPlaceholder } from "../../../model/hooks/flaws.ts";
import { isIgnored } from "../../../model/settings/flaws.ts";
import { type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { hook, json, plugin } from "../_examples.ts";

const COMMENT = /^[_$/#]|comment|description|note|doc|version/i;

export const hooksLost: Rule<HookSite> = {
  id: "hooks-lost",
  title: "Hooks do not load",
  severity: "error",
  summary: "Hooks that a release cannot read, and what else it drops because of them.",
  why: "A missing `hooks` wrapper, a malformed entry or an event that a release does not know disables at least that " +
    "hook. Older releases drop every hook in the file. Newer ones keep the rest, unless the mistake is under " +
    "`PreToolUse` or `PermissionRequest`: then they drop the whole plugin, including its agents. The same goes " +
    "for the `hooks` in the frontmatter of an agent or a skill.",
  bad: plugin({ "hooks/hooks.json": json(hook("PreToolUse", "true", "Bash")) }),
  good: plugin({ "hooks/hooks.json": json({ hooks: hook("PreToolUse", "true", "Bash") }) }),
  subjects: hookSites,
  *check({ file, kind, plugin, text }, release) {
    const hooks = text(release);
    const flaws = hooks ? hookFlaws(hooks, release) : [];
    // A settings file that is ignored as a whole has a rule of its own.
    if (!hooks || flaws.length === 0 || (kind === "json" && !plugin && isIgnored(hooks, release))) return;
    if (isPlaceholder(hooks)) {
      const message = "`claude plugin list` shows a load error for this plugin: this file has no `hooks` key";
      const help = 'delete the file, or write `{"hooks": {}}`';
      yield { file, extent: flaws[0].extent, message, help, severity: "warning" };
      return;
    }
    for (const { loses, path, extent, reason, help, fix, unlisted } of flaws) {
      const unproven = unlisted && loses === "hook";
      const isComment = typeof valueAt(hooks.json.value, ...path) === "string" && COMMENT.test(String(path.at(-1)));
      if (unproven && isComment) continue;
      const lost = {
        plugin: `The whole plugin ${code(plugin?.name ?? "")} is dropped`,
        file: "No hook in this file runs",
        hook: unproven ? "This hook may never run" : "This hook never runs",
      }[loses];
      yield { file, extent, message: `${lost}: ${reason}`, help, fix, severity: unproven ? "warning" : "error" };
    }
  },
};
