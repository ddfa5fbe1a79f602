import { itemsOf, textAt, valueAt } from "../../../base/values.ts";
import type { Entry } from "../../../source/entry.ts";
import { firesFor, type Matcher } from "../../../syntax/matcher.ts";
import { isAgentEvent, isToolEvent } from "../../../tables/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { isMcpTool } from "../../../tables/tools.ts";
import type { Agent } from "../../agents/agent.ts";
import { conditionOf, firesForTool, matcherOf } from "../../hooks/matching.ts";
import { agentHooks, type SessionHook, sessionHooks } from "../../hooks/session_hooks.ts";
import type { RunMode, Surroundings } from "./context.ts";
import { fieldEffect } from "./fields.ts";
import { covers, type EffectiveTools, effectiveTools } from "./tools.ts";

/** A group of hooks that fires for an agent. `File` is how its file is given. */
export interface EffectiveHook<File> {
  /** The hook event, such as `PreToolUse`. */
  readonly event: string;
  /** The group's matcher, or `null` when it has none. */
  readonly matcher: string | null;
  /** `null` when a flag holds the hook. */
  readonly file: File | null;
  /** Each handler's command, URL or type. */
  readonly handlers: readonly string[];
  /** Why it fires for this agent, as a clause. */
  readonly reason: string;
}

/** The hooks that fire when an agent is spawned, starts, uses a tool or stops. */
export function effectiveHooks(
  agent: Agent,
  session: Surroundings,
  mode: RunMode,
  release: Release,
): EffectiveHook<Entry>[] {
  const tools = effectiveTools(agent, session, mode, release);
  const own = fieldEffect("hooks", agent, session, mode, release);

  function firing(groups: readonly SessionHook[], isOwn = false): EffectiveHook<Entry>[] {
    return groups.flatMap((group) => {
      const renamed = isOwn && group.event === "Stop" && mode !== "main";
      const event = renamed ? "SubagentStop" : group.event;
      const matcher = (): Matcher => matcherOf(group, release);
      let reason: string | undefined;
      if (isToolEvent(event)) reason = forTools(matcher(), tools, !isOwn && mode !== "main", release);
      else if (renamed) reason = "its own `Stop` hook runs as this event";
      else if (isAgentEvent(event)) reason = mode === "main" ? undefined : forAgent(matcher(), agent.id);
      else if (isOwn) reason = "it is in the agent's frontmatter";
      const handlers = group.handlers.filter((handler) => conditionOf(event, handler, release) !== "never");
      if (!reason || handlers.length === 0) return [];
      if (isOwn && own?.needsTrust) reason += ", once the folder is trusted";
      return [{
        event,
        matcher: group.matcher ?? null,
        file: group.file ?? null,
        handlers: handlers.map(describeHandler),
        reason,
      }];
    });
  }

  return [
    ...own?.applies ? firing(agentHooks(agent, session.settings, release), true) : [],
    ...firing(sessionHooks(session, release).loaded),
  ];
}

function forAgent(matcher: Matcher, id: string): string | undefined {
  if (matcher.kind === "opaque") return "if its pattern matches, which Muster cannot check";
  if (!firesFor(matcher, id)) return undefined;
  return matcher.kind === "all" ? "for every subagent" : "it matches the agent's id";
}

function forTools(matcher: Matcher, tools: EffectiveTools, seesSpawn: boolean, release: Release): string | undefined {
  if (matcher.kind === "invalid") return undefined;
  if (matcher.kind === "opaque") return "if its pattern matches, which Muster cannot check";
  const matches = (tool: string): boolean => firesForTool(matcher, tool, release) === true;
  const has = (tool: string): boolean =>
    !tools.removed.some(({ value }) => covers(value, tool)) &&
    (tools.value?.some((entry) => covers(entry, tool)) ??
      (isMcpTool(tool) || (tools.builtinsOnly?.includes(tool) ?? true)));
  const occasions = seesSpawn && matches("Agent") ? ["for the call that spawns it"] : [];
  if (matcher.kind === "names") {
    const used = [...new Set(matcher.names.map((name) => name === "Task" ? "Agent" : name))].filter(has);
    if (used.length > 0) occasions.push(`when it uses ${used.join(", ")}`);
  } else if (matcher.kind === "all") {
    if (tools.value?.length !== 0) occasions.push("when it uses any tool");
  } else {
    const used = tools.value?.filter(matches) ?? [];
    const open = tools.value?.some(isMcpTool) ?? true;
    if (open) occasions.push("when it uses a tool that matches, if it has one");
    else if (used.length > 0) occasions.push(`when it uses ${used.join(", ")}`);
  }
  return occasions.join(", and ") || undefined;
}

/** A handler's command, URL or type. */
export function describeHandler(handler: unknown): string {
  const what = textAt(handler, "command") ?? textAt(handler, "url") ??
    `a ${textAt(handler, "type") ?? "malformed"} hook`;
  return [what, ...itemsOf(valueAt(handler, "args")).filter((word) => typeof word === "string")].join(" ");
}
