import { once } from "../../base/once.ts";
import { code } from "../../base/text.ts";
import { asText, itemsOf, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { matchesWildcard } from "../../syntax/wildcard.ts";
import { behaviour } from "../../tables/call_behaviours.ts";
import { MANUAL_MODE, PERMISSION_MODES } from "../../tables/permission_modes.ts";
import type { Release } from "../../tables/releases/release.ts";
import { isMcpTool } from "../../tables/tools.ts";
import type { Session } from "../session/session.ts";
import { setting } from "../settings/settings.ts";
import { absolutePath, pathOfCall, type ToolCall, toolInput } from "./call.ts";
import { callerOf, unavailability } from "./caller.ts";
import { decideByTool } from "./decide_tool.ts";
import { spellings } from "./file_access.ts";
import { effectivePermissionMode } from "./mode.ts";
import { parameterOf } from "./parameters.ts";
import { isForWholeTool } from "./policy.ts";
import { rulingSettings, type SessionRule } from "./session_rules.ts";
import {
  allows,
  alwaysHolds,
  asks,
  type Circumstances,
  type Decision,
  firstRule,
  ruled,
  type Verdict,
} from "./verdict.ts";
import { type WrittenRule, writtenRules } from "./written_rules.ts";

/** Who makes a call. */
export interface Caller {
  /** The session's permission mode. Default: `defaultMode` in its settings, or `default`. */
  readonly mode?: string;
  /** The full id of the subagent that makes the call. Default: the main conversation makes it. */
  readonly agent?: string;
}

/** What a release's permission system makes of a call. Hooks play no part in it. */
export interface CallDecision {
  readonly decision: Decision;
  /** A clause. */
  readonly reason: string;
  /** Absent when no rule decides. */
  readonly rule?: SessionRule;
  /** The mode in which the call is made: the session's, or the agent's own. */
  readonly mode: string;
}

const EDITING_TOOLS = ["Edit", "Write", "NotebookEdit"];

/** Decides a call in a trusted project. Parse a call once and pass the same object for each release. */
export function decideCall(call: ToolCall, session: Session, caller: Caller, release: Release): CallDecision {
  const at = circumstancesOf(session, caller, release);
  const decideAs = (side: "earlier" | "later", onGap?: () => void): Verdict =>
    decide(call, session, caller, { ...at, has: behavesAs(side, release, onGap) });
  let isInGap = false;
  const later = decideAs("later", () => isInGap = true);
  const earlier = isInGap ? decideAs("earlier") : later;
  if (earlier.decision === later.decision) {
    return { decision: later.decision, reason: later.reason, rule: later.rule, mode: at.mode };
  }
  const reason = `earlier releases answer ${earlier.decision} and later ones ${later.decision} (${later.reason}), ` +
    "and Muster has not observed where that changes";
  return { decision: "unknown", reason, mode: at.mode };
}

/** What a decision in a session depends on. A release that was not observed is taken to act as the next that was. */
export function circumstancesOf(session: Session, caller: Caller, release: Release): Circumstances {
  const { cwd: root, options, settings } = session;
  const { cwd, home, folders } = foldersOf(root)(options)(settings);
  const agent = caller.agent === undefined ? undefined : callerOf(session, caller.agent);
  const own = sessionMode(session, caller.mode);
  return {
    cwd,
    home,
    root,
    folders,
    settings: rulingSettings(settings),
    mode: agent ? effectivePermissionMode(agent, session, "foreground", release, own).value : own,
    release,
    has: behavesAs("later", release),
  };
}

/** A session's own folder, the user's, and every spelling of those that it may work in. */
const foldersOf = once((root: Entry) =>
  once(({ home, addDirs = [] }: Session["options"]) =>
    once((settings: Session["settings"]) => {
      const place = { cwd: root.path, home: home && absolutePath(home, { cwd: root.path }) };
      const added = settings.flatMap(({ json }) =>
        itemsOf(valueAt(json.value, "permissions", "additionalDirectories"))
      );
      const folders = [root.path, ...addDirs, ...added.filter((path) => typeof path === "string")]
        .map((path) => absolutePath(path, place)).flatMap((path) => spellings(path, { root }));
      return { ...place, folders };
    })
  )
);

/** Whether the mode or the rules of some settings can allow a command that would be asked about without them. */
export function grantsCommands(settings: Session["settings"]): boolean {
  return sessionMode({ settings }) !== "default" ||
    settings.some(({ json }) =>
      writtenRules(json).some(({ list, tool }) => list === "allow" && matchesWildcard(tool, "Bash"))
    );
}

function sessionMode({ settings }: Pick<Session, "settings">, asked?: string): string {
  const mode = asked ?? setting(settings, "permissions", "defaultMode");
  if (typeof mode !== "string" || mode === MANUAL_MODE || !PERMISSION_MODES.includes(mode)) return "default";
  const key = mode === "auto" ? "disableAutoMode" : mode === "bypassPermissions" && "disableBypassPermissionsMode";
  if (mode === "auto" && setting(settings, "disableAutoMode") === "disable") return "default";
  return key && setting(settings, "permissions", key) === "disable" ? "default" : mode;
}

function behavesAs(side: "earlier" | "later", release: Release, onGap?: () => void): Circumstances["has"] {
  return (name) => {
    const gate = behaviour(name);
    const value = release.read(gate);
    if (value !== null) return value;
    onGap?.();
    return release.read(gate[side]);
  };
}

function decide(call: ToolCall, session: Session, caller: Caller, at: Circumstances): Verdict {
  const forTool = (list: WrittenRule["list"]): Verdict | undefined => ruled(toolRule(list, call, at), code(call.tool));
  const removal = forTool("deny") ?? unavailability(call, session, caller.agent, at.release);
  if (removal) return removal;
  const own = decideByTool(call, session, at);
  const question = forTool("ask");
  // File tools refuse a denied path before they ask, and the Agent tool a denied agent only afterwards.
  const deniesFirst = (): boolean =>
    pathOfCall(call, at) !== undefined || (call.tool !== "Agent" && at.has("denyBeforeToolAsk"));
  if (own.decision === "deny" && (!question || deniesFirst())) return own;
  const verdict = question ?? inMode(call, own, forTool("allow"), at);
  if (verdict.decision !== "ask") return verdict;
  if (at.mode === "dontAsk") {
    return { ...verdict, decision: "deny", reason: `${verdict.reason}, and dontAsk mode denies in place of asking` };
  }
  if (verdict.rule) return verdict;
  const unknown = (who: string): Verdict => ({ decision: "unknown", reason: `${verdict.reason}, so ${who}` });
  if (at.mode === "auto") return unknown("auto mode's classifier decides");
  if (at.mode === "plan" && verdict.holds !== "always" && at.has("planUsesClassifier")) {
    return unknown("auto mode's classifier decides if it is available, and otherwise a person");
  }
  const isSandboxed = call.tool === "Bash" && setting(session.settings, "sandbox", "enabled") === true &&
    setting(session.settings, "sandbox", "autoAllowBashIfSandboxed") !== false;
  return isSandboxed ? unknown("it runs unasked if the sandbox works on the machine") : verdict;
}

/** What the mode, and a rule that allows the whole tool, make of the tool's own verdict. */
function inMode(call: ToolCall, own: Verdict, allowance: Verdict | undefined, at: Circumstances): Verdict {
  if (own.decision === "unknown" && own.holds) return own;
  const isOverridden = (): boolean =>
    (at.mode === "bypassPermissions" && !at.has("bypassKeepsAskRules")) ||
    (allowance !== undefined && !at.has("askHoldsAgainstWholeTool"));
  if (alwaysHolds(own) && !(own.rule && isOverridden())) return own;
  const inPlan = EDITING_TOOLS.includes(call.tool) ? "planAllowsEdits" : isMcpTool(call.tool) && "planAllowsMcp";
  if (at.mode === "plan" && inPlan && !own.holds && !at.has(inPlan)) {
    return asks("plan mode asks before anything is changed, whatever the allow rules", "always");
  }
  if (own.decision === "allow") return own;
  if (at.mode === "bypassPermissions") return allows("bypassPermissions mode allows what no deny or ask rule matches");
  return own.holds === "against rules" ? own : allowance ?? own;
}

/** A rule for every use of the tool, or for the uses with one of the call's parameters. */
function toolRule(list: WrittenRule["list"], call: ToolCall, at: Circumstances): SessionRule | undefined {
  const matches = (rule: WrittenRule): boolean => {
    const parameter = isForWholeTool(rule) ? undefined : parameterOf(rule);
    if (!parameter) return isForWholeTool(rule);
    const value = toolInput(call, at)[parameter.name];
    return value !== undefined && matchesWildcard(parameter.value, asText(value));
  };
  return firstRule(
    at,
    list,
    (policy) => policy.forEveryArgument(call.tool).filter((rule) => rule.list === list && matches(rule)),
  );
}
