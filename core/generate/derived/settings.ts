import type { Gate } from "../../tables/gates/gate.ts";
import { marketplaceRef, settingsSetAutoUpdate } from "../../tables/gates/install.ts";
import {
  CONCURRENCY_VARIABLE,
  concurrencyVariable,
  defaultDepth,
  DEPTH_VARIABLE,
  depthVariable,
} from "../../tables/gates/limits.ts";
import { formatRanges, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { installId, marketplaceName, marketplaceSource } from "../spec/repository.ts";
import { hasGuard, type Spec } from "../spec/spec.ts";

/** The settings that the keys at the top of a spec stand for. `permissions` holds its lowered rules. */
export function policySettings(spec: Spec, permissions: object = {}): Record<string, unknown> {
  const source = spec.repository && marketplaceSource(spec.repository);
  const variables = Object.entries({ ...spec.env, ...limitVariables(spec) });
  return {
    ...(spec.main !== undefined && { agent: spec.main }),
    permissions,
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    ...(source && enablingSettings(spec, { ...source, ...spec.ref !== undefined && { ref: spec.ref } })),
  };
}

/** The settings that make a marketplace known from this source, and enable the plugin. */
export function enablingSettings(spec: Spec, source: unknown): Record<string, unknown> {
  const { autoUpdate } = spec;
  return {
    extraKnownMarketplaces: { [marketplaceName(spec)]: { source, ...autoUpdate !== undefined && { autoUpdate } } },
    enabledPlugins: { [installId(spec)]: true },
  };
}

/** Where the settings that a spec's own keys stand for have no effect. */
export function settingNotes(spec: Spec, target: Target): string[] {
  return [...limitNotes(spec, target), ...marketplaceNotes(spec, target)];
}

// A release that does not know either key still reads the file, so both are written for any target.
function marketplaceNotes({ ref, autoUpdate }: Spec, target: Target): string[] {
  const lacking = (gate: Gate<boolean>): string =>
    formatRanges(releasesWhere(target, (release) => !release.read(gate)));
  const unpinned = ref !== undefined && lacking(marketplaceRef);
  const manual = autoUpdate !== undefined && lacking(settingsSetAutoUpdate);
  return [
    ...unpinned ? [`On ${unpinned} the marketplace is not pinned to ${ref}: teammates get the default branch.`] : [],
    ...manual
      ? [`On ${manual} autoUpdate in settings has no effect: each person manages the marketplace's updates.`]
      : [],
  ];
}

function limitNotes(spec: Spec, target: Target): string[] {
  const { depth, concurrent } = spec.limits;
  const notes = Object.keys(limitVariables(spec)).filter((name) => Object.hasOwn(spec.env, name))
    .map((name) => `${name} under env is left out, because limits sets it.`);
  // At depth 1 the guard enforces the limit in place of the variable.
  const ownDepth = depth === 1 && hasGuard(spec)
    ? []
    : releasesWhere(target, (release) => !release.read(depthVariable) && release.read(defaultDepth) !== depth);
  if (ownDepth.length > 0) {
    notes.push(
      `On ${formatRanges(ownDepth)} the depth limit of ${depth} is ignored: the release's default depth applies.`,
    );
  }
  const unlimited = releasesWhere(target, (release) => !release.read(concurrencyVariable));
  if (unlimited.length > 0) {
    notes.push(
      `On ${
        formatRanges(unlimited)
      } the limit of ${concurrent} concurrent subagents is ignored: there is no such setting.`,
    );
  }
  return notes;
}

function limitVariables({ limits }: Spec): Record<string, number> {
  return { [DEPTH_VARIABLE]: limits.depth, [CONCURRENCY_VARIABLE]: limits.concurrent };
}
