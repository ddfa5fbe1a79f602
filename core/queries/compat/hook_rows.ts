import { textAt } from "../../base/values.ts";
import type { HookFile } from "../../model/hooks/hook_file.ts";
import { activeGroups, type HookGroup, writtenGroups } from "../../model/hooks/hooks.ts";
import { conditionOf, matcherOf } from "../../model/hooks/matching.ts";
import { isIgnored } from "../../model/settings/flaws.ts";
import { splitDualCommand } from "../../syntax/dual_command.ts";
import { firesFor } from "../../syntax/matcher.ts";
import { isAgentEvent } from "../../tables/hook_events.ts";
import type { Release } from "../../tables/releases/release.ts";
import { knownIds } from "../../workspace/agents.ts";
import { switchBeside } from "../../workspace/hooks.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

/** A row for each event and matcher of a file. */
export function hookRows(hookFile: HookFile, workspace: Workspace): Subject[] {
  const { file, json, plugin } = hookFile;
  const groups = writtenGroups(hookFile);
  return groups.map(({ event, matcher, path }) => {
    const { start, end } = json.valueExtent(path);
    return {
      kind: "hook",
      name: matcher ? `${event} ${matcher}` : event,
      file,
      // What is said of an event's name goes to its first group.
      extent: { start: path.at(-1) === 0 ? json.keyExtent(path.slice(0, -1)).start : start, end },
      plugin,
      at(release) {
        if (!plugin && isIgnored(hookFile, release)) return lostWith("file");
        const kept = activeGroups(hookFile, release).find((group) => String(group.path) === String(path));
        if (!kept) return inactive("not loaded");
        const off = switchBeside(hookFile, workspace, release);
        return off ? inactive(`turned off by ${off}`) : firing(kept, workspace, release);
      },
    };
  });
}

function firing(group: HookGroup, workspace: Workspace, release: Release): Outcome {
  const { event, matcher: text = "" } = group;
  const runs = group.handlers.flatMap((handler) => {
    const condition = conditionOf(event, handler, release);
    const what = ["command", "url", "prompt", "type"].map((key) => textAt(handler, key)).find(Boolean) ?? "";
    if (condition === "never") return [];
    const halves = splitDualCommand(what);
    return (halves ? [`in sh: ${halves.sh}`, `in PowerShell: ${halves.powerShell}`] : [what])
      .map((line) => condition === "always" ? line : `${line} (if ${textAt(handler, "if")})`);
  });
  if (runs.length === 0) return inactive("never fires: its `if` matches nothing");
  const matcher = matcherOf(group, release);
  const fires = (facts = {}): Outcome => ({ active: true, status: "fires", facts: { ...facts, runs } });
  if (matcher.kind === "all" || matcher.kind === "opaque") return fires();
  if (matcher.kind === "invalid") return inactive("never fires: its matcher is not a valid regular expression");
  const among = (names: readonly string[], otherwise: string): Outcome => {
    const matches = names.filter((name) => firesFor(matcher, name));
    return matches.length > 0 ? fires({ matches }) : inactive(otherwise);
  };
  if (isAgentEvent(event)) {
    return among(knownIds(workspace, release), "fires for no agent in these files");
  }
  // Only a matcher that looks like a list of names is read in different ways.
  if (!/^[\w|, -]+$/.test(text)) return fires();
  return among(text.split(/[|, ]+/).filter(Boolean), "fires for none of the names in its matcher");
}
