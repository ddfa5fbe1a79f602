import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { asText } from "../../../base/values.ts";
import { conditionOf, firesForTool, joinsRules, matcherOf } from "../../../model/hooks/matching.ts";
import { isToolEvent } from "../../../tables/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { isMcpTool, KNOWN_TOOLS } from "../../../tables/tools.ts";
import { hooksAt, type HookSite, hookSites, type WrittenHandler } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { withHandler } from "./_hooks.ts";

export const hookConditionDead: Rule<HookSite> = {
  id: "hook-condition-dead",
  title: "Hook's if never matches",
  severity: "error",
  summary: "A handler whose `if` matches no call, so that it never runs.",
  why: "`if` holds exactly one permission rule, such as `Bash(git *)`. It has no `||` and no lists, and it is false " +
    "on every event that is not about a tool call.",
  bad: withHandler({ command: "true", if: "Bash(git *) || Bash(gh *)" }),
  good: withHandler({ command: "true", if: "Bash(git *)" }),
  subjects: hookSites,
  *check(site, release) {
    const { handlers, extent } = hooksAt(site, release);
    for (const written of handlers) {
      const problem = problemOf(written, release);
      if (problem) yield { ...problem, file: site.file, extent: extent([...written.path, "if"]) };
    }
  },
};

function problemOf({ group, handler }: WrittenHandler, release: Release): Omit<Problem, "file"> | undefined {
  const rule = conditionOf(group.event, handler, release);
  const never = (reason: string, help: string) => ({ message: `This hook never runs: ${reason}`, help });
  if (rule === "always") return undefined;
  if (!isToolEvent(group.event)) {
    return never(
      `\`if\` is always false on ${group.event}, which is not a tool call`,
      "remove `if`, and test the input in the hook",
    );
  }
  if (rule === "never") {
    return joinsRules(asText(handler.if))
      ? never("`if` takes only one rule", "write one handler for each rule")
      : never(`${code(asText(handler.if))} is not a permission rule`, "write `Tool(pattern)`, such as `Bash(git *)`");
  }
  const { tool } = rule;
  if (isMcpTool(tool) || tool.includes("*")) return undefined;
  const isKnown = KNOWN_TOOLS.includes(tool);
  const meant = isKnown ? undefined : nearest(tool, KNOWN_TOOLS);
  if (meant) return { ...never(`no known tool is named ${code(tool)}`, `write ${code(meant)}`), severity: "warning" };
  // Rules for `Edit` and `Read` cover other file tools too.
  if (
    !isKnown || tool === "Edit" || tool === "Read" || firesForTool(matcherOf(group, release), tool, release) !== false
  ) return undefined;
  return never(
    `its \`if\` is about ${code(tool)}, which its matcher does not match`,
    `add ${code(tool)} to the matcher`,
  );
}
