import { unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import type { HookGroup } from "../../../model/hooks/hooks.ts";
import { conditionOf, firesForTool, matcherOf } from "../../../model/hooks/matching.ts";
import { formatPermissionRule } from "../../../syntax/permission.ts";
import { isToolEvent } from "../../../tables/hook_events.ts";
import { hooksAt, type HookSite, hookSites, type WrittenHandler } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { withHandler } from "../hooks/_hooks.ts";
import { mayUsePowerShell } from "./_shell_tools.ts";

const HANDLER = { command: "npm run --silent check-command" };

export const hookMissesPowerShell: Rule<HookSite> = {
  id: "hook-misses-powershell",
  title: "Hook watches Bash alone",
  severity: "warning",
  platforms: ["windows"],
  summary: "A hook whose `matcher` or `if` names `Bash`, with no hook for the calls of `PowerShell`.",
  why:
    "On Windows, Claude runs commands with the PowerShell tool, so the hook does not see them. Both tools give the " +
    "command in `tool_input.command`. One `if` names one tool, so each tool needs a handler of its own.",
  bad: withHandler(HANDLER),
  good: withHandler(HANDLER, "PreToolUse", "Bash|PowerShell"),
  subjects: hookSites,
  *check(site, release) {
    const { groups, handlers, extent, rewrite } = hooksAt(site, release);
    const fires = (group: HookGroup, tool: string): boolean | undefined =>
      firesForTool(matcherOf(group, release), tool, release);
    const condition = ({ group, handler }: WrittenHandler) => conditionOf(group.event, handler, release);
    const sees = (written: WrittenHandler, tool: string): boolean => {
      const rule = condition(written);
      return fires(written.group, tool) !== false &&
        (typeof rule === "string" ? rule === "always" : rule.tool === tool);
    };
    // A hook for every tool is no counterpart, unless it does the same or has an `if` for PowerShell.
    const hasCounterpart = ({ group, handler }: WrittenHandler): boolean =>
      handlers.some((other) =>
        other.group.event === group.event && sees(other, "PowerShell") &&
        (!sees(other, "Bash") || (other.handler.command === handler.command && other.handler.type === handler.type))
      );
    const watching = groups.filter((group) => isToolEvent(group.event) && fires(group, "Bash"));
    if (watching.length === 0 || !mayUsePowerShell(release)) return;
    for (const group of watching) {
      const alone = handlers.filter((written) =>
        written.group === group && sees(written, "Bash") && !sees(written, "PowerShell") && !hasCounterpart(written)
      );
      if (alone.length === 0) continue;
      const message = `This ${group.event} hook does not see the commands that Claude runs with the PowerShell tool`;
      const meant = `${group.matcher}${group.matcher?.includes(",") ? "," : "|"}PowerShell`;
      const widen = fires(group, "PowerShell") ? "" : `, and make the matcher ${code(meant)}`;
      const rule = condition(alone[0]);
      if (typeof rule !== "string") {
        const twin = code(formatPermissionRule({ ...rule, tool: "PowerShell" }));
        const help = `give each handler with an \`if\` a copy for PowerShell, starting with ${twin}${widen}`;
        yield { file: site.file, extent: extent([...alone[0].path, "if"]), message, help };
        continue;
      }
      const path = [...group.path, "matcher"];
      const edit = rewrite(path, meant);
      yield {
        file: site.file,
        extent: extent(path),
        message,
        help: `write ${code(meant)}`,
        fix: edit && unsafeFix(edit),
      };
    }
  },
};
