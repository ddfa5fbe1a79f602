/** What an event's matcher is compared with. */
export type MatcherSubject =
  | { readonly kind: "tool" }
  | { readonly kind: "agent" }
  /** One of a few words. `what` completes "the matcher is compared with". */
  | { readonly kind: "word"; readonly what: string; readonly words: readonly string[] }
  /** A name that the user chooses. `of` is set where the files define such names. */
  | { readonly kind: "name"; readonly what: string; readonly of?: "server" | "command" }
  /** The event fires whatever the matcher says. */
  | { readonly kind: "ignored" };

const TOOL = { kind: "tool" } as const;
const AGENT = { kind: "agent" } as const;
const IGNORED = { kind: "ignored" } as const;
const COMPACTION = words("what started the compaction", "manual auto");
const SERVER = { kind: "name", what: "the name of the MCP server", of: "server" } as const;

const SUBJECTS: Readonly<Record<string, MatcherSubject>> = {
  ConfigChange: words("what changed", "user_settings project_settings local_settings policy_settings skills"),
  CwdChanged: IGNORED,
  DirectoryAdded: words("how the directory was added", "slash_command register_repo_root"),
  Elicitation: SERVER,
  ElicitationResult: SERVER,
  FileChanged: { kind: "name", what: "the name of the file" },
  InstructionsLoaded: words("why the file loaded", "session_start nested_traversal path_glob_match include compact"),
  MessageDisplay: IGNORED,
  Notification: words(
    "the type of notification",
    "permission_prompt idle_prompt auth_success elicitation_dialog elicitation_url_dialog elicitation_complete " +
      "elicitation_response agent_needs_input agent_completed",
  ),
  PermissionDenied: TOOL,
  PermissionRequest: TOOL,
  PostCompact: COMPACTION,
  PostToolBatch: IGNORED,
  PostToolUse: TOOL,
  PostToolUseFailure: TOOL,
  PreCompact: COMPACTION,
  PreToolUse: TOOL,
  SessionEnd: words("why the session ended", "clear resume logout prompt_input_exit bypass_permissions_disabled other"),
  SessionStart: words("how the session started", "startup resume clear compact fork"),
  Setup: words("the flag that started the setup", "init maintenance"),
  Stop: IGNORED,
  StopFailure: words(
    "the type of error",
    "rate_limit overloaded authentication_failed oauth_org_not_allowed billing_error invalid_request " +
      "model_not_found server_error max_output_tokens unknown",
  ),
  SubagentStart: AGENT,
  SubagentStop: AGENT,
  TaskCompleted: IGNORED,
  TaskCreated: IGNORED,
  TeammateIdle: IGNORED,
  UserPromptExpansion: { kind: "name", what: "the name of the command", of: "command" },
  UserPromptSubmit: IGNORED,
  WorktreeCreate: IGNORED,
  WorktreeRemove: IGNORED,
};

/** What an event's matcher is compared with, or `undefined` for an unknown event. `hookEvents` says when each arrived. */
export function matcherSubject(event: string): MatcherSubject | undefined {
  return Object.hasOwn(SUBJECTS, event) ? SUBJECTS[event] : undefined;
}

/** Whether an event's matcher is compared with a tool's name. */
export function isToolEvent(event: string): boolean {
  return matcherSubject(event) === TOOL;
}

/** Whether an event's matcher is compared with an agent's id. */
export function isAgentEvent(event: string): boolean {
  return matcherSubject(event) === AGENT;
}

function words(what: string, list: string): MatcherSubject {
  return { kind: "word", what, words: list.split(" ") };
}

const DECIDING =
  "UserPromptSubmit UserPromptExpansion PostToolUse PostToolUseFailure PostToolBatch Stop SubagentStop " +
  "ConfigChange PreCompact TaskCreated";

/** Whether `"decision": "block"` is how JSON blocks on this event. */
export const takesDecision: (event: string) => boolean = among(DECIDING);

/** Whether exit code 2 blocks on this event or, once a tool has run, is sent back to the model. */
export const blockedByExitTwo: (event: string) => boolean = among(
  `${DECIDING} PreToolUse TeammateIdle TaskCompleted Elicitation ElicitationResult WorktreeCreate`,
);

/** Whether the model is given what a hook on this event prints as plain text. */
export const takesTextAsContext: (event: string) => boolean = among(
  "SessionStart UserPromptSubmit UserPromptExpansion",
);

/** Whether a hook on this event is given `CLAUDE_ENV_FILE`. */
export const hasEnvFile: (event: string) => boolean = among("SessionStart Setup CwdChanged FileChanged");

/** Whether an event comes as a session starts, before any `cd`. */
export const isStartEvent: (event: string) => boolean = among("SessionStart Setup");

const asksModels = among(
  "PermissionDenied PermissionRequest PostToolBatch PostToolUse PostToolUseFailure PreToolUse Stop SubagentStop " +
    "TaskCompleted TaskCreated TeammateIdle UserPromptExpansion UserPromptSubmit",
);

/** Whether an event runs handlers of a type. */
export function runsHandlerType(event: string, type: string): boolean {
  return type === "prompt" || type === "agent" ? asksModels(event) : type !== "http" || !isStartEvent(event);
}

function among(list: string): (event: string) => boolean {
  const events = list.split(" ");
  return (event) => events.includes(event);
}
