import { distance } from "fastest-levenshtein";
import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { keysInside, writtenKeys } from "../../../model/settings/keys.ts";
import type { JsonDocument } from "../../../syntax/json.ts";
import { hookEvents } from "../../../tables/gates/hook_events.ts";
import { SETTINGS_KEYS, UNDOCUMENTED_KEYS } from "../../../tables/settings_keys.ts";
import { KNOWN_TOOLS } from "../../../tables/tools.ts";
import type { Problem, Rule } from "../../rule.ts";
import { FOREIGN_KEYS } from "./_foreign_keys.ts";
import { withSettings } from "./_settings.ts";

// JSON has no comments, so people write them as keys.
const REMARK = /^[_$#/]|^x-|comment|^(description|name|notes?|version)$/i;

const lastName = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
const folded = (name: string): string => name.replace(/[-_ ]/g, "").toLowerCase();

export const settingUnknown: Rule<SettingsFile> = {
  id: "setting-unknown",
  title: "Unknown settings key",
  severity: "error",
  summary: "A key that is misspelled, is nested in the wrong place, or belongs to another file or tool.",
  why: "Claude Code accepts any key in settings and silently ignores those that it does not know, so a slip under " +
    "`sandbox` or `permissions` leaves a restriction off. `mcpServers` and `ignorePatterns` are errors, because " +
    "releases were seen to ignore them. Any other key is a warning, since it may be newer than Muster.",
  bad: withSettings({ sandbox: { exludedCommands: ["docker"] }, defaultMode: "plan", ignorePatterns: ["private/**"] }),
  good: withSettings({
    sandbox: { excludedCommands: ["docker"] },
    permissions: { defaultMode: "plan", deny: ["Read(private/**)"] },
  }),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }) {
    for (const { path, value, key } of writtenKeys(json)) {
      const name = path.at(-1)!;
      const isEmpty = typeof value === "object" && Object.keys(value ?? {}).length === 0;
      if (key || isEmpty || REMARK.test(name) || UNDOCUMENTED_KEYS.includes(path.join("."))) continue;
      yield { file, extent: json.keyExtent(path), severity: "warning", ...explain(json, path) };
    }
  },
};

function explain(json: JsonDocument, path: readonly string[]): Omit<Problem, "file"> {
  const [parent, name] = [path.slice(0, -1), path.at(-1)!];
  const subject = `${code(name)}${parent.length > 0 ? ` under ${code(parent.join("."))}` : ""}`;
  const message = `${subject} is not a setting, and has no effect`;
  const siblings = keysInside(parent).map((key) => lastName(key.path));
  const near = siblings.find((each) => folded(each) === folded(name)) ?? nearest(name, siblings);
  const foreign = FOREIGN_KEYS.get(name);
  if (foreign?.loss && parent.length === 0) {
    return { message: `${foreign.loss}: ${subject} is not a setting`, help: foreign.help, severity: "error" };
  }
  const places = [...SETTINGS_KEYS.keys()].filter((each) => each === name || lastName(each) === name);
  const place = places.find((each) => each.startsWith(`${path[0]}.`)) ??
    places.find((each) => !each.startsWith("autoMode."));
  // A name as common as `enabled` says nothing about where it belongs.
  if (
    place && (place === name || place.startsWith(`${path[0]}.`) || !/^(enabled|disabled|type|command|path)$/.test(name))
  ) {
    const outer = place.split(".").slice(0, -1).join(".");
    const help = outer === ""
      ? "move it to the top level"
      : `put ${code(lastName(place))} inside the object ${code(outer)}`;
    return { message, help };
  }
  if (foreign) return { message, help: foreign.help };
  const tool = parent.join() === "permissions" && KNOWN_TOOLS.find((each) => folded(each) === folded(name));
  if (tool) {
    const help = `list rules such as ${code(tool)} or ${
      code(`${tool}(…)`)
    } in \`allow\`, \`ask\` or \`deny\`, directly under \`permissions\``;
    return { message, help };
  }
  if (hookEvents.has(name)) return { message, help: "move it inside the object `hooks`" };
  if (/^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(name)) return { message, help: "move it inside the object `env`" };
  if (near && distance(folded(name), folded(near)) <= 2 && folded(name)[0] === folded(near)[0]) {
    if (valueAt(json.value, ...parent, near) !== undefined) return { message, help: `merge it into ${code(near)}` };
    return {
      message,
      help: `write ${code(near)}`,
      fix: unsafeFix(replace(json.keyExtent(path), JSON.stringify(near))),
    };
  }
  return {
    message: `${subject} may have no effect: Muster knows no such setting`,
    help: `${near ? `did you mean ${code(near)}? If` : "check the name; if"} the setting is new, nothing is wrong`,
  };
}
