import { arrivals, type Gate, observed } from "./gate.ts";

/** A gate for an event. Its changes alternate, starting with the release in which the event became known. */
function event(name: string, ...changes: string[]): [string, Gate<boolean>] {
  return [name, {
    id: `hooks.event.${name}`,
    summary: `The hook event ${name} is known.`,
    history: changes.length > 0 ? arrivals("2.0.25", ...changes) : [{ since: "2.0.25", value: true }],
    evidence: observed("plugins/hook-events"),
  }];
}

/** Whether each hook event is known, by its name. */
export const hookEvents: ReadonlyMap<string, Gate<boolean>> = new Map([
  event("ConfigChange", "2.1.48"),
  event("CwdChanged", "2.1.83"),
  event("DirectoryAdded", "2.1.219"),
  event("Elicitation", "2.1.63"),
  event("ElicitationResult", "2.1.63"),
  event("FileChanged", "2.1.83"),
  event("InstructionsLoaded", "2.1.64", "2.1.67", "2.1.69"),
  event("MessageDisplay", "2.1.152"),
  event("Notification"),
  event("PermissionDenied", "2.1.88"),
  event("PermissionRequest", "2.0.45"),
  event("PostCompact", "2.1.76"),
  event("PostToolBatch", "2.1.118"),
  event("PostToolUse"),
  event("PostToolUseFailure", "2.0.56"),
  event("PreCompact"),
  event("PreToolUse"),
  event("SessionEnd"),
  event("SessionStart"),
  event("Setup", "2.1.10"),
  event("Stop"),
  event("StopFailure", "2.1.78"),
  event("SubagentStart", "2.0.44"),
  event("SubagentStop"),
  event("TaskCompleted", "2.1.33"),
  event("TaskCreated", "2.1.84"),
  event("TeammateIdle", "2.1.33"),
  event("UserPromptExpansion", "2.1.116"),
  event("UserPromptSubmit"),
  event("WorktreeCreate", "2.1.50"),
  event("WorktreeRemove", "2.1.50"),
]);

function handlerType(name: string, since?: string): [string, Gate<boolean>] {
  return [name, {
    id: `hooks.type.${name.replace(/_(.)/, (_, letter: string) => letter.toUpperCase())}`,
    summary: `The hook handler type ${name} is known.`,
    history: [{ since: "2.0.25", value: !since }, ...since ? [{ since, value: true }] : []],
    evidence: observed(since ? "plugins/hook-types" : "plugins/hook-events"),
  }];
}

/** Whether each type of hook handler is known, by its name. */
export const hookHandlerTypes: ReadonlyMap<string, Gate<boolean>> = new Map([
  handlerType("command"),
  handlerType("prompt", "2.0.30"),
  handlerType("agent", "2.0.44"),
  handlerType("http", "2.1.48"),
  handlerType("mcp_tool", "2.1.118"),
]);

export const unknownHookNameTolerated: Gate<boolean> = {
  id: "hooks.file.unknownNameTolerated",
  summary: "The other hooks in a plugin's hooks file still load when it has an unknown event or handler type.",
  history: [{ since: "2.0.59", value: false }, { since: "2.1.257", value: true }],
  evidence: observed("plugins/hooks-file-tolerance"),
};
