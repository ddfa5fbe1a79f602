import { sameData } from "../../base/same_data.ts";
import { code } from "../../base/text.ts";
import { entriesOf, isRecord, itemsOf, valueAt } from "../../base/values.ts";
import { RULE_LISTS } from "../../model/permissions/written_rules.ts";
import { whyIgnored } from "../../model/settings/flaws.ts";
import { parseJson } from "../../syntax/json.ts";
import { formatRanges, joinRanges, passes, type ReleaseRange } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { jsonFile, type Output } from "../files.ts";
import type { KeyPath } from "../spec/shape.ts";
import type { Spec } from "../spec/spec.ts";
import { type Lowering, lowerRules } from "./rules.ts";
import { policySettings } from "./settings.ts";

/** The policy for a project, inside a plugin's folder. */
export const POLICY_FILE = "settings/project.json";

/** The policy for an administrator, inside a plugin's folder. */
export const MANAGED_FILE = "settings/managed.json";

/** A rule or setting of a spec that is in neither settings file. */
export interface LeftOutSetting {
  /** In the spec. */
  readonly path: KeyPath;
  /** The rule, or the setting's key. */
  readonly name: string;
  /** Those that would ignore the whole file for it. Absent for a rule that matches no agent. */
  readonly releases?: readonly ReleaseRange[];
  /** Why they would, for a setting. */
  readonly flaw?: { readonly reason: string; readonly help: string };
}

/** A spec's policy as its target takes it. */
export interface Policy extends Output {
  readonly leftOut: readonly LeftOutSetting[];
}

type Settings = Record<string, unknown>;

/** The two settings files. The keys at the top of the spec win over `settings`, and `managed` over both; lists add up. */
export function policyFiles(spec: Spec, lowering: Lowering): Policy {
  const notes: string[] = [];
  const leftOut: LeftOutSetting[] = [];

  function rulesUnder(...holder: string[]): Settings {
    return Object.fromEntries(RULE_LISTS.flatMap((list) => {
      const written = itemsOf(valueAt(spec, ...holder, list)) as string[];
      if (written.length === 0) return [];
      const lowered = lowerRules(list, written, lowering);
      notes.push(...lowered.notes);
      const indexes = new Map(written.map((text, index) => [text, index]));
      for (const { text, releases } of lowered.leftOut) {
        leftOut.push({ path: [...holder, list, indexes.get(text)!], name: text, releases });
      }
      return [[list, lowered.rules]];
    }));
  }

  function settingsUnder(key: "settings" | "managed"): Settings {
    const rules = rulesUnder(key, "permissions");
    const written = spec[key] ?? {};
    const lowered = isRecord(written.permissions) ? { permissions: { ...written.permissions, ...rules } } : {};
    return readable({ ...written, ...lowered }, lowering.target, (path, flaw, releases) => {
      const name = path.join(".");
      leftOut.push({ path: [key, ...path], name, releases, flaw });
      notes.push(
        `The setting ${code(name)} is left out: ${formatRanges(releases)} would ignore the whole settings file, ` +
          `because ${flaw.reason}.`,
      );
    });
  }

  const own = policySettings(spec, { deny: [], ...rulesUnder() });
  const project = merged(own, settingsUnder("settings"), (first) => first);
  const managed = merged(project, settingsUnder("managed"), (_, second) => second);
  return { files: { [POLICY_FILE]: jsonFile(project), [MANAGED_FILE]: jsonFile(managed) }, notes, leftOut };
}

/** Settings without the keys for which a release of the target would ignore them all. `report` hears of each. */
function readable(
  settings: Settings,
  target: Target,
  report: (path: string[], flaw: NonNullable<LeftOutSetting["flaw"]>, releases: ReleaseRange[]) => void,
): Settings {
  function flawsOf(path: readonly string[], value: unknown) {
    const json = parseJson(JSON.stringify(path.reduceRight((inner, key) => ({ [key]: inner }), value)));
    return [...passes(target, (release) => whyIgnored({ json }, release)[0])].filter(({ value }) => value);
  }
  function keep(value: unknown, path: string[]): unknown {
    const flaws = flawsOf(path, value);
    if (flaws.length === 0) return value;
    // An object's keys are tried one by one, unless it is wrong even when it is empty.
    if (isRecord(value) && flawsOf(path, {}).length === 0) {
      const kept = entriesOf(value).map(([key, inner]) => [key, keep(inner, [...path, key])]);
      return Object.fromEntries(kept.filter(([, inner]) => inner !== undefined));
    }
    report(path, flaws.at(-1)!.value, joinRanges(flaws));
  }
  return Object.keys(settings).length === 0 ? settings : keep(settings, []) as Settings;
}

function merged(first: Settings, second: Settings, winner: (first: unknown, second: unknown) => unknown): Settings {
  const both = entriesOf(second).map(([key, b]) => {
    const a = valueAt(first, key);
    if (Array.isArray(a) && Array.isArray(b)) {
      const known = new Set(a);
      const isNew = (item: unknown): boolean =>
        typeof item === "object" ? !a.some((other) => sameData(item, other)) : !known.has(item);
      return [key, [...a, ...b.filter(isNew)]];
    }
    return [key, a === undefined ? b : isRecord(a) && isRecord(b) ? merged(a, b, winner) : winner(a, b)];
  });
  return { ...first, ...Object.fromEntries(both) };
}
