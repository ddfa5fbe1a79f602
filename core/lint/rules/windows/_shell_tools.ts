import { type Fix, unsafeFix } from "../../../base/edit.ts";
import { lineAt } from "../../../base/position.ts";
import { sessionWith } from "../../../model/session/effective/context.ts";
import { shellOffer } from "../../../model/session/effective/shells.ts";
import type { SettingsLayer } from "../../../model/settings/files.ts";
import { entryExtent } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import { toolOf } from "../../../tables/tools.ts";

/** Whether Claude may have the PowerShell tool on a Windows machine, under these settings. */
export function mayUsePowerShell(release: Release, settings: readonly SettingsLayer[] = []): boolean {
  return isOnWindows(release) && shellOffer("PowerShell", sessionWith(settings), release) !== "absent";
}

/** The entries for Bash of a list of tools that has none for PowerShell. */
export function bashAlone(entries: readonly string[]): string[] {
  const of = (tool: string): string[] => entries.filter((entry) => toolOf(entry) === tool);
  return of("PowerShell").length > 0 ? [] : of("Bash");
}

/** The fix that adds entries to a list in frontmatter, after one that it has and in the same style. */
export function addEntries(file: Entry, key: string, after: string, entries: readonly string[]): Fix | undefined {
  const extent = entryExtent(file, key, after);
  if (!extent || entries.some((entry) => /["'#\\[\]{}]|: /.test(entry))) return undefined;
  const line = lineAt(file.text!, extent.start);
  const [before, rest] = [file.text!.slice(line.start, extent.start), file.text!.slice(extent.end, line.end)];
  if (rest.startsWith("(")) return undefined;
  const insert = (at: number, write: (entry: string) => string): Fix =>
    unsafeFix({ start: at, end: at, text: entries.map(write).join("") });
  const quote = /["']$/.test(before) && rest[0] === before.at(-1) ? rest[0] : "";
  if (/^\s*- +["']?$/.test(before) && rest.trim() === quote) {
    return insert(extent.end + quote.length, (entry) => `\n${before}${entry}${quote}`);
  }
  const isItem = quote !== "" && !/: *["']$/.test(before);
  return isItem
    ? insert(extent.end + 1, (entry) => `, ${quote}${entry}${quote}`)
    : insert(extent.end, (entry) => `, ${entry}`);
}
