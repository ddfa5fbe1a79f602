import { textAt, valueAt } from "../../base/values.ts";
import { firesFor, type Matcher, readMatcher } from "../../syntax/matcher.ts";
import { parsePermissionRule, type PermissionRule } from "../../syntax/permission.ts";
import { asyncHooks, handlerKeyChecked, hookCondition } from "../../tables/gates/hook_handlers.ts";
import { hookToolNameIsAgent } from "../../tables/gates/hook_input.ts";
import { isToolEvent, matcherSubject } from "../../tables/hook_events.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { HookGroup } from "./hooks.ts";
import type { SessionHook } from "./session_hooks.ts";

/** A handler that would see a tool call. */
export interface MatchingHandler {
  readonly hook: SessionHook;
  readonly handler: unknown;
  /** Its `if`, when that looks at the call's input. The handler runs only if the call matches this rule too. */
  readonly condition?: PermissionRule;
  /** Its matcher is a pattern that Muster does not run, so it may not match. */
  readonly uncertain: boolean;
  /** It runs in the background, so its answer decides nothing. */
  readonly background: boolean;
}

/** A group's matcher as a release applies it on the group's event. */
export function matcherOf({ event, matcher }: HookGroup, release: Release): Matcher {
  return readMatcher(matcherSubject(event)?.kind === "ignored" ? undefined : matcher, release);
}

/** Whether a matcher fires for a tool, or `undefined` when that cannot be checked. `Agent` and `Task` are one tool. */
export function firesForTool(matcher: Matcher, tool: string, release: Release): boolean | undefined {
  if (tool !== "Agent" && tool !== "Task") return firesFor(matcher, tool);
  return firesFor(matcher, "Task") || (firesFor(matcher, "Agent") && release.read(hookToolNameIsAgent));
}

/** What a release makes of a handler's `if`. Without one that it reads, the handler runs `always`. */
export function conditionOf(event: string, handler: unknown, release: Release): PermissionRule | "always" | "never" {
  const text = textAt(handler, "if");
  if (!text || !release.read(hookCondition)) return "always";
  const rule = isToolEvent(event) && !joinsRules(text) ? parsePermissionRule(text) : undefined;
  return rule ?? "never";
}

/** Whether an `if` is written as several rules, which it cannot hold. */
export function joinsRules(text: string): boolean {
  return /\) ?(?:\|\|?|&&|,|or|and) ?[A-Z]\w*\(|^\w+ ?[|,]/.test(text);
}

/** Whether a handler runs in the background. */
export function runsInBackground(handler: unknown, release: Release): boolean {
  return valueAt(handler, "async") === true && release.read(asyncHooks) ||
    valueAt(handler, "asyncRewake") === true && release.read(handlerKeyChecked.get("asyncRewake")!);
}

/** The handlers, among some hooks, that an event runs for a call of a tool. */
export function handlersForCall(
  hooks: readonly SessionHook[],
  event: string,
  tool: string,
  release: Release,
): MatchingHandler[] {
  const names = tool === "Agent" || tool === "Task" ? ["Agent", "Task"] : [tool];
  return hooks.filter((hook) => hook.event === event).flatMap((hook) => {
    const fires = firesForTool(matcherOf(hook, release), tool, release);
    if (fires === false) return [];
    return hook.handlers.flatMap((handler) => {
      const rule = conditionOf(event, handler, release);
      if (rule === "never") return [];
      const isExact = rule === "always" || names.includes(rule.tool);
      // A rule for MCP tools may name a whole server, or use a wildcard.
      if (!isExact && !(tool.startsWith("mcp__") && tool.startsWith(rule.tool.replace(/(?:__)?\*?$/, "")))) return [];
      const condition = rule !== "always" && (!isExact || rule.specifier !== undefined) ? rule : undefined;
      return [{
        hook,
        handler,
        condition,
        uncertain: fires === undefined,
        background: runsInBackground(handler, release),
      }];
    });
  });
}
