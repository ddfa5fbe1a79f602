import { applyEdits, replace, safeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { runsInPowerShell } from "../../../model/hooks/shell.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { commandHooks, guarded, SOUND_COMMAND, SOUND_SCRIPT } from "./_hooks.ts";

export const hookPathUnquoted: Rule<HookSite> = {
  id: "hook-path-unquoted",
  title: "Hook path is not in quotes",
  severity: "warning",
  summary: "A hook command that breaks when its folder's path has a space.",
  why: "The shell splits an unquoted `${CLAUDE_PLUGIN_ROOT}` or `$CLAUDE_PROJECT_DIR` at each space. The hook works " +
    "for its author and never starts for a colleague: the call then goes ahead unchecked or, under `sh`, is blocked.",
  bad: guarded("sh ${CLAUDE_PLUGIN_ROOT}/hooks/check.sh", SOUND_SCRIPT),
  good: guarded(SOUND_COMMAND, SOUND_SCRIPT),
  subjects: hookSites,
  *check(site, release) {
    for (const { line, linePath, unquoted, handler } of commandHooks(site, release)) {
      const first = unquoted.find(({ root }) => site.pluginRoot || root !== "CLAUDE_PLUGIN_ROOT");
      // PowerShell does not split the value of a variable.
      if (!first || runsInPowerShell(handler, release)) continue;
      const quotes = unquoted.map(({ extent }) => replace(extent, `"${line.slice(extent.start, extent.end)}"`));
      const edit = hooksAt(site, release).rewrite(linePath, applyEdits(line, quotes));
      yield {
        file: site.file,
        extent: hooksAt(site, release).extent(linePath),
        message: `This hook breaks under a path with a space: ${code(first.root)} is not in quotes`,
        help: 'put the path in double quotes, which JSON writes as `\\"`',
        fix: edit && safeFix(edit),
      };
    }
  },
};
