import { code } from "../../../base/text.ts";
import { asText } from "../../../base/values.ts";
import { matcherSubject, runsHandlerType } from "../../../tables/hook_events.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { withHandler } from "./_hooks.ts";

export const hookTypeUnsupported: Rule<HookSite> = {
  id: "hook-type-unsupported",
  title: "Event does not run this type of hook",
  severity: "warning",
  summary: "A `prompt`, `agent` or `http` handler on an event that does not run that type.",
  why:
    "A model can be asked only on events about a tool call, a prompt, a task or a stop. `SessionStart` and `Setup` " +
    "do not run `http` handlers either. The file loads, and the handler does nothing.",
  bad: withHandler({ type: "prompt", prompt: "Read the handbook first." }, "SessionStart"),
  good: withHandler({ command: "echo Read the handbook first." }, "SessionStart"),
  subjects: hookSites,
  *check(site, release) {
    const { handlers, extent } = hooksAt(site, release);
    for (const { group: { event }, handler: { type }, path } of handlers) {
      if (!matcherSubject(event) || runsHandlerType(event, asText(type))) continue;
      yield {
        file: site.file,
        extent: extent([...path, "type"]),
        message: `This hook never runs: ${event} does not support handlers of type ${code(asText(type))}`,
        help: "use a handler of type `command`",
      };
    }
  },
};
