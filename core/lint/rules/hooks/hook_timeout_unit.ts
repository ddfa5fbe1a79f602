import { unsafeFix } from "../../../base/edit.ts";
import { count } from "../../../base/text.ts";
import { runsInBackground } from "../../../model/hooks/matching.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { withHandler } from "./_hooks.ts";

export const hookTimeoutUnit: Rule<HookSite> = {
  id: "hook-timeout-unit",
  title: "Hook timeout looks like milliseconds",
  severity: "warning",
  summary: "A `timeout` that is a round number of milliseconds.",
  why: "`timeout` counts seconds. With 5000, a hook that hangs holds up the session for 83 minutes.",
  bad: withHandler({ command: "true", timeout: 5000 }),
  good: withHandler({ command: "true", timeout: 5 }),
  subjects: hookSites,
  *check(site, release) {
    const { handlers, extent, rewrite } = hooksAt(site, release);
    for (const { handler, path } of handlers) {
      const { timeout } = handler;
      // 1800, 3600 and 86400 are round as seconds.
      if (typeof timeout !== "number" || timeout < 1000 || (timeout % 500 !== 0 && timeout % 60 === 0)) continue;
      const wait = timeout < 7200
        ? count(Math.round(timeout / 60), "minute")
        : count(Math.round(timeout / 3600), "hour");
      const edit = rewrite([...path, "timeout"], timeout / 1000);
      yield {
        file: site.file,
        extent: extent([...path, "timeout"]),
        message: `This hook may run for ${wait}: \`timeout\` counts seconds, not milliseconds`,
        help: `write ${timeout / 1000}`,
        severity: runsInBackground(handler, release) ? "note" : "warning",
        fix: edit && unsafeFix(edit),
      };
    }
  },
};
