import { replace, safeFix, unsafeFix } from "../../base/edit.ts";
import { code } from "../../base/text.ts";
import { entriesOf, itemsOf, textAt, valueAt } from "../../base/values.ts";
import { isWindowsUtf16, SAVE_AS_UTF8 } from "../../syntax/encoding.ts";
import type { JsonDocument, JsonFault } from "../../syntax/json.ts";
import { gitUrlNeedsNoSuffix } from "../../tables/gates/install.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import {
  managedBadValueTolerated,
  managedDropIns,
  settingsBomTolerated,
  settingsMalformedRuleTolerated,
  settingsOtherSchemaTolerated,
  settingsReadAsUtf16,
} from "../../tables/gates/settings.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import { hookFlaws } from "../hooks/flaws.ts";
import type { Flaw } from "../not_loaded.ts";
import { ruleFix } from "../permissions/flaw.ts";
import { rejection } from "../permissions/rejection.ts";
import { RULE_LISTS, ruleEntries } from "../permissions/written_rules.ts";
import { DROP_IN_FOLDER, type SettingsLayer } from "./files.ts";
import { badValues } from "./values.ts";

const OFFICIAL_SCHEMA = "https://json.schemastore.org/claude-code-settings.json";

/** Some settings. Only managed ones are read differently, so `layer` and `file` can be left out for any other. */
export type SettingsText = Pick<SettingsLayer, "json"> & Partial<Pick<SettingsLayer, "layer" | "file">>;

/** The one answer to why a release ignores a whole settings file. Empty when it reads it, as far as evidence shows. */
export function whyIgnored({ json, layer, file }: SettingsText, release: Release): readonly Flaw[] {
  if (layer === "managed" && file?.parent?.name === DROP_IN_FOLDER && !release.read(managedDropIns)) {
    const help = orTarget("move these settings into managed-settings.json", managedDropIns);
    return [{ extent: json.valueExtent([]), reason: `${DROP_IN_FOLDER}/ is not read yet`, help }];
  }
  const flaws = flawsOf(json, release);
  return flaws.length > 0 && layer === "managed" && !json.fault && release.read(managedBadValueTolerated) ? [] : flaws;
}

/** Whether a release ignores a whole settings file. */
export function isIgnored(settings: SettingsText, release: Release): boolean {
  return whyIgnored(settings, release).length > 0;
}

const flawsOf = perRelease((json: JsonDocument, release): Flaw[] => {
  // The release reads it. Muster does not, and `file-unreadable` says so.
  if (isWindowsUtf16(json.text) && release.read(settingsReadAsUtf16)) return [];
  // A blank file has nothing to lose.
  if (json.fault) return json.text.trim() === "" ? [] : [syntaxFlaw(json.fault)];
  const inHooks = hookFlaws({ json }, release).filter(({ loses }) => loses === "file")
    .map(({ extent, reason, help, fix }) => ({ extent, reason, help, fix }));
  const inValues = badValues(json, release).filter(({ isRejected }) => isRejected)
    .map(({ extent, reason, help, fix }) => ({ extent, reason, help, fix }));
  return [
    ...headFlaws(json, release),
    ...inValues,
    ...marketplaceFlaws(json, release),
    ...ruleFlaws(json, release),
    ...inHooks,
  ];
});

/** The flaw of a file that is not JSON. */
export function syntaxFlaw({ kind, what, extent }: JsonFault): Flaw {
  const reason = `it has ${what}`;
  if (kind === "encoding") return { extent, reason, help: SAVE_AS_UTF8 };
  if (kind === "syntax") return { extent, reason, help: "write strict JSON" };
  if (kind === "comment") return { extent, reason, help: "remove the comment: the file is strict JSON" };
  return { extent, reason, help: "remove the comma", fix: unsafeFix(replace(extent, "")) };
}

function* headFlaws(json: JsonDocument, release: Release): Generator<Flaw> {
  if (json.bom && !release.read(settingsBomTolerated)) {
    const extent = { start: 0, end: 1 };
    const help = "save the file as UTF-8 without a byte order mark";
    yield { extent, reason: "it starts with a byte order mark", help, fix: safeFix(replace(extent, "")) };
  }
  if (itemsOf(json.value).length > 0) {
    yield { extent: json.valueExtent([]), reason: "it is a list, not an object", help: "remove the outer `[` and `]`" };
  }
  const schema = textAt(json.value, "$schema");
  if (schema !== undefined && schema !== OFFICIAL_SCHEMA && !release.read(settingsOtherSchemaTolerated)) {
    const extent = json.valueExtent(["$schema"]);
    const fix = safeFix(replace(extent, JSON.stringify(OFFICIAL_SCHEMA)));
    yield { extent, reason: "its `$schema` is not the official one", help: `write ${code(OFFICIAL_SCHEMA)}`, fix };
  }
}

function* marketplaceFlaws(json: JsonDocument, release: Release): Generator<Flaw> {
  for (const [name, entry] of entriesOf(valueAt(json.value, "extraKnownMarketplaces"))) {
    const url = textAt(entry, "source", "source") === "git" ? textAt(entry, "source", "url") : undefined;
    if (url === undefined || url.endsWith(".git") || release.read(gitUrlNeedsNoSuffix)) continue;
    yield {
      extent: json.valueExtent(["extraKnownMarketplaces", name, "source", "url"]),
      reason: `the URL of the marketplace ${code(name)} does not end in \`.git\``,
      help: orTarget("add `.git` if the host accepts that", gitUrlNeedsNoSuffix),
    };
  }
}

function* ruleFlaws(json: JsonDocument, release: Release): Generator<Flaw> {
  for (const list of RULE_LISTS) {
    const index = itemsOf(valueAt(json.value, "permissions", list)).findIndex((item) => typeof item !== "string");
    if (index < 0 || release.read(settingsMalformedRuleTolerated)) continue;
    const extent = json.valueExtent(["permissions", list, index]);
    yield { extent, reason: `a rule under ${code(list)} is not a string`, help: 'write `"Tool"` or `"Tool(pattern)"`' };
  }
  for (const entry of ruleEntries(json)) {
    const flaw = rejection(entry, release);
    if (!flaw?.losesFile) continue;
    const reason = `the rule ${code(entry.text)} is invalid, because ${flaw.reason}`;
    yield { extent: entry.extent(), reason, help: flaw.help, fix: ruleFix(entry, flaw) };
  }
}
