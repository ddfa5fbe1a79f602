import { replace, unsafeFix } from "../../base/edit.ts";
import { nearest } from "../../base/nearest.ts";
import type { Extent } from "../../base/position.ts";
import { code, listed } from "../../base/text.ts";
import { entriesOf, isRecord, itemsOf, valueAt } from "../../base/values.ts";
import { faultHelp, type JsonDocument, type JsonPath, parseJson } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { hookEvents, hookHandlerTypes, unknownHookNameTolerated } from "../../tables/gates/hook_events.ts";
import { guardingFlawDropsPlugin, settingsNonListEventTolerated } from "../../tables/gates/hook_files.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { settingsFlatHandlerTolerated, settingsUnknownEventTolerated } from "../../tables/gates/settings.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";
import type { HookText } from "./hook_file.ts";

/** Something that a release cannot read among a file's hooks. */
export interface HookFlaw extends Flaw {
  /** `hook` is only what lies at `path`. A settings file that is lost takes its other settings with it. */
  readonly loses: "hook" | "file" | "plugin";
  readonly path: JsonPath;
  /** The cause is a name that the tables lack, and that a release might yet know. */
  readonly unlisted?: boolean;
}

type Fault = Omit<HookFlaw, "loses">;

/** The events that can refuse a call. A release would rather drop a plugin than run it without them. */
const GUARDING = ["PreToolUse", "PermissionRequest"];

const GROUP = '`{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}`';

/** Where a file maps events to groups. An inline declaration may be a list of such maps. */
export function eventMapPaths({ json, inlineAt }: HookText): JsonPath[] {
  const root = inlineAt ?? ["hooks"];
  const hooks = valueAt(json.value, ...root);
  if (isRecord(hooks)) return [root];
  return inlineAt ? itemsOf(hooks).flatMap((item, index) => isRecord(item) ? [[...root, index]] : []) : [];
}

/** What a release cannot read among a file's hooks, and what each flaw costs. */
export const hookFlaws: (hookFile: HookText, release: Release) => readonly HookFlaw[] = perRelease(
  (hookFile: HookText, release) => {
    const { json, plugin } = hookFile;
    const inline = hookFile.inlineAt !== undefined;
    function cost(event: string, value: unknown): HookFlaw["loses"] {
      const gate = hookEvents.get(event);
      const known = gate !== undefined && release.read(gate);
      if (!plugin && !known) return release.read(settingsUnknownEventTolerated) ? "hook" : "file";
      const guarding = known
        ? GUARDING.includes(event)
        : GUARDING.some((key) => itemsOf(valueAt(value, key)).length > 0);
      if (guarding && release.read(guardingFlawDropsPlugin)) return plugin ? "plugin" : "file";
      if (!plugin && !Array.isArray(value) && release.read(settingsNonListEventTolerated)) return "hook";
      return release.read(plugin ? unknownHookNameTolerated : settingsFlatHandlerTolerated)
        ? "hook"
        : inline
        ? "plugin"
        : "file";
    }
    const outer = plugin && !inline ? fileFlaws(json, release) : [];
    if (outer.some(({ loses }) => loses !== "hook")) return outer;
    const inner = eventMapPaths(hookFile).flatMap((root) =>
      entriesOf(valueAt(json.value, ...root)).flatMap(([event, value]) =>
        eventFaults(json, [...root, event], release).map((fault) => ({
          ...fault,
          loses: cost(event, value),
        }))
      )
    );
    return [...outer, ...inner];
  },
);

/** Whether hooks by event, as frontmatter holds them, are malformed under an event that can refuse a call. */
export function hasGuardingFault(hooks: Record<string, unknown>, release: Release): boolean {
  return GUARDING.some((event) =>
    hooks[event] && eventFaults(parseJson(JSON.stringify({ [event]: hooks[event] })), [event], release).length > 0
  );
}

function fileFlaws(json: JsonDocument, release: Release): HookFlaw[] {
  const whole = { loses: "file", path: [] } as const;
  if (json.fault) {
    const { extent, what } = json.fault;
    return [{ ...whole, extent, reason: `it has ${what}`, help: faultHelp(json.fault) }];
  }
  if (json.bom) {
    const extent = { start: 0, end: 1 };
    const [reason, help] = ["it starts with a byte order mark", "save it as UTF-8 without the mark"];
    return [{ ...whole, extent, reason, help, fix: unsafeFix(replace(extent, "")) }];
  }
  const hooks = valueAt(json.value, "hooks");
  const orPlugin = (loses: "hook" | "file", guarding: boolean): HookFlaw["loses"] =>
    guarding && release.read(guardingFlawDropsPlugin) ? "plugin" : loses;
  if (!isRecord(json.value) || (hooks !== undefined && !isRecord(hooks))) {
    return [{
      ...whole,
      loses: orPlugin("file", Array.isArray(hooks)),
      extent: json.valueExtent(["hooks"]),
      reason: "`hooks` is not an object with a key for each event",
      help: `write \`{"hooks": {"EVENT": [GROUP]}}\`, where a group is ${GROUP}`,
    }];
  }
  const stray = entriesOf(json.value).filter(([key, groups]) => hookEvents.has(key) && itemsOf(groups).length > 0)
    .map(([key]) => key);
  if (hooks !== undefined) {
    return stray.map((event) => ({
      loses: orPlugin("hook", GUARDING.includes(event)),
      path: [event],
      extent: json.keyExtent([event]),
      reason: `${code(event)} is outside \`hooks\``,
      help: "move it into `hooks`",
    }));
  }
  if (stray.length === 0) return [];
  const { start, end } = json.valueExtent([]);
  return [{
    ...whole,
    loses: orPlugin("file", stray.some((event) => GUARDING.includes(event))),
    extent: json.keyExtent([stray[0]]),
    reason: "the events are not inside a `hooks` key",
    help: 'wrap them: `{"hooks": {…}}`',
    fix: Object.keys(json.value).every((key) => hookEvents.has(key))
      ? unsafeFix({ start, end: start, text: '{ "hooks": ' }, { start: end, end, text: " }" })
      : undefined,
  }];
}

function eventFaults(json: JsonDocument, path: JsonPath, release: Release): Fault[] {
  const event = String(path.at(-1));
  if (event === "hooks") {
    const [reason, help] = ["the events are inside two `hooks` keys", "remove one of the two"];
    return [{ path, extent: json.keyExtent(path), reason, help }];
  }
  const unknown = nameFault("event", event, hookEvents, json.keyExtent(path), release);
  if (unknown) {
    // Renaming onto a key that is already there would hide one of the two.
    const taken = valueAt(json.value, ...path.slice(0, -1), nearest(event, hookEvents.keys()) ?? "") !== undefined;
    return [{ ...unknown, path, fix: taken ? undefined : unknown.fix }];
  }
  const groups = valueAt(json.value, ...path);
  if (!Array.isArray(groups)) {
    return [faultAt(json, path, `${code(event)} is not a list`, `write a list of groups such as ${GROUP}`)];
  }
  return groups.flatMap((group, index) => groupFaults(json, [...path, index], group, release));
}

function groupFaults(json: JsonDocument, path: JsonPath, group: unknown, release: Release): Fault[] {
  const [matcher, handlers] = [valueAt(group, "matcher"), valueAt(group, "hooks")];
  if (!Array.isArray(handlers)) {
    const fault = faultAt(
      json,
      path,
      `an entry of ${code(String(path.at(-2)))} has no \`hooks\` list`,
      `write ${GROUP}`,
    );
    if (valueAt(group, "type") === undefined || (matcher ?? handlers) !== undefined) return [fault];
    const { start, end } = fault.extent;
    return [{
      ...fault,
      fix: unsafeFix({ start, end: start, text: '{ "hooks": [' }, { start: end, end, text: "] }" }),
    }];
  }
  if (matcher !== undefined && typeof matcher !== "string") {
    const help = 'write one string, such as `"Edit|Write"`';
    return [{ ...faultAt(json, [...path, "matcher"], "a `matcher` is not a string", help), path }];
  }
  return handlers.flatMap((handler, index) => handlerFault(json, [...path, "hooks", index], handler, release) ?? []);
}

function handlerFault(json: JsonDocument, path: JsonPath, handler: unknown, release: Release): Fault | undefined {
  const type = valueAt(handler, "type");
  if (typeof type !== "string") return faultAt(json, path, "a handler has no `type`", 'add `"type": "command"`');
  const unknown = nameFault("handler type", type, hookHandlerTypes, json.valueExtent([...path, "type"]), release);
  if (unknown) return { ...unknown, path };
  if (type === "command" && typeof valueAt(handler, "command") !== "string") {
    return faultAt(
      json,
      path,
      "a handler's `command` is missing or is not a string",
      "write the command line as one string",
    );
  }
  if (!["undefined", "number"].includes(typeof valueAt(handler, "timeout"))) {
    const help = "write the seconds without quotes";
    return { ...faultAt(json, [...path, "timeout"], "a `timeout` is not a number", help), path };
  }
}

function nameFault(
  kind: string,
  name: string,
  table: ReadonlyMap<string, Gate<boolean>>,
  extent: Extent,
  release: Release,
): Omit<Fault, "path"> | undefined {
  const gate = table.get(name);
  if (gate) {
    if (release.read(gate)) return undefined;
    return { extent, reason: `the ${kind} ${code(name)} does not exist yet`, help: orTarget("remove it", gate) };
  }
  const meant = nearest(name, table.keys());
  const choices = table === hookEvents ? "an event of Claude Code" : listed([...table.keys()].map(code), "or");
  return {
    extent,
    unlisted: true,
    reason: `${code(name)} is not a known ${kind}`,
    help: meant ? `write ${code(meant)}` : `remove it, or use ${choices}`,
    fix: meant?.toLowerCase() === name.toLowerCase() ? unsafeFix(replace(extent, JSON.stringify(meant))) : undefined,
  };
}

function faultAt(json: JsonDocument, path: JsonPath, reason: string, help: string): Fault {
  return { path, extent: json.valueExtent(path), reason, help };
}
