import { code, listed } from "../../base/text.ts";
import { asText, isRecord, textAt, valueAt } from "../../base/values.ts";
import { parseJson } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import {
  blockOverridesAllow,
  deferDecision,
  exitTwoOverridesInvalidJson,
  exitTwoOverridesJson,
  exitTwoOverridesOtherEvent,
  preToolContext,
  stopContext,
} from "../../tables/gates/hook_answers.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { blockedByExitTwo, takesDecision, takesTextAsContext } from "../../tables/hook_events.ts";
import type { Release } from "../../tables/releases/release.ts";

/** What a release makes of a command hook's exit code and standard output. */
export interface HookAnswer {
  /** `deny` is also what blocks a prompt or a stop, and what sends a complaint back after a tool has run. */
  readonly decision: "allow" | "ask" | "deny" | "defer" | "none";
  /** The reason in the JSON. For a block by exit code, Claude Code uses standard error. */
  readonly reason?: string;
  /** The input that the tool gets in place of the model's. */
  readonly updatedInput?: Readonly<Record<string, unknown>>;
  /** The text that the model is given. */
  readonly context?: string;
  /** `"continue": false`. The session ends, but a PreToolUse hook's call still runs first. */
  readonly endsSession?: true;
  /** Set when the hook said something that has no effect. */
  readonly discarded?: Discarded;
}

/** Why an answer, or a part of it, has no effect. */
export interface Discarded {
  /** `invalid`: the whole JSON is rejected. `ignored`: one key is not read. `exit-code`: the code blocks nothing. */
  readonly kind: "invalid" | "ignored" | "exit-code" | "not-json";
  /** A clause. */
  readonly reason: string;
  readonly help: string;
  /** The key at fault. */
  readonly key?: string;
}

type Json = Readonly<Record<string, unknown>>;
type Rejection = Discarded & { readonly overriddenSince: Gate<boolean> };

const SPECIFIC = "hookSpecificOutput";
const TYPES: Readonly<Record<string, string>> = {
  continue: "boolean",
  suppressOutput: "boolean",
  stopReason: "string",
  reason: "string",
  systemMessage: "string",
};
const SPECIFIC_TYPES: Readonly<Record<string, string>> = {
  permissionDecisionReason: "string",
  additionalContext: "string",
  updatedInput: "object",
};

/** What a release makes of a command hook that ended in time with this exit code and standard output. */
export function hookAnswer(event: string, exitCode: number, stdout: string, release: Release): HookAnswer {
  const text = stdout.trim();
  const json = text.startsWith("{") ? parseJson(text).value : undefined;
  const blocks = exitCode === 2 && blockedByExitTwo(event);
  if (!isRecord(json)) return blocks ? { decision: "deny" } : textAnswer(event, exitCode, text);

  const rejection = rejectionOf(event, json, release);
  if (rejection) {
    const { overriddenSince, ...discarded } = rejection;
    return { decision: blocks && release.read(overriddenSince) ? "deny" : "none", discarded };
  }
  const answer = json.async === true ? { decision: "none" } as const : jsonAnswer(event, json, release);
  if (!blocks || answer.decision === "deny") return answer;
  const overrides = answer.decision === "none" ? exitTwoOverridesJson : blockOverridesAllow;
  if (release.read(overrides)) return { ...answer, decision: "deny", reason: undefined };
  const reason = "exit code 2 is ignored when the hook also prints JSON";
  const help = orTarget("print the reason to standard error, and no JSON", overrides);
  return { ...answer, discarded: { kind: "exit-code", reason, help } };
}

/** How a hook on this event blocks, as advice. */
export function howToBlock(event: string): string {
  if (event === "PermissionRequest") return `print ${specific(event, '"decision": {"behavior": "deny"}')}`;
  if (event === "PreToolUse") return `print ${specific(event, '"permissionDecision": "deny"')}`;
  if (takesDecision(event)) return 'print `{"decision": "block", "reason": "…"}`';
  return blockedByExitTwo(event)
    ? "exit with code 2"
    : "move the check to an event that can block, such as `PreToolUse`";
}

function textAnswer(event: string, exitCode: number, text: string): HookAnswer {
  const context = exitCode === 0 && text !== "" && takesTextAsContext(event) ? text : undefined;
  if (/^\s*\{.*"(?:hookSpecificOutput|decision)"/m.test(text.slice(0, 10_000))) {
    const [reason, help] = ["the output is not one JSON object", "print any other text to standard error"];
    return { decision: "none", context, discarded: { kind: "not-json", reason, help } };
  }
  if (exitCode === 0) return { decision: "none", context };
  const discarded = blockedByExitTwo(event)
    ? { reason: `only exit code 2 blocks, not ${exitCode}`, help: "exit with code 2" }
    : { reason: `${event} ignores the exit code`, help: howToBlock(event) };
  return { decision: "none", discarded: { kind: "exit-code", ...discarded } };
}

function rejectionOf(event: string, json: Json, release: Release): Rejection | undefined {
  const invalid = (key: string, reason: string, help: string): Rejection => ({
    kind: "invalid",
    key,
    reason,
    help,
    overriddenSince: exitTwoOverridesInvalidJson,
  });
  function mistyped(object: Json, types: typeof TYPES): Rejection | undefined {
    const key = Object.keys(types).find((key) =>
      key in object && (object[key] === null || typeof object[key] !== types[key])
    );
    const type = key && `${types[key] === "object" ? "an" : "a"} ${types[key]}`;
    return key ? invalid(key, `${code(key)} is not ${type}`, `give it ${type}, or leave it out`) : undefined;
  }

  if ("decision" in json && json.decision !== "approve" && json.decision !== "block") {
    const refuses = /^(?:den|reject|block|stop)/i.test(asText(json.decision));
    const help = refuses || event === "PermissionRequest"
      ? howToBlock(event)
      : "leave `decision` out to let Claude go on";
    return invalid("decision", "the top-level `decision` takes only `block` or `approve`", help);
  }
  const output = json[SPECIFIC];
  if (output === undefined) return mistyped(json, TYPES);
  const named = textAt(output, "hookEventName");
  const naming = `write \`"hookEventName": "${event}"\` in \`${SPECIFIC}\``;
  if (!isRecord(output) || named === undefined) {
    return invalid(SPECIFIC, `\`${SPECIFIC}\` has no \`hookEventName\``, naming);
  }
  if (named !== event) {
    const reason = `\`hookEventName\` is ${code(named)}, but the hook runs on ${event}`;
    return { ...invalid("hookEventName", reason, naming), overriddenSince: exitTwoOverridesOtherEvent };
  }
  if ((event === "Stop" || event === "SubagentStop") && !release.read(stopContext)) {
    return invalid(SPECIFIC, `${event} takes no \`${SPECIFIC}\``, orTarget(howToBlock(event), stopContext));
  }
  const decision = output.permissionDecision;
  const decisions = ["allow", "deny", "ask", ...decision === "defer" && release.read(deferDecision) ? ["defer"] : []];
  if (event === "PreToolUse" && decision !== undefined && !decisions.includes(decision as string)) {
    const reason = `${code(JSON.stringify(decision))} is not a value of \`permissionDecision\``;
    return invalid("permissionDecision", reason, `write ${listed(decisions.map(code), "or")}`);
  }
  return mistyped(json, TYPES) ?? (event === "PreToolUse" ? mistyped(output, SPECIFIC_TYPES) : undefined);
}

function jsonAnswer(event: string, json: Json, release: Release): HookAnswer {
  const decision = decisionIn(event, json, release);
  const output = json[SPECIFIC];
  const context = textAt(output, "additionalContext");
  const updatedInput = valueAt(output, "updatedInput") ?? valueAt(output, "decision", "updatedInput");
  const tooEarly = context !== undefined && event === "PreToolUse" && !release.read(preToolContext);
  return {
    decision,
    reason: textAt(output, "permissionDecisionReason") ?? textAt(output, "decision", "message") ??
      textAt(json, "reason"),
    updatedInput: isRecord(updatedInput) ? updatedInput : undefined,
    context: tooEarly ? undefined : context,
    endsSession: json.continue === false || undefined,
    discarded: tooEarly
      ? ignored(
        "additionalContext",
        "PreToolUse ignores `additionalContext`",
        orTarget("use PostToolUse", preToolContext),
      )
      : (decision === "none" ? ignoredDecision(event, json) : undefined) ?? misplacedKey(event, json),
  };
}

function decisionIn(event: string, json: Json, release: Release): HookAnswer["decision"] {
  if (event === "PermissionRequest") {
    const behavior = valueAt(json, SPECIFIC, "decision", "behavior");
    return behavior === "allow" || behavior === "deny" ? behavior : "none";
  }
  const blocks = json.decision === "block";
  if (event !== "PreToolUse") return blocks && takesDecision(event) ? "deny" : "none";
  const stated = textAt(json, SPECIFIC, "permissionDecision") as HookAnswer["decision"] | undefined;
  if (blocks && (stated === undefined || stated === "deny" || release.read(blockOverridesAllow))) return "deny";
  return stated ?? (json.decision === "approve" ? "allow" : "none");
}

/** The key with which an answer that decides nothing plainly tried to refuse. */
function ignoredDecision(event: string, json: Json): Discarded | undefined {
  const refusal = (object: unknown): string | undefined =>
    Object.entries(isRecord(object) ? object : {}).find(([key, value]) =>
      /^(?:permission(?:_?decision)?|decision|behaviou?r|action|status|result|verdict)$/i.test(key)
        ? /^(?:den(?:y|ied)|block(?:ed)?|reject(?:ed)?|ask)$/i.test(textAt(value, "behavior") ?? asText(value))
        : typeof value === "boolean" &&
          (value ? /^(?:block(?:ed)?|deny)$/ : /^(?:allow(?:ed)?|approved?|ok)$/).test(key)
    )?.[0];
  const [outer, inner] = [refusal(json), refusal(json[SPECIFIC])];
  if (outer) return ignored(outer, `${event} ignores a top-level ${code(outer)}`, howToBlock(event));
  if (inner) return ignored(inner, `${event} ignores ${code(inner)} in \`${SPECIFIC}\``, howToBlock(event));
  if (event !== "PreToolUse" || json.continue !== false) return undefined;
  return ignored("continue", '`"continue": false` ends the session only after the call has run', howToBlock(event));
}

function misplacedKey(event: string, json: Json): Discarded | undefined {
  const key = ["permissionDecision", "additionalContext", "updatedInput"]
    .find((key) => key in json && valueAt(json, SPECIFIC, key) === undefined);
  return key
    ? ignored(key, `${code(key)} is outside \`${SPECIFIC}\``, `print ${specific(event, `"${key}": …`)}`)
    : undefined;
}

function ignored(key: string, reason: string, help: string): Discarded {
  return { kind: "ignored", key, reason, help };
}

function specific(event: string, member: string): string {
  return `\`{"${SPECIFIC}": {"hookEventName": "${event}", ${member}}}\``;
}
