import { canonical } from "../../base/same_data.ts";
import { asText, groupBy, itemsOf, valueAt } from "../../base/values.ts";
import { type Container, isItem, type Setting } from "../../generate/apply_record.ts";
import { isRuleList } from "../../model/permissions/written_rules.ts";
import { type JsonDocument, type JsonPath, parseJson } from "../../syntax/json.ts";
import {
  addToJson,
  appendToJson,
  insertIntoJson,
  removeFromJson,
  removeItemsFromJson,
  replaceInJson,
} from "../../syntax/json_edit.ts";

/** A settings file under edit, which remembers the containers that it fills. The items of a list change in one edit. */
export class SettingsText {
  #json: JsonDocument;

  constructor(text: string, public containers: readonly Container[]) {
    this.#json = parseJson(text);
  }

  get text(): string {
    return this.#json.text;
  }

  /** `isOwn` tells the items that are already there for the same plugin. */
  set(settings: readonly Setting[], isOwn: (setting: Setting) => boolean = () => true): void {
    for (const [path, values] of byPath(settings)) {
      if (this.#at(path) !== undefined) {
        this.#write(replaceInJson(this.text, path, values[0]));
        continue;
      }
      // An exception weakens the rules before it, so it must not come after anyone else's.
      const foreign = isRuleList(path) && values.some((value) => /^\w+\(!/.test(asText(value)))
        ? itemsOf(this.#at(path.slice(0, -1))).findIndex((value) => !isOwn({ path, value }))
        : -1;
      if (foreign >= 0) {
        this.#write(insertIntoJson(this.text, path.slice(0, -1), foreign, values));
        continue;
      }
      path.forEach((_, length) => this.#remember(path.slice(0, length)));
      this.#write(
        isItem({ path }) ? appendToJson(this.text, path.slice(0, -1), values) : addToJson(this.text, path, values[0]),
      );
    }
  }

  remove(settings: readonly Setting[]): void {
    for (const [path, values] of byPath(settings)) {
      if (!isItem({ path })) {
        this.#cut(path);
        continue;
      }
      const list = path.slice(0, -1);
      // Of two equal items, the later is the one that was added.
      const indexes = new Map(itemsOf(this.#at(list)).map((item, index) => [canonical(item), index]));
      const gone = new Set(values.map((value) => indexes.get(canonical(value))!));
      this.#write(removeItemsFromJson(this.text, list, gone, this.#container(list)?.blank));
    }
  }

  dropEmptyContainers(): void {
    for (const { path, blank } of this.containers.toSorted((a, b) => b.path.length - a.path.length)) {
      if (blank === undefined && this.#isEmpty(path)) this.#cut(path);
    }
    this.containers = this.containers.filter(({ path }) => this.#at(path) !== undefined && !this.#isEmpty(path));
  }

  #remember(holder: JsonPath): void {
    if (this.#container(holder)) return;
    if (this.#at(holder) === undefined) this.containers = [...this.containers, { path: holder }];
    else if (this.#isEmpty(holder)) {
      const { start, end } = this.#json.valueExtent(holder);
      this.containers = [...this.containers, { path: holder, blank: this.text.slice(start + 1, end - 1) }];
    }
  }

  #cut(path: JsonPath): void {
    this.#write(removeFromJson(this.text, path, this.#container(path.slice(0, -1))?.blank));
  }

  #write(text: string): void {
    this.#json = parseJson(text);
  }

  #container(path: JsonPath): Container | undefined {
    return this.containers.find((container) => canonical(container.path) === canonical(path));
  }

  #isEmpty(path: JsonPath): boolean {
    return ["{}", "[]"].includes(JSON.stringify(this.#at(path)));
  }

  #at(path: JsonPath): unknown {
    return valueAt(this.#json.value, ...path);
  }
}

function byPath(settings: readonly Setting[]): [JsonPath, unknown[]][] {
  return [...groupBy(settings, ({ path }) => canonical(path)).values()]
    .map((group) => [group[0].path, group.map(({ value }) => value)]);
}
