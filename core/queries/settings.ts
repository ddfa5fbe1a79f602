import { displayPath } from "../base/path.ts";
import { entriesOf, valueAt } from "../base/values.ts";
import { rulesInEffect } from "../model/permissions/session_rules.ts";
import type { SessionOptions } from "../model/session/options.ts";
import { givenSettings } from "../model/settings/files.ts";
import { whyIgnored } from "../model/settings/flaws.ts";
import { type SettingsLayer, settingsLayers, variable } from "../model/settings/settings.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import type { Where } from "../tables/releases/platforms.ts";
import type { Release } from "../tables/releases/release.ts";
import { flattened, type ReleaseRange, spans } from "../tables/releases/spans.ts";
import type { Target } from "../tables/releases/target.ts";
import type { SettingsScope } from "../tables/settings_keys.ts";

/** Where some settings come from. */
export interface SettingsOrigin {
  /** Whose settings these are. `flag` is `--settings`. */
  readonly layer: SettingsScope;
  /** Relative to the working directory when inside it, else absolute. `null` when `--settings` holds the JSON itself. */
  readonly file: string | null;
}

/** A run of releases that end up with the same settings. */
export interface SettingsSpan extends ReleaseRange, Where {
  /** The layers that are read, strongest first. */
  readonly layers: readonly SettingsOrigin[];
  /** The files that are ignored as a whole. */
  readonly voided: readonly (SettingsOrigin & { readonly reasons: readonly string[] })[];
  /** The variables that settings set, each with the strongest layer's value. */
  readonly env: Readonly<Record<string, string>>;
  /** The deny rules of all layers, which add up. Those that the release does not read are left out. */
  readonly deny: readonly (SettingsOrigin & { readonly rule: string })[];
}

/**
 * The settings that a session gets, for each run of releases with the same answer.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, parseTarget } from "../../mod.ts";
 *
 * const settings = { permissions: { deny: ["WebFetch"] }, hooks: { PermissionDenied: [] } };
 * const source = memorySource({ ".claude/settings.json": JSON.stringify(settings) });
 * const [before, after] = resolveSettings(source, parseTarget(">=2.1.80"));
 * deepStrictEqual([before.deny, before.voided[0].reasons], [[], ["the event `PermissionDenied` does not exist yet"]]);
 * deepStrictEqual(after.from, "2.1.88");
 * deepStrictEqual(after.deny, [{ layer: "project", file: ".claude/settings.json", rule: "WebFetch" }]);
 * ```
 */
export function resolveSettings(source: Source, target: Target, options: SessionOptions = {}): SettingsSpan[] {
  const cwd = Entry.open(source).at(options.cwd ?? ".");
  const originOf = ({ layer, file }: SettingsLayer): SettingsOrigin => ({
    layer,
    file: file ? displayPath(cwd.path, file.path) : null,
  });

  function resolve(release: Release): Omit<SettingsSpan, "from" | "to"> {
    const layers = settingsLayers(cwd, options, release);
    const names = layers.flatMap(({ json }) => entriesOf(valueAt(json.value, "env")).map(([name]) => name));
    return {
      layers: layers.map(originOf),
      voided: givenSettings(cwd, options, release).flatMap((each) => {
        const reasons = whyIgnored(each, release).map(({ reason }) => reason);
        return reasons.length > 0 ? [{ ...originOf(each), reasons }] : [];
      }),
      env: Object.fromEntries(names.flatMap((name) => {
        const value = variable(layers, {}, name);
        return value === undefined ? [] : [[name, value]];
      })),
      deny: rulesInEffect(layers, "deny", release).map(({ from, text }) => ({ ...originOf(from), rule: text })),
    };
  }
  return spans(target, resolve).map(flattened);
}
