import { sameData } from "../../base/same_data.ts";
import { compareText, itemsOf, valueAt } from "../../base/values.ts";
import type { AppliedRecord, Claim, Container, Setting } from "../../generate/apply_record.ts";
import { type JsonPath, parseJson } from "../../syntax/json.ts";
import { addToJson, removeFromJson, replaceInJson } from "../../syntax/json_edit.ts";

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

/** Whether two settings are the same key, or the same item of a list. */
export function sameSlot(a: Setting, b: Setting): boolean {
  return sameData(a.path, b.path) && (a.path.at(-1) !== -1 || sameData(a.value, b.value));
}

/**
 * Makes a settings file hold what one plugin wants, and takes back what it wants no longer. A value is Muster's only
 * while it equals one that the record claims. A claim on a value that is absent does no harm, so a record may run ahead.
 */
export function mergeSettings(text: string, record: AppliedRecord, plugin: string, wanted: readonly Setting[]): Merged {
  const file = new SettingsText(text, record.containers);
  const others = record.claims.filter((claim) => claim.plugin !== plugin);
  const before = record.claims.filter((claim) => claim.plugin === plugin);
  const claims: Claim[] = [];
  const changes: SettingChange[] = [];
  const holder = (among: readonly Claim[], slot: Setting): Claim | undefined =>
    among.find((claim) => sameSlot(claim, slot) && sameData(claim.value, file.valueOf(slot)));

  for (const setting of wanted) {
    const current = file.valueOf(setting);
    // A session sees a variable as text, however it is written.
    const isMet = sameData(
      setting.path[0] === "env" && typeof current === "number" ? String(current) : current,
      setting.value,
    );
    if (current !== undefined && !holder(record.claims, setting)) {
      if (isMet) continue;
      changes.push({ ...setting, action: "kept" });
      // It is Muster's again if the person undoes their change.
      claims.push(...before.filter((claim) => sameSlot(claim, setting)));
      continue;
    }
    claims.push({ plugin, ...setting });
    if (isMet) continue;
    const by = holder(others, setting)?.plugin;
    if (by === undefined) file.set(setting);
    changes.push({ ...setting, action: by !== undefined ? "kept" : current === undefined ? "added" : "updated", by });
  }

  const dropped = before.filter((claim, index) =>
    ![...wanted, ...before.slice(0, index)].some((other) => sameSlot(other, claim))
  );
  for (const { path, value } of dropped) {
    const setting = { path, value };
    if (file.valueOf(setting) === undefined) continue;
    const by = holder(others, setting)?.plugin;
    const successor = others.find((claim) => sameSlot(claim, setting));
    if (by !== undefined || !holder(before, setting)) changes.push({ ...setting, action: "kept", by, dropped: true });
    else if (successor) {
      file.set(successor);
      changes.push({ path, value: successor.value, action: "updated", by: successor.plugin });
    } else {
      file.remove(setting);
      changes.push({ ...setting, action: "removed" });
    }
  }
  file.dropEmptyContainers();
  const all = [...others, ...claims].sort((a, b) => compareText(a.plugin, b.plugin));
  return { text: file.text, claims: all, containers: file.containers, changes };
}

/** A settings file under edit, which remembers the containers that it fills. */
class SettingsText {
  constructor(public text: string, public containers: readonly Container[]) {}

  valueOf({ path, value }: Setting): unknown {
    return path.at(-1) === -1
      ? itemsOf(this.#at(path.slice(0, -1))).find((item) => sameData(item, value))
      : this.#at(path);
  }

  set({ path, value }: Setting): void {
    if (this.#at(path) !== undefined) {
      this.text = replaceInJson(this.text, path, value);
      return;
    }
    for (const holder of path.map((_, length) => path.slice(0, length))) {
      if (this.#container(holder)) continue;
      if (this.#at(holder) === undefined) this.containers = [...this.containers, { path: holder }];
      else if (this.#isEmpty(holder)) {
        const { start, end } = parseJson(this.text).valueExtent(holder);
        this.containers = [...this.containers, { path: holder, blank: this.text.slice(start + 1, end - 1) }];
      }
    }
    this.text = addToJson(this.text, path, value);
  }

  remove({ path, value }: Setting): void {
    const holder = path.slice(0, -1);
    const index = itemsOf(this.#at(holder)).findLastIndex((item) => sameData(item, value));
    this.#cut(path.at(-1) === -1 ? [...holder, index] : path);
  }

  dropEmptyContainers(): void {
    for (const { path, blank } of this.containers.toSorted((a, b) => b.path.length - a.path.length)) {
      if (blank === undefined && this.#isEmpty(path)) this.#cut(path);
    }
    this.containers = this.containers.filter(({ path }) => this.#at(path) !== undefined && !this.#isEmpty(path));
  }

  #cut(path: JsonPath): void {
    this.text = removeFromJson(this.text, path, this.#container(path.slice(0, -1))?.blank);
  }

  #container(path: JsonPath): Container | undefined {
    return this.containers.find((container) => sameData(container.path, path));
  }

  #isEmpty(path: JsonPath): boolean {
    return ["{}", "[]"].includes(JSON.stringify(this.#at(path)));
  }

  #at(path: JsonPath): unknown {
    return valueAt(parseJson(this.text).value, ...path);
  }
}
