import type { GuardConfig } from "../../core/guard/config.ts";
import { decide, logEntryOf, serverLogEntry } from "../../core/guard/decide.ts";
import type { Call } from "../../core/guard/event.ts";
import type { Objection } from "../../core/guard/objection.ts";
import type { GuardOptions } from "../../core/guard/options.ts";
import { type ServerCall, serverRefusal } from "../../core/guard/servers.ts";
import { appendLog } from "./log_file.ts";
import { readHistory, sessionFolder } from "./state.ts";

/** Decides on a call against the session's stored history, and logs it. Gives the objection to act on, if any. */
export function checkCall(call: Call, options: GuardOptions, state?: string, session?: string): Objection | undefined {
  const now = Date.now();
  const compared = state && session && options.relay !== "off" && call.caller === undefined;
  const history = compared ? readHistory(sessionFolder(state, session)) : [];
  const objection = decide(call, history, { ...options, now });
  try {
    if (state) appendLog(state, logEntryOf(call, history, objection, now));
  } catch {
    // A folder that cannot be written may have missed the user's last prompt, so its history proves nothing.
    return decide(call, [], { ...options, now });
  }
  return objection?.logOnly ? undefined : objection;
}

/** Decides on a call to an MCP server, and logs a refusal. Gives its reason, if it is one. */
export function checkServerCall(
  call: ServerCall,
  { name, servers = [] }: GuardConfig,
  state?: string,
): string | undefined {
  const reason = serverRefusal(call, name, servers);
  try {
    if (reason && state) appendLog(state, serverLogEntry(call, Date.now()));
  } catch {
    // The refusal holds without its log entry.
  }
  return reason;
}
