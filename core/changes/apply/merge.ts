import { once } from "../../base/once.ts";
import { canonical, sameData } from "../../base/same_data.ts";
import { compareText, groupBy, valueAt } from "../../base/values.ts";
import { type AppliedRecord, type Claim, isItem, type Setting, slotOf } from "../../generate/apply_record.ts";
import { parseJson } from "../../syntax/json.ts";
import { SettingsText } from "./settings_text.ts";

/** What became of one setting. A `kept` one stays as someone else wants it: `by` names the plugin, if it is one. */
export interface SettingChange extends Setting {
  /** What happens to the value in the settings file. */
  readonly action: "added" | "updated" | "removed" | "kept";
  /** The other plugin that asks for this setting, if there is one. */
  readonly by?: string;
  /** On a `kept` one: the plugin no longer asks for it. */
  readonly dropped?: true;
}

/** A settings file after a merge, and what is Muster's in it. */
export interface Merged extends Pick<AppliedRecord, "claims" | "containers"> {
  readonly text: string;
  readonly changes: readonly SettingChange[];
}

/**
 * Makes a settings file hold what one plugin wants, and takes back what it wants no longer. A value is Muster's only
 * while it equals one that the record claims. A claim on a value that is absent does no harm, so a record may run ahead.
 */
export function mergeSettings(text: string, record: AppliedRecord, plugin: string, wanted: readonly Setting[]): Merged {
  const valueOf = valuesIn(parseJson(text).value);
  const claimsOn = groupBy(record.claims, slotOf);
  const own = (setting: Setting): Claim[] =>
    claimsOn.get(slotOf(setting))?.filter((claim) => claim.plugin === plugin) ?? [];
  const others = (setting: Setting): Claim[] =>
    claimsOn.get(slotOf(setting))?.filter((claim) => claim.plugin !== plugin) ?? [];
  const holder = (among: readonly Claim[]): Claim | undefined =>
    among.find((claim) => sameData(claim.value, valueOf(claim)));
  const claims: Claim[] = [];
  const changes: SettingChange[] = [];
  const seen = new Set<string>();
  const isNew = (setting: Setting): boolean => seen.size < seen.add(slotOf(setting)).size;

  for (const setting of wanted.filter(isNew)) {
    const current = valueOf(setting);
    const isMet = isMetBy(setting, current);
    const by = holder(others(setting))?.plugin;
    if (current !== undefined && by === undefined && !holder(own(setting))) {
      if (isMet) continue;
      changes.push({ ...setting, action: "kept" });
      // It is Muster's again if the person undoes their change.
      claims.push(...own(setting));
      continue;
    }
    claims.push({ plugin, ...setting });
    if (isMet) continue;
    changes.push({ ...setting, action: by !== undefined ? "kept" : current === undefined ? "added" : "updated", by });
  }

  for (const { path, value } of record.claims.filter((claim) => claim.plugin === plugin).filter(isNew)) {
    const setting = { path, value };
    if (valueOf(setting) === undefined) continue;
    const by = holder(others(setting))?.plugin;
    const [successor] = others(setting);
    if (by !== undefined || !holder(own(setting))) changes.push({ ...setting, action: "kept", by, dropped: true });
    else if (successor) changes.push({ path, value: successor.value, action: "updated", by: successor.plugin });
    else changes.push({ ...setting, action: "removed" });
  }

  const file = new SettingsText(text, record.containers);
  const removed = changes.filter(({ action }) => action === "removed");
  // A key goes first, since a list or an object may take its place.
  file.remove(removed.filter((change) => !isItem(change)));
  file.set(changes.filter(({ action }) => action === "added" || action === "updated"), (item) => own(item).length > 0);
  file.remove(removed.filter(isItem));
  file.dropEmptyContainers();
  const all = [...record.claims.filter((claim) => claim.plugin !== plugin), ...claims]
    .sort((a, b) => compareText(a.plugin, b.plugin));
  return { text: file.text, claims: all, containers: file.containers, changes };
}

/** Whether a value in a file is a setting's. A session sees a variable as text, however it is written. */
export function isMetBy({ path, value }: Setting, found: unknown): boolean {
  return sameData(path[0] === "env" && typeof found === "number" ? String(found) : found, value);
}

/** Looks up what a file has in the place of a setting: the key's value, or the item if its list holds it. */
export function valuesIn(data: unknown): (setting: Setting) => unknown {
  const itemsIn = once((list: unknown[]) => new Set(list.map(canonical)));
  return (setting) => {
    if (!isItem(setting)) return valueAt(data, ...setting.path);
    const list = valueAt(data, ...setting.path.slice(0, -1));
    return Array.isArray(list) && itemsIn(list).has(canonical(setting.value)) ? setting.value : undefined;
  };
}
