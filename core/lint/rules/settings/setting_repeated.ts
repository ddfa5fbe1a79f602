import { sameData } from "../../../base/same_data.ts";
import { code } from "../../../base/text.ts";
import { isRecord, valueAt } from "../../../base/values.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { writtenKeys } from "../../../model/settings/keys.ts";
import type { Rule } from "../../rule.ts";
import { SETTINGS } from "../_examples.ts";

export const settingRepeated: Rule<SettingsFile> = {
  id: "setting-repeated",
  title: "Settings key written twice",
  severity: "warning",
  summary: "A key that stands twice in one object of a settings file, with different values.",
  why: "The last value replaces the earlier one, with no merging. Pasting a second `permissions` or `hooks` block " +
    "therefore loses the first.",
  bad: { [SETTINGS]: '{\n  "permissions": { "deny": ["WebFetch"] },\n  "permissions": { "allow": ["Read"] }\n}\n' },
  good: { [SETTINGS]: '{\n  "permissions": { "deny": ["WebFetch"], "allow": ["Read"] }\n}\n' },
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }) {
    for (const path of [[], ...writtenKeys(json).filter(({ key }) => key).map(({ path }) => path)]) {
      const object = valueAt(json.value, ...path);
      const members = isRecord(object) ? json.memberExtents(path) : [];
      if (members.length <= Object.keys(object ?? {}).length) continue;
      for (const extent of members) {
        const [[name, value]] = Object.entries(JSON.parse(`{${json.text.slice(extent.start, extent.end)}}`));
        if (/^[_$#/]/.test(name) || sameData(value, valueAt(object, name))) continue;
        const message = `This ${code([...path, name].join("."))} has no effect: a later one replaces it`;
        yield { file, extent, message, help: "merge the two into one" };
      }
    }
  },
};
