import { code } from "../../../base/text.ts";
import { isOnWindows } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { guarded, isInCheckout, SOUND_COMMAND, SOUND_SCRIPT, startedScripts } from "./_hooks.ts";

export const hookNeedsRunBit: Rule<HookSite> = {
  id: "hook-needs-run-bit",
  title: "Hook script needs its executable bit",
  severity: "error",
  summary: "A hook script that is started directly and lacks its executable bit.",
  why: "Without the bit the hook never starts and the call goes ahead. Git keeps the bit, but an archive or a commit " +
    "from Windows can lose it. Outside a Git checkout a missing bit is a warning, since the copy may be at fault.",
  bad: guarded('"${CLAUDE_PLUGIN_ROOT}/hooks/check.sh"', SOUND_SCRIPT),
  good: guarded(SOUND_COMMAND, SOUND_SCRIPT),
  subjects: hookSites,
  *check(site, release): Generator<Problem> {
    for (const { hook, script: { path, interpreter }, file } of startedScripts(site, release)) {
      if (interpreter || !file.isFile || file.stat!.executable || /\.(?:cmd|bat|exe|ps1)$/i.test(path)) continue;
      // Windows has no such bit.
      if (isOnWindows(release)) return;
      // A launcher needs the words after it, as in `uv run`.
      const named = /^#! ?(?:\S*\/env +(?:-S +)?)?(?:\S*\/)?(\w[\w.]*(?: +[^\s#]+){0,8})/.exec(file.text ?? "")?.[1];
      const certain = isInCheckout(file);
      yield {
        file: site.file,
        extent: hooksAt(site, release).extent(hook.linePath),
        message: certain
          ? `This hook cannot start: ${code(path)} is not executable`
          : `This hook cannot start unless ${code(path)} has its executable bit, which this copy lacks`,
        help: `start it through ${
          named ? code(named) : "its interpreter"
        }, or set the bit with \`chmod +x\` and commit that`,
        severity: certain ? "error" : "warning",
      };
    }
  },
};
