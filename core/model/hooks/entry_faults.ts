import { type Fix, replace, unsafeFix } from "../../base/edit.ts";
import { nearest } from "../../base/nearest.ts";
import type { Extent } from "../../base/position.ts";
import { code, listed } from "../../base/text.ts";
import { isRecord, valueAt } from "../../base/values.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { hookEvents, hookHandlerTypes } from "../../tables/gates/hook_events.ts";
import { handlerKeyChecked } from "../../tables/gates/hook_handlers.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { HANDLER_KEYS, type HandlerValue } from "../../tables/hook_handlers.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";

/** Something wrong with one event, group or handler. */
export interface EntryFault extends Flaw {
  /** What is wrong as a whole, and so does not load. */
  readonly path: JsonPath;
  /** The cause is a name that the tables lack, and that a release might yet know. */
  readonly unlisted?: boolean;
}

/** The form of a group, for advice. */
export const GROUP = '`{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}`';

const isString = (value: unknown): value is string => typeof value === "string";

const VALUES: Readonly<Record<Extract<HandlerValue, string>, [(value: unknown) => boolean, string, string]>> = {
  string: [isString, "a string", "write one string"],
  boolean: [(value) => typeof value === "boolean", "a boolean", "write `true` or `false`, without quotes"],
  seconds: [
    (value) => typeof value === "number" && value > 0,
    "a number above 0",
    "write the seconds without quotes, or remove the key",
  ],
  url: [(value) => isString(value) && URL.canParse(value), "a full URL", "write it out, starting with `https://`"],
  strings: [(value) => Array.isArray(value) && value.every(isString), "a list of strings", 'write `["…"]`'],
  headers: [
    (value) => isRecord(value) && Object.values(value).every(isString),
    "an object of strings",
    'write `{"Name": "value"}`',
  ],
  object: [isRecord, "an object", 'write `{"name": …}`'],
};

/** What is wrong with the event at `path` and with its groups. */
export function eventFaults(json: JsonDocument, path: JsonPath, release: Release): EntryFault[] {
  const event = String(path.at(-1));
  if (event === "hooks") {
    const [reason, help] = ["the events are inside two `hooks` keys", "remove one of the two"];
    return [{ path, extent: json.keyExtent(path), reason, help }];
  }
  const gate = hookEvents.get(event);
  if (!gate) return [unknownEvent(json, path, release)];
  if (!release.read(gate)) return [tooNew(`the event ${code(event)}`, gate, path, json.keyExtent(path))];
  return listFaults(json, path, release);
}

/** The event that a name most likely stands for. Other tools say `before` and `after`, and `ToolCall`. */
export function meantEvent(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/[^a-z]/g, "").replace(/^on/, "").replace(/^before/, "pre")
    .replace(/^after/, "post").replace(
      /(?:tool(?:call|execution|execute|run|invocation)?|edit|write|bash)$/,
      "tooluse",
    );
  return nearest(plain, hookEvents.keys());
}

function unknownEvent(json: JsonDocument, path: JsonPath, release: Release): EntryFault {
  const [event, extent] = [String(path.at(-1)), json.keyExtent(path)];
  const beside = valueAt(json.value, ...path.slice(0, -1), "event");
  if (isString(beside) && hookEvents.has(beside)) {
    const help = `write the event as the key, as in ${code(`{"${beside}": [GROUP]}`)}, where a group is ${GROUP}`;
    return { path, extent, unlisted: true, reason: `${code(event)} is not a known event`, help };
  }
  const meant = meantEvent(event);
  // Renaming onto a key that is already there would hide one of the two.
  const isTaken = meant !== undefined && valueAt(json.value, ...path.slice(0, -1), meant) !== undefined;
  const advice = !meant
    ? "remove it, or use an event of Claude Code such as `PreToolUse` or `Stop`"
    : `${isTaken ? "move its entries under" : "write"} ${code(meant)}`;
  return {
    path,
    extent,
    unlisted: true,
    reason: `${code(event)} is not a known event`,
    help: listFaults(json, path, release).length > 0 ? `${advice}, with a list of groups such as ${GROUP}` : advice,
    fix: isTaken ? undefined : respelling(event, meant, extent),
  };
}

function listFaults(json: JsonDocument, path: JsonPath, release: Release): EntryFault[] {
  const groups = valueAt(json.value, ...path);
  if (Array.isArray(groups)) return groups.flatMap((_, index) => groupFaults(json, [...path, index], release));
  const fault = faultAt(
    json,
    path,
    `${code(String(path.at(-1)))} is not a list`,
    `write a list of groups such as ${GROUP}`,
  );
  if (isString(groups)) {
    return [{ ...fault, fix: wrapped(fault, '[{ "hooks": [{ "type": "command", "command": ', " }] }]") }];
  }
  return [{ ...fault, fix: Array.isArray(valueAt(groups, "hooks")) ? wrapped(fault, "[", "]") : undefined }];
}

function groupFaults(json: JsonDocument, path: JsonPath, release: Release): EntryFault[] {
  const group = valueAt(json.value, ...path);
  const [matcher, handlers] = [valueAt(group, "matcher"), valueAt(group, "hooks")];
  if (!Array.isArray(handlers)) {
    const fault = faultAt(
      json,
      path,
      `an entry of ${code(String(path.at(-2)))} has no \`hooks\` list`,
      `write ${GROUP}`,
    );
    if (isString(group)) {
      return [{ ...fault, fix: wrapped(fault, '{ "hooks": [{ "type": "command", "command": ', " }] }") }];
    }
    const isHandler = valueAt(group, "type") !== undefined && (matcher ?? handlers) === undefined;
    return [{ ...fault, fix: isHandler ? wrapped(fault, '{ "hooks": [', "] }") : undefined }];
  }
  if (matcher !== undefined && !isString(matcher)) {
    const help = 'write one string, such as `"Edit|Write"`';
    const fault = faultAt(json, [...path, "matcher"], "a `matcher` is not a string", help);
    const names = Array.isArray(matcher) && matcher.length > 0 && matcher.every(isString) && matcher.join("|");
    return [{ ...fault, path, fix: names ? unsafeFix(replace(fault.extent, JSON.stringify(names))) : undefined }];
  }
  return handlers.flatMap((_, index) => handlerFault(json, [...path, "hooks", index], release) ?? []);
}

function handlerFault(json: JsonDocument, path: JsonPath, release: Release): EntryFault | undefined {
  const handler = valueAt(json.value, ...path);
  if (!isRecord(handler)) {
    const written = isString(handler) ? JSON.stringify(handler) : '"…"';
    const fault = faultAt(
      json,
      path,
      "a handler is not an object",
      `write ${code(`{"type": "command", "command": ${written}}`)}`,
    );
    return { ...fault, fix: isString(handler) ? wrapped(fault, '{ "type": "command", "command": ', " }") : undefined };
  }
  const { type } = handler;
  const implied = [...HANDLER_KEYS].find(([, { required }]) => Object.keys(required).every((key) => key in handler))
    ?.[0];
  if (!isString(type)) {
    const help = implied ? `add \`"type": "${implied}"\`` : 'write `{"type": "command", "command": "…"}`';
    return faultAt(json, path, "a handler has no `type`", help);
  }
  const [gate, keys] = [hookHandlerTypes.get(type), HANDLER_KEYS.get(type)];
  if (!gate || !keys) {
    const [meant, extent] = [nearest(type, HANDLER_KEYS.keys()) ?? implied, json.valueExtent([...path, "type"])];
    const help = meant
      ? `write ${code(meant)}`
      : `remove it, or use ${listed([...HANDLER_KEYS.keys()].map(code), "or")}`;
    const reason = `${code(type)} is not a known handler type`;
    return { path, extent, unlisted: true, reason, help, fix: respelling(type, meant, extent) };
  }
  if (!release.read(gate)) {
    return tooNew(`the handler type ${code(type)}`, gate, path, json.valueExtent([...path, "type"]));
  }
  for (const [key, kind] of Object.entries({ ...keys.required, ...keys.optional })) {
    const [isValid, what, help] = isString(kind) ? VALUES[kind] : [
      (value: unknown) => kind.includes(value as string),
      listed(kind.map(code), "or"),
      "write one of those, or remove the key",
    ];
    if (key in handler ? isValid(handler[key]) : key in keys.optional) continue;
    const checked = handlerKeyChecked.get(key);
    if (checked && !release.read(checked)) continue;
    if (!(key in handler)) {
      return faultAt(json, path, `a handler of type ${code(type)} has no ${code(key)}`, `add ${code(key)}, as ${what}`);
    }
    return {
      ...faultAt(json, key === "command" ? path : [...path, key], `a handler's ${code(key)} is not ${what}`, help),
      path,
    };
  }
}

function tooNew(subject: string, gate: Gate<boolean>, path: JsonPath, extent: Extent): EntryFault {
  return { path, extent, reason: `${subject} does not exist yet`, help: orTarget("remove it", gate) };
}

function respelling(written: string, meant: string | undefined, extent: Extent): Fix | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");
  return meant && letters(meant) === letters(written) ? unsafeFix(replace(extent, JSON.stringify(meant))) : undefined;
}

function wrapped({ extent: { start, end } }: EntryFault, before: string, after: string): Fix {
  return unsafeFix({ start, end: start, text: before }, { start: end, end, text: after });
}

function faultAt(json: JsonDocument, path: JsonPath, reason: string, help: string): EntryFault {
  return { path, extent: json.valueExtent(path), reason, help };
}
