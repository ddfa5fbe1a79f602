import { replace, safeFix, unsafeFix } from "../../base/edit.ts";
import { code } from "../../base/text.ts";
import { itemsOf, textAt, valueAt } from "../../base/values.ts";
import { isWindowsUtf16, SAVE_AS_UTF8 } from "../../syntax/encoding.ts";
import type { JsonDocument, JsonFault } from "../../syntax/json.ts";
import { bashRuleWildcards } from "../../tables/gates/permissions.ts";
import {
  managedBadValueTolerated,
  settingsBashStarTolerated,
  settingsBomTolerated,
  settingsMalformedRuleTolerated,
  settingsOtherSchemaTolerated,
  settingsReadAsUtf16,
} from "../../tables/gates/settings.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import { currentSince } from "../../tables/releases/spans.ts";
import { hookFlaws } from "../hooks/flaws.ts";
import type { Flaw } from "../not_loaded.ts";
import { malformation, RULE_LISTS, ruleEntries } from "../permissions/written_rules.ts";
import { valueFlaws } from "./values.ts";

const OFFICIAL_SCHEMA = "https://json.schemastore.org/claude-code-settings.json";

/** Why a release ignores a whole settings file. Empty when it reads the file, as far as any evidence shows. */
export const settingsFlaws: (json: JsonDocument, release: Release) => readonly Flaw[] = perRelease((
  json: JsonDocument,
  release,
) => {
  // The release reads it. Muster does not, and `file-unreadable` says so.
  if (isWindowsUtf16(json.text) && release.read(settingsReadAsUtf16)) return [];
  // A blank file has nothing to lose.
  if (json.fault) return json.text.trim() === "" ? [] : [syntaxFlaw(json.fault)];
  const inHooks = hookFlaws({ json }, release).filter(({ loses }) => loses === "file")
    .map(({ extent, reason, help, fix }) => ({ extent, reason, help, fix }));
  return [...headFlaws(json, release), ...valueFlaws(json), ...ruleFlaws(json, release), ...inHooks];
});

/** Like {@link settingsFlaws}, for a file that may be managed settings, where releases forgive more. */
export function layerFlaws(json: JsonDocument, isManaged: boolean, release: Release): readonly Flaw[] {
  const flaws = settingsFlaws(json, release);
  return flaws.length > 0 && isManaged && !json.fault && release.read(managedBadValueTolerated) ? [] : flaws;
}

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
  const schema = textAt(json.value, "$schema");
  if (schema !== undefined && schema !== OFFICIAL_SCHEMA && !release.read(settingsOtherSchemaTolerated)) {
    const extent = json.valueExtent(["$schema"]);
    const fix = safeFix(replace(extent, JSON.stringify(OFFICIAL_SCHEMA)));
    yield { extent, reason: "its `$schema` is not the official one", help: `write ${code(OFFICIAL_SCHEMA)}`, fix };
  }
}

function* ruleFlaws(json: JsonDocument, release: Release): Generator<Flaw> {
  for (const list of RULE_LISTS) {
    const index = itemsOf(valueAt(json.value, "permissions", list)).findIndex((item) => typeof item !== "string");
    if (index < 0 || release.read(settingsMalformedRuleTolerated)) continue;
    const extent = json.valueExtent(["permissions", list, index]);
    yield { extent, reason: `a rule under ${code(list)} is not text`, help: 'write `"Tool"` or `"Tool(pattern)"`' };
  }
  for (const entry of ruleEntries(json)) {
    const { text, path } = entry;
    const malformed = malformation(json, entry);
    if (malformed) {
      if (release.read(settingsMalformedRuleTolerated)) continue;
      const { what, ...remedy } = malformed;
      yield { extent: json.valueExtent(path), reason: `the rule ${code(text)} ${what}`, ...remedy };
    } else if (text === "Bash(*)") {
      if (release.read(settingsBashStarTolerated)) continue;
      const extent = json.valueExtent(path);
      const help = "write `Bash`, which means the same";
      yield { extent, reason: "it has the rule `Bash(*)`", help, fix: safeFix(replace(extent, '"Bash"')) };
    } else if (/^Bash\([^*]+ \* [^*]+\)$/.test(text) && !release.read(bashRuleWildcards)) {
      yield {
        extent: json.valueExtent(path),
        reason: `the rule ${code(text)} has a \`*\` inside its command`,
        help: `write a prefix that ends in \`:*\`, or raise the target to ${currentSince(bashRuleWildcards)}`,
      };
    }
  }
}
