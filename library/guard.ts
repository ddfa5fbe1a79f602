/**
 * The decisions of the guard, the hook that a generated plugin ships, for programs that run it themselves.
 *
 * @module
 */
import type { GuardConfig } from "../core/guard/config.ts";
import { decide as coreDecide } from "../core/guard/decide.ts";
import { type GuardEvent, readEvent as coreReadEvent } from "../core/guard/event.ts";
import { type History, type HistoryRecord, recordOf as coreRecordOf } from "../core/guard/history.ts";
import type { Objection } from "../core/guard/objection.ts";
import { type Environment, type GuardOptions, guardOptions as coreGuardOptions } from "../core/guard/options.ts";
import { asList, asNumber, asStrings, asText, isBytes, isPlain, refuse, shaped } from "./_arguments.ts";

export type { Role as GuardRole } from "../core/guard/config.ts";
export type { RestrictedServer } from "../core/guard/servers.ts";
export type { GuardRule } from "../core/guard/log.ts";
export type {
  AgentNews as AgentUpdate,
  Call as GuardedCall,
  CallFields as GuardedCallFields,
  Message as MessageCall,
  Spawn as SpawnCall,
} from "../core/guard/event.ts";
export type { LinePrint as LineHashes } from "../core/guard/fingerprint.ts";
export type { GUARD_VARIABLES } from "../core/guard/options.ts";
export type { GuardConfig } from "../core/guard/config.ts";
export type { Objection } from "../core/guard/objection.ts";
export type { GuardEvent } from "../core/guard/event.ts";
export type { History, HistoryRecord } from "../core/guard/history.ts";
export type { GuardOptions } from "../core/guard/options.ts";
export type { Environment } from "../core/guard/options.ts";
export { UsageError } from "../core/base/errors.ts";

const CONFIG_KEYS = ["name", "deniedAgents", "roles", "depth", "relay"] as const;

/** What a hook's input, parsed or as JSON text, means to the guard. `undefined` when it does not concern the guard. */
export function readEvent(input: unknown): GuardEvent | undefined {
  return coreReadEvent(typeof input === "string" || isBytes(input) ? parsed(asText(input, "input")) : input);
}

/** The options of {@link decide}, from a plugin's config and the session's variables. A senseless variable is ignored. */
export function guardOptions(
  config: GuardConfig,
  environment?: Environment | Readonly<Record<string, string | undefined>>,
): GuardOptions {
  const given = shaped<GuardConfig>(`an object with ${CONFIG_KEYS.join(", ")}`, ...CONFIG_KEYS)(config, "config");
  const checked = { ...given, deniedAgents: asStrings(given.deniedAgents, "config.deniedAgents") };
  if (environment === undefined || typeof environment === "function") return coreGuardOptions(checked, environment);
  if (!isPlain(environment)) refuse("environment", "a function or an object of variables", environment);
  return coreGuardOptions(checked, (name) => environment[name]);
}

/** Why the guard stops or questions a call, or `undefined` to let it pass. `now` is in milliseconds since 1970. */
export function decide(
  event: GuardEvent | undefined,
  history: History,
  options: GuardOptions & { readonly now: number },
): Objection | undefined {
  const given = asEvent(event);
  const records = asList(history, "history", shaped<HistoryRecord>("a result of recordOf()", "format", "time"));
  shaped<GuardOptions>("the result of guardOptions(), with now", ...CONFIG_KEYS, "ttlSeconds")(options, "options");
  asNumber(options.now, "options.now");
  return coreDecide(given, records, options);
}

/** What to add to the history for an event, if anything: hashes, never text. `time` is in milliseconds since 1970. */
export function recordOf(event: GuardEvent | undefined, time: number): HistoryRecord | undefined {
  return coreRecordOf(asEvent(event), asNumber(time, "time"));
}

/** A hook's own input has no `kind`, and would pass unchecked. */
function asEvent(event: unknown): GuardEvent | undefined {
  return event === undefined ? event : shaped<GuardEvent>("the result of readEvent()", "kind")(event, "event");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // A hook's input is not the program's to vouch for, and the guard lets pass what it cannot read.
    return undefined;
  }
}
