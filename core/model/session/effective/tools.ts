import { code } from "../../../base/text.ts";
import { splitTools } from "../../../syntax/tool_list.ts";
import { mainAgentToolsLimit } from "../../../tables/gates/main_agent.ts";
import { wholeServerInTools } from "../../../tables/gates/mcp.ts";
import { toolExists } from "../../../tables/gates/tool_names.ts";
import * as gates from "../../../tables/gates/tools.ts";
import { POWERSHELL_VARIABLE } from "../../../tables/gates/windows.ts";
import type { Release } from "../../../tables/releases/release.ts";
import {
  BACKGROUND_TOOLS,
  FORMER_TOOLS,
  isMcpTool,
  isWholeServer,
  KNOWN_TOOLS,
  MAIN_ONLY_TOOLS,
  RETIRED_TOOLS,
  toolOf,
  UNDATED_TOOLS,
} from "../../../tables/tools.ts";
import { type Agent, declaredTools } from "../../agents/agent.ts";
import { disallowedEntries } from "../../agents/fields.ts";
import { FORK } from "../../agents/fork.ts";
import { frontmatterOf } from "../../parsed.ts";
import { deniedTools, whySpawnListFails } from "../../permissions/deny_rules.ts";
import { effectivePermissionMode } from "../../permissions/mode.ts";
import { setting } from "../../settings/settings.ts";
import { fieldText, mainAgentOf, type Reasoned, type RunMode, type Surroundings } from "./context.ts";
import { fieldEffect } from "./fields.ts";
import { effectiveDepth } from "./limits.ts";
import { shellOffer, whyNoShell } from "./shells.ts";

const MEMORY_TOOLS = ["Read", "Write", "Edit"];

/** The tools of an agent. `value` is `null` for every tool of the session except the `removed` ones. */
export interface EffectiveTools extends Reasoned<readonly string[] | null> {
  /** Set in the background when `value` is `null`: of the built-in tools, only these remain. */
  readonly builtinsOnly?: readonly string[];
  /** Each tool that the agent does not get, with the reason. */
  readonly removed: readonly Reasoned<string>[];
  /** `false` when the release refuses to start the agent. */
  readonly starts: boolean;
}

/** The tools that an agent is offered, as far as its session has them. A subagent is taken to be in the first layer. */
export function effectiveTools(agent: Agent, session: Surroundings, mode: RunMode, release: Release): EffectiveTools {
  if (agent === FORK && mode !== "main") {
    const tools = effectiveTools(mainAgentOf(session) ?? FORK, session, "main", release);
    return { ...tools, reason: "a fork has exactly the main conversation's tools, but cannot start another fork" };
  }
  const declared = declaredTools(agent);
  const restricts = declared !== undefined || agent.fields.has("disallowedTools");
  const ignored = mode === "main" && restricts && !release.read(mainAgentToolsLimit);
  const disallowed = ignored ? { removals: [], remark: "" } : disallowedBy(agent, release);
  const names = ignored ? undefined : declared && [...new Set(declared.map(toolOf))];
  const remembered = names && fieldEffect("memory", agent, session, mode, release)?.applies
    ? MEMORY_TOOLS.filter((tool) => !names.includes(tool))
    : [];
  const listed = names && [...names, ...remembered];
  const removals = [...disallowed.removals, ...deniedTools(session, release)];
  const takenBy = (tool: string): string | undefined => removals.find(({ value }) => covers(value, tool))?.reason;

  function whyRemoved(tool: string): string | undefined {
    if (RETIRED_TOOLS.includes(tool)) return "the tool no longer exists";
    const taken = takenBy(tool) ?? whyNoShell(tool, session, release) ??
      (mode === "main" ? undefined : subagentFilter(tool, agent, session, mode, release));
    if (taken) return taken;
    const hasBash = !listed || listed.includes("Bash") && !takenBy("Bash");
    if (!isReplacedByBash(tool, release)) return undefined;
    if (hasBash) return "an agent gets Glob and Grep only if it lists them and lacks Bash";
    return release.read(gates.searchToolsWithoutBash) ? undefined : "the release gives no agent Glob or Grep";
  }
  const removedOf = (tools: readonly string[], why = whyRemoved): Reasoned<string>[] =>
    [...new Set(tools)].flatMap((value) => {
      const reason = why(value);
      return reason ? [{ value, reason }] : [];
    });

  if (!listed) {
    const removed = removedOf([
      ...removals.map(({ value }) => value),
      "Agent",
      "Bash",
      "Glob",
      "Grep",
      ...MAIN_ONLY_TOOLS,
    ]);
    const reason = ignored
      ? "in headless mode (`claude -p`) the release ignores a main agent's tool fields"
      : whyUnlisted(agent, release);
    const builtinsOnly = mode === "background" &&
      BACKGROUND_TOOLS.filter((tool) => !whyRemoved(tool) && releaseHas(tool, release));
    return {
      value: null,
      reason: reason + disallowed.remark,
      ...builtinsOnly && { builtinsOnly },
      removed,
      starts: true,
    };
  }
  const removed = removedOf(listed, (tool) => {
    if (isWholeServer(tool) && !release.read(wholeServerInTools)) return "a whole server cannot be listed yet";
    if (!releaseHas(tool, release)) return "the release has no such tool";
    const tooNew = mode === "main" && tool === "Agent" && whySpawnListFails(agent, release);
    if (tooNew) return tooNew;
    return isKnown(tool) ? whyRemoved(tool) : "Muster knows no such tool, and unknown names are dropped";
  });
  const value = listed.filter((tool) => !removed.some(({ value }) => value === tool));
  // A server can be listed whole while some of its tools are taken away.
  removed.push(...removals.filter((removal) => value.some((tool) => covers(tool, removal.value))));
  // A tool that `disallowedTools` takes away still counts as found; one that no subagent can have does not.
  const isFound = (tool: string): boolean =>
    isKnown(tool) && !RETIRED_TOOLS.includes(tool) && releaseHas(tool, release) &&
    !whyNoShell(tool, session, release) && !(MAIN_ONLY_TOOLS.includes(tool) && whyRemoved(tool));
  const refused = mode !== "main" && listed.length > 0 && !listed.some(isFound) &&
    release.read(gates.unknownToolsRefuseSpawn);
  const former = value.filter((tool) => FORMER_TOOLS.includes(tool) && !toolExists.has(tool));
  const undated = value.filter((tool) => UNDATED_TOOLS.includes(tool));
  const isByAccount = value.includes("PowerShell") && shellOffer("PowerShell", session, release) === "by-account";
  const reason = [
    names.length > 0 ? "its `tools` field lists them" : "its `tools` field has no entries",
    ...remembered.length > 0 ? [`\`memory\` adds ${remembered.join(", ")}`] : [],
    ...former.length > 0 ? [`recent releases no longer document ${former.join(", ")}`] : [],
    ...undated.length > 0 ? [`Muster does not know which releases have ${undated.join(", ")}`] : [],
    ...isByAccount
      ? [`beside Git Bash it gets PowerShell only where the account or \`${POWERSHELL_VARIABLE}=1\` switches that on`]
      : [],
  ].join("; ");
  return {
    value,
    reason: refused ? "its `tools` field names no tool that a subagent is known to get" : reason + disallowed.remark,
    removed,
    starts: !refused,
  };
}

/** Whether an entry names a tool: exactly, or as an MCP server or pattern that holds it. */
export function covers(entry: string, tool: string): boolean {
  if (entry === tool) return true;
  if (!isMcpTool(entry)) return false;
  if (entry.endsWith("__*")) return `${tool}__`.startsWith(entry.slice(0, -1));
  return entry.split("__").length === 2 && tool.startsWith(`${entry}__`);
}

/** Whether a name is that of a built-in tool of some release, or of an MCP tool. */
export function isKnown(tool: string): boolean {
  return KNOWN_TOOLS.includes(tool) || isMcpTool(tool);
}

/** Whether a release has a tool. `false` only where a case or the documentation shows that it does not. */
export function releaseHas(tool: string, release: Release): boolean {
  const gate = toolExists.get(tool);
  return !gate || release.read(gate);
}

function whyUnlisted({ scope, fields, file }: Agent, release: Release): string {
  if (file && frontmatterOf(file, release).reading === "failed") {
    return "its frontmatter does not parse, so no field counts";
  }
  if (scope === "builtin") return "at most: a built-in agent can have a narrower list, which Muster does not know";
  return fields.has("tools") ? "its `tools` field contains `*`" : "it has no `tools` field";
}

function disallowedBy(agent: Agent, release: Release): { removals: Reasoned<string>[]; remark: string } {
  if (agent.scope === "builtin" && ["Explore", "Plan"].includes(agent.id)) {
    return {
      removals: ["Write", "Edit"].map((value) => ({ value, reason: "this built-in agent is read-only" })),
      remark: "",
    };
  }
  const entries = disallowedEntries(agent, release);
  if (entries.length === 0 && splitTools(agent.fields.get("disallowedTools")).length > 0) {
    return { removals: [], remark: "; the release ignores its `disallowedTools`" };
  }
  const removals = entries.filter((entry) => isKnown(toolOf(entry))).map((entry) => ({
    value: toolOf(entry),
    reason: entry.includes("(")
      ? `${code(entry)} in \`disallowedTools\` removes the whole tool`
      : "in `disallowedTools`",
  }));
  const unknown = entries.filter((entry) => !isKnown(toolOf(entry))).map(code).join(", ");
  return { removals, remark: unknown && `; in \`disallowedTools\`, no tool is known as ${unknown}` };
}

function subagentFilter(
  tool: string,
  agent: Agent,
  session: Surroundings,
  mode: RunMode,
  release: Release,
): string | undefined {
  if (tool === "Agent") {
    if (!release.read(gates.subagentsSpawn)) return "subagents cannot start subagents on this release";
    return effectiveDepth(session, release).value > 1 ? undefined : "the depth limit is 1";
  }
  if (isMainOnly(tool, agent, session, release)) return "for the main conversation only";
  return mode === "background" && isForegroundOnly(tool)
    ? "not offered in the background, as documented for recent releases"
    : undefined;
}

/** Whether a tool is kept from an agent that runs as a subagent. `parent` is the session's permission mode. */
export function isMainOnly(
  tool: string,
  agent: Agent,
  session: Surroundings,
  release: Release,
  parent?: string,
): boolean {
  if (tool === "ExitPlanMode") return !isInPlanMode(agent, session, release, parent);
  return MAIN_ONLY_TOOLS.includes(tool) &&
    !(tool === "ScheduleWakeup" && release.read(gates.scheduleWakeupInSubagents));
}

/** Whether a built-in tool is one that a subagent loses in the background. */
export function isForegroundOnly(tool: string): boolean {
  return KNOWN_TOOLS.includes(tool) && !BACKGROUND_TOOLS.includes(tool) && !FORMER_TOOLS.includes(tool);
}

/** Whether an agent that has Bash loses this tool for that reason. */
export function isReplacedByBash(tool: string, release: Release): boolean {
  return (tool === "Glob" || tool === "Grep") && release.read(gates.bashReplacesSearchTools);
}

function isInPlanMode(agent: Agent, session: Surroundings, release: Release, parent?: string): boolean {
  const asked = [fieldText(agent, "permissionMode"), setting(session.settings, "permissions", "defaultMode")];
  return asked.includes("plan") &&
    effectivePermissionMode(agent, session, "foreground", release, parent).value === "plan";
}
