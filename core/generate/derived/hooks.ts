import { nearest } from "../../base/nearest.ts";
import { code } from "../../base/text.ts";
import { asText, itemsOf, valueAt } from "../../base/values.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { hookEvents, hookHandlerTypes, unknownHookNameTolerated } from "../../tables/gates/hook_events.ts";
import { formatRanges, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import type { Spec } from "../spec/spec.ts";

type Hooks = Spec["hooks"];

/** The file that every plugin's hooks are read from. Those that a manifest names or holds come on top. */
export const HOOKS_FILE = "hooks/hooks.json";

/** The guard's hooks and the team's together, without those that would make a target release ignore the whole file. */
export function mergeHooks(guard: Hooks, team: Hooks, target: Target): { hooks: Hooks; notes: string[] } {
  const hooks = new Map(Object.entries(guard));
  const notes = new Set<string>();

  function isSafe(kind: string, name: string, table: ReadonlyMap<string, Gate<boolean>>): boolean {
    const gate = table.get(name);
    const unknown = releasesWhere(target, (release) => !(gate && release.read(gate)));
    const fatal = releasesWhere(
      target,
      (release) => !(gate && release.read(gate)) && !release.read(unknownHookNameTolerated),
    );
    const meant = gate ? undefined : nearest(name, table.keys());
    const subject = `Hooks with the ${kind} ${code(name)}`;
    const advice = meant ? ` Did you mean ${code(meant)}?` : "";
    if (fatal.length > 0) {
      notes.add(
        `${subject} are left out: on ${
          formatRanges(fatal)
        } they would stop the plugin's other hooks from loading.${advice}`,
      );
    } else if (!gate) notes.add(`${subject} may never run: Muster does not know that ${kind}.${advice}`);
    else if (unknown.length > 0) notes.add(`${subject} do not run on ${formatRanges(unknown)}.`);
    return fatal.length === 0;
  }

  for (const [event, groups] of Object.entries(team)) {
    if (groups.length === 0 || !isSafe("event", event, hookEvents)) continue;
    for (const group of groups) {
      const handlers = itemsOf(valueAt(group, "hooks"))
        .filter((handler) => isSafe("type", asText(valueAt(handler, "type")), hookHandlerTypes));
      if (handlers.length > 0) hooks.set(event, [...hooks.get(event) ?? [], { ...group as object, hooks: handlers }]);
    }
  }
  return { hooks: Object.fromEntries(hooks), notes: [...notes] };
}
