import { replace, unsafeFix } from "../../base/edit.ts";
import { code } from "../../base/text.ts";
import { entriesOf, isRecord, itemsOf, valueAt } from "../../base/values.ts";
import { faultHelp, type JsonDocument, type JsonPath, parseJson } from "../../syntax/json.ts";
import { hookEvents, unknownHookNameTolerated } from "../../tables/gates/hook_events.ts";
import { guardingFlawDropsPlugin, settingsNonListEventTolerated } from "../../tables/gates/hook_files.ts";
import { frontmatterFaultTolerated } from "../../tables/gates/hook_handlers.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { settingsFlatHandlerTolerated, settingsUnknownEventTolerated } from "../../tables/gates/settings.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import { type EntryFault, eventFaults, GROUP } from "./entry_faults.ts";
import type { HookText } from "./hook_file.ts";

/** Something that a release cannot read among a file's hooks. */
export interface HookFlaw extends EntryFault {
  /** `hook` is only what lies at `path`. A settings file that is lost takes its other settings with it. */
  readonly loses: "hook" | "file" | "plugin";
}

/** The events that can refuse a call. A release would rather drop a plugin than run it without them. */
const GUARDING = ["PreToolUse", "PermissionRequest"];

const NOT_BY_EVENT = {
  reason: "`hooks` is not an object with a key for each event",
  help: `write \`{"hooks": {"EVENT": [GROUP]}}\`, where a group is ${GROUP}`,
};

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
    if (hookFile.inFrontmatter) return frontmatterFlaws(hookFile, release);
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
    const outer = inline ? [] : plugin ? fileFlaws(json, release) : settingsShapeFlaws(json, release);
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

function frontmatterFlaws({ json, needs }: HookText, release: Release): HookFlaw[] {
  const hooks = valueAt(json.value, "hooks");
  const whole = (
    reason: string,
    help: string,
  ): HookFlaw[] => [{ loses: "file", path: [], extent: json.keyExtent(["hooks"]), reason, help }];
  if (needs && !release.read(needs)) {
    const help = "move them to a settings file, or to the plugin's hooks/hooks.json";
    return whole(
      "Claude Code ignores `hooks` in this kind of file",
      needs.history.at(-1)!.value ? orTarget(help, needs) : help,
    );
  }
  if (!isRecord(hooks)) {
    return whole("`hooks` is not a map with a key for each event", `give each event a list of groups such as ${GROUP}`);
  }
  return Object.keys(hooks).flatMap((event) =>
    eventFaults(json, ["hooks", event], release).map((fault) => ({
      ...fault,
      // The fixes write JSON.
      fix: undefined,
      loses: !GUARDING.includes(event) && release.read(frontmatterFaultTolerated) ? "hook" : "file",
    }))
  );
}

/** Whether the `hooks` of a settings file is a list or a string. `hookFlaws` says what that costs. */
export function isMisshapen(hooks: unknown): hooks is unknown[] | string {
  return Array.isArray(hooks) || typeof hooks === "string";
}

function settingsShapeFlaws(json: JsonDocument, release: Release): HookFlaw[] {
  const hooks = valueAt(json.value, "hooks");
  if (!isMisshapen(hooks)) return [];
  const losesFile = !release.read(settingsNonListEventTolerated) ||
    (itemsOf(hooks).some(isRecord) && release.read(guardingFlawDropsPlugin));
  if (!losesFile && hooks.length === 0) return [];
  return [{
    ...NOT_BY_EVENT,
    loses: losesFile ? "file" : "hook",
    path: ["hooks"],
    extent: json.valueExtent(["hooks"]),
  }];
}

/** Whether a plugin's hooks file is an empty list, or an object with no hooks in it. Releases show a load error. */
export function isPlaceholder({ json: { value, fault }, plugin, inlineAt, inFrontmatter }: HookText): boolean {
  if (!plugin || inlineAt || inFrontmatter || fault) return false;
  if (Array.isArray(value)) return value.length === 0;
  return isRecord(value) &&
    Object.entries(value).every(([key, member]) =>
      key !== "hooks" && !hookEvents.has(key) && typeof member !== "object"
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
      ...NOT_BY_EVENT,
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
  if (stray.length === 0) {
    // `modules` is the other thing that such a file can hold.
    if ("modules" in json.value) return [];
    return [{ ...whole, ...NOT_BY_EVENT, extent: json.valueExtent([]), reason: "it has no `hooks` key" }];
  }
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
