import { sameData } from "../../base/same_data.ts";
import { compareText, valueAt } from "../../base/values.ts";
import { isItem, type Setting } from "../../generate/apply_record.ts";
import { DROP_IN_FOLDER, settingsFilesIn } from "../../model/settings/files.ts";
import { isIgnored } from "../../model/settings/flaws.ts";
import type { Entry } from "../../source/entry.ts";
import { parseJson } from "../../syntax/json.ts";
import { formatRanges, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";

/** The releases that do not read a drop-in file, and the other managed files that set one of its keys differently. */
export function dropInNotes(managed: Entry, file: Entry, settings: readonly Setting[], target: Target): string[] {
  const empty = { layer: "managed", file, json: parseJson("{}") } as const;
  const unread = releasesWhere(target, (release) => isIgnored(empty, release));
  const notes = unread.length === 0 ? [] : [
    `Claude Code ${formatRanges(unread)} does not read ${DROP_IN_FOLDER}/, so it gets none of this policy. ` +
    "For those releases, merge settings/managed.json into managed-settings.json.",
  ];
  for (const { file: other, json } of settingsFilesIn({ scope: "managed", folder: managed })) {
    const keys = other === file
      ? []
      : settings.filter(({ path, value }) =>
        !isItem({ path }) && !sameData(valueAt(json.value, ...path) ?? value, value)
      ).map(({ path }) => path.join("."));
    if (keys.length === 0) continue;
    const winner = other.parent === file.parent && compareText(other.name, file.name) > 0 ? other : file;
    notes.push(`${other.path} sets ${keys.join(", ")} differently. ${winner.name} is read later, so it wins.`);
  }
  return notes;
}
