import { entriesOf, itemsOf, textAt, valueAt } from "../../base/values.ts";
import { parseJson } from "../../syntax/json.ts";
import { formatPermissionRule, type PermissionRule } from "../../syntax/permission.ts";
import { behaviour } from "../../tables/call_behaviours.ts";
import { callerAgentId, guardExecForm, pluginDataFolder } from "../../tables/gates/guard.ts";
import { hookToolNameIsAgent, toolUseId } from "../../tables/gates/hook_input.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type ToolCall, toolInput } from "../permissions/call.ts";
import { callerOf } from "../permissions/caller.ts";
import { type Caller, decideCall } from "../permissions/decide.ts";
import { TOOL_FOR_PATHS } from "../permissions/rule_flaws.ts";
import { fieldEffect } from "../session/effective/fields.ts";
import type { Session } from "../session/session.ts";
import { variable } from "../settings/settings.ts";
import { handlersForCall, type MatchingHandler } from "./matching.ts";
import { agentHooks } from "./session_hooks.ts";

/** How a release starts a command hook. */
export interface HookInvocation {
  /** The program and its arguments. A command in shell form is the last argument of `sh -c`. */
  readonly argv: readonly string[];
  /** The working directory. */
  readonly cwd: string;
  /** The variables that the session and its settings add. */
  readonly env: Readonly<Record<string, string>>;
  /** The JSON on standard input. */
  readonly input: string;
  /** The handler's own `timeout`, in seconds. */
  readonly timeout?: number;
}

/** The PreToolUse handlers whose answer a call waits for. */
export function preToolHandlers(call: ToolCall, session: Session, caller: Caller, release: Release): MatchingHandler[] {
  const agent = callerOf(session, caller.agent);
  const hasOwn = agent && fieldEffect("hooks", agent, session, caller.agent ? "foreground" : "main", release)?.applies;
  const hooks = [...hasOwn ? agentHooks(agent, session.settings, release) : [], ...session.hooks().loaded];
  return handlersForCall(hooks, "PreToolUse", call.tool, release)
    .filter(({ background, condition }) =>
      !background && (!condition || meets(call, condition, session, caller, release))
    );
}

/** An `if` is matched as a permission rule is. */
function meets(
  call: ToolCall,
  { tool, specifier }: PermissionRule,
  session: Session,
  caller: Caller,
  release: Release,
): boolean {
  // Where it is not known, a hook is not counted on.
  if (
    tool === "PowerShell" && specifier !== "*" && release.read(behaviour("hookConditionMissesPowerShell")) !== false
  ) {
    return false;
  }
  const rule = formatPermissionRule({ tool: TOOL_FOR_PATHS.get(tool) ?? tool, specifier });
  const settings = [{ layer: "project", json: parseJson(JSON.stringify({ permissions: { deny: [rule] } })) } as const];
  return decideCall(call, { ...session, settings }, caller, release).rule !== undefined;
}

/** How a release starts a handler for a call, if it is a command for `sh` or in exec form. `scratch` holds session data. */
export function invocationOf(
  { handler, hook: { plugin } }: MatchingHandler,
  call: ToolCall,
  session: Session,
  caller: Required<Pick<Caller, "mode">> & Caller,
  scratch: string,
  release: Release,
): HookInvocation | undefined {
  const command = textAt(handler, "command");
  if (textAt(handler, "type") !== "command" || !command || textAt(handler, "shell") === "powershell") return undefined;
  const { cwd, settings, options } = session;
  const folders: Record<string, string> = {
    CLAUDE_PROJECT_DIR: cwd.path,
    ...plugin && { CLAUDE_PLUGIN_ROOT: plugin.folder.path },
    ...plugin && release.read(pluginDataFolder) && { CLAUDE_PLUGIN_DATA: `${scratch}/data` },
  };
  const isExec = Array.isArray(valueAt(handler, "args")) && release.read(guardExecForm);
  // A shell expands the project's folder itself, which keeps the quoting of the line.
  const expanded = (text: string): string =>
    text.replace(
      /\$\{(CLAUDE_\w+)\}/g,
      (written, name) => isExec || name !== "CLAUDE_PROJECT_DIR" ? folders[name] ?? written : written,
    );
  const names = settings.flatMap(({ json }) => entriesOf(valueAt(json.value, "env")).map(([name]) => name));
  const agent = callerOf(session, caller.agent);
  const namesAgent = agent && release.read(callerAgentId);
  const timeout = valueAt(handler, "timeout");
  return {
    argv: isExec
      ? [command, ...itemsOf(valueAt(handler, "args")).map(String)].map(expanded)
      : ["sh", "-c", expanded(command)],
    cwd: cwd.path,
    env: { ...Object.fromEntries(names.map((name) => [name, variable(settings, {}, name) ?? ""])), ...folders },
    input: JSON.stringify({
      session_id: "00000000-0000-4000-8000-000000000000",
      transcript_path: `${scratch}/transcript.jsonl`,
      cwd: cwd.path,
      permission_mode: caller.mode,
      agent_id: namesAgent && caller.agent ? "a0000000000000000" : undefined,
      agent_type: namesAgent ? agent.id : undefined,
      hook_event_name: "PreToolUse",
      tool_name: call.tool === "Agent" && !release.read(hookToolNameIsAgent) ? "Task" : call.tool,
      tool_input: toolInput(call, { cwd: cwd.path, home: options.home }),
      tool_use_id: release.read(toolUseId) ? "toolu_000000000000000000000000" : undefined,
    }),
    timeout: typeof timeout === "number" ? timeout : undefined,
  };
}
