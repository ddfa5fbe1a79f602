import portableTemplate from "../../../templates/add/hook.mjs" with { type: "text" };
import shTemplate from "../../../templates/add/hook.sh" with { type: "text" };
import { UsageError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { sameData } from "../../base/same_data.ts";
import { code, listed } from "../../base/text.ts";
import { mergeHooks } from "../../generate/derived/hooks.ts";
import { PLUGIN_ROOT, scriptCommand } from "../../generate/derived/launchers.ts";
import { coversWindows, withBothShells } from "../../generate/derived/twins.ts";
import { fill } from "../../generate/files.ts";
import { appendInSpec } from "../../generate/spec/edit.ts";
import { SPEC_FILE, specTarget } from "../../generate/spec/spec.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { hookEvents } from "../../tables/gates/hook_events.ts";
import { formatRanges, releasesWhere } from "../../tables/releases/spans.ts";
import { requiredSpec } from "../sync/sync.ts";
import { type Addition, requireName, requireNew } from "./addition.ts";

/** Options for {@link addHook}. */
export interface AddHookOptions {
  /** The plugin's folder. Default: `/`. */
  readonly dir?: string;
  /** The script's name, without its extension. Default: the event's, as in `pre-tool-use`. */
  readonly name?: string;
  /** Which tools or agents it is for. Default: all. */
  readonly matcher?: string;
}

const CAUTIONS: Readonly<Record<string, string>> = {
  WorktreeCreate:
    "This hook replaces how Claude Code creates worktrees. Creating one fails until the script does it and prints the path.",
};

/**
 * A new hook: a script, and its entry under the spec's `hooks`. The script is for sh, or in JavaScript if the spec's
 * platforms include Windows.
 *
 * @throws {UsageError} when the target cannot have the event, or the script's name is unusable or taken.
 */
export function addHook(source: Source, event: string, { dir, name, matcher }: AddHookOptions = {}): Addition {
  const folder = Entry.open(source, dir);
  const spec = requiredSpec(folder);
  const target = specTarget(spec);
  const gate = hookEvents.get(event);
  if (!gate) {
    const meant = nearest(event, hookEvents.keys());
    const advice = meant ? `did you mean ${code(meant)}?` : `the events are ${listed([...hookEvents.keys()])}`;
    throw new UsageError(`${code(event)} is not a hook event; ${advice}`);
  }
  const script = name ?? event.replace(/\B[A-Z]/g, "-$&").toLowerCase();
  requireName(script, `the script's name ${code(script)}`);
  const isPortable = coversWindows(target);
  const path = `scripts/${script}.${isPortable ? "mjs" : "sh"}`;
  // Through sh, the script needs no executable bit, which a checkout on Windows would lose.
  const handler = { type: "command", command: isPortable ? scriptCommand(path) : `sh "${PLUGIN_ROOT}/${path}"` };
  const widened = matcher && withBothShells(matcher.split("|"), target).join("|");
  const group = { ...widened && { matcher: widened }, hooks: [handler] };
  const merged = mergeHooks({}, { [event]: [group] }, target);
  if (!merged.hooks[event]) {
    const unknown = formatRanges(releasesWhere(target, (release) => !release.read(gate)));
    throw new UsageError(
      `a hook on ${
        code(event)
      } would be left out, since on some releases of the target it would stop the plugin's other hooks from loading. ` +
        `The event is unknown on ${unknown}: raise \`target\` in ${SPEC_FILE} first`,
    );
  }
  const text = fill(isPortable ? portableTemplate : shTemplate, { event });
  requireNew(folder, path, text);
  const groups = spec.hooks[event] ?? [];
  const isInSpec = groups.some((other) => sameData(other, group));
  if (!isInSpec && JSON.stringify(groups).includes(`/${path}`)) {
    throw new UsageError(`${code(path)} already runs on ${code(event)}; choose another name`);
  }
  const specText = folder.at(SPEC_FILE).text!;
  return {
    files: { [path]: text, [SPEC_FILE]: isInSpec ? specText : appendInSpec(specText, ["hooks", event], group) },
    path,
    id: event,
    notes: [
      ...merged.notes,
      ...widened !== matcher
        ? [`The matcher is ${code(widened!)}, since on Windows commands also run through the PowerShell tool.`]
        : [],
      ...CAUTIONS[event] ? [CAUTIONS[event]] : [],
    ],
  };
}
