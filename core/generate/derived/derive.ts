import { UsageError } from "../../base/errors.ts";
import { compareText } from "../../base/values.ts";
import type { Agent } from "../../model/agents/agent.ts";
import { agentsBelow, pluginAgents } from "../../model/agents/plugin_agents.ts";
import { Entry } from "../../source/entry.ts";
import { overlay, sourceOf } from "../../source/overlay.ts";
import { builtinAgents } from "../../tables/gates/builtins.ts";
import type { Release } from "../../tables/releases/release.ts";
import { passes } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { jsonFile, type Output } from "../files.ts";
import { LOCK_FILE, lockText } from "../lock.ts";
import { SCHEMA_FILE, specSchema } from "../spec/json_schema.ts";
import { nameFault } from "../spec/name.ts";
import { hasGuard, type Spec, specTarget } from "../spec/spec.ts";
import { doctorFiles, doctorNotes, withDoctorListed } from "./doctor.ts";
import { guardFiles, guardHooks, guardNotes, type GuardSetup, unguardedNotes } from "./guard.ts";
import { HOOKS_FILE, mergeHooks } from "./hooks.ts";
import { launcherNotes, runnerFiles } from "./launchers.ts";
import { mainAgentOutput } from "./main_agent.ts";
import { MANIFEST_FILE, manifestNotes, MARKETPLACE_FILE, marketplaceManifest, pluginManifest } from "./manifests.ts";
import { policyFiles } from "./policy_files.ts";
import { isDenied, lowerDenyRules, type Lowering } from "./rules.ts";
import { restrictedServers, serverFiles, serverNotes } from "./servers.ts";
import { settingNotes } from "./settings.ts";

/** A plugin's derived files, the lock last. They depend only on the spec, the plugin's agents and Muster's version. */
export function deriveFiles(pluginFolder: Entry, spec: Spec): Output {
  // The derived marketplace goes by the plugin's name.
  const fault = spec.marketplace === undefined && nameFault(spec.name);
  if (fault) throw new UsageError(fault);
  const lowering = loweringFor(pluginFolder, spec);
  const { own, target } = lowering;
  const guard = guardSetup(spec, lowering);
  const isGuarded = hasGuard(spec);
  const { hooks, notes: hookNotes } = mergeHooks(isGuarded ? guardHooks(guard) : {}, spec.hooks, target);
  const hasHooksFile = isGuarded || Object.keys({ ...spec.hooks, ...spec.hooksFile }).length > 0;
  const manifest = pluginManifest(spec, target);
  const policy = policyFiles(spec, lowering);
  const main = mainAgentOutput(spec, target, own.map(({ id }) => id));
  const files = {
    [MANIFEST_FILE]: jsonFile(isGuarded ? withDoctorListed(manifest, spec.guard.doctor) : manifest),
    ...spec.marketplace === undefined && { [MARKETPLACE_FILE]: jsonFile(marketplaceManifest(spec)) },
    ...hasHooksFile && { [HOOKS_FILE]: jsonFile({ ...spec.hooksFile, hooks }) },
    ...isGuarded && { ...guardFiles(guard), ...doctorFiles(target, spec.guard.doctor) },
    ...runnerFiles(spec),
    ...main.files,
    ...serverFiles(spec),
    ...policy.files,
    [SCHEMA_FILE]: jsonFile(specSchema()),
  };
  return {
    files: { ...files, [LOCK_FILE]: lockText(files) },
    notes: [
      ...target.notes,
      ...policy.notes,
      ...serverNotes(spec, lowering),
      ...settingNotes(spec, target),
      ...main.notes,
      ...hookNotes,
      ...isGuarded ? [...guardNotes(guard), ...doctorNotes(spec, target)] : unguardedNotes(guard),
      ...launcherNotes(files, target),
      ...manifestNotes(spec),
    ],
  };
}

/** What a spec asks of its guard, whether or not it ships one. */
export function guardSetup(spec: Spec, { own, target, ids }: ReturnType<typeof loweringFor>): GuardSetup {
  const denied = lowerDenyRules(spec, target, ids).agents;
  return {
    name: spec.name,
    target,
    deniedAgents: denied,
    roles: own.filter(({ id }) => id !== spec.main && !isDenied(id, denied)),
    depth: spec.limits.depth,
    servers: restrictedServers(spec),
    ...spec.guard,
  };
}

/** What a spec's rules are lowered for, with the plugin's own agents among the `ids`. */
export function loweringFor(pluginFolder: Entry, spec: Spec): Lowering & { own: ReturnType<typeof ownAgents> } {
  const target = specTarget(spec);
  const own = ownAgents(pluginFolder, spec.name, target, spec.manifest?.agents ?? undefined);
  const builtins = [...passes(target, (release) => release.read(builtinAgents))].flatMap(({ value }) => value);
  return { name: spec.name, target, own, ids: [...new Set([...own.map(({ id }) => id), ...builtins])] };
}

/**
 * Every id that some release of the target gives to one of the plugin's agents, with its newest description. `listed`
 * is the `agents` of the manifest to come: the one in the folder may be stale.
 */
export function ownAgents(
  pluginFolder: Entry,
  name: string,
  target: Target,
  listed?: unknown,
): { id: string; description: string }[] {
  const descriptions = new Map<string, string>();
  const plugin = listed === undefined
    ? undefined
    : { name, folder: withManifest(pluginFolder, { name, agents: listed }) };
  const agentsOn = (release: Release): readonly Agent[] =>
    (plugin ? pluginAgents(plugin, release) : agentsBelow(pluginFolder.at("agents"), name, release)).agents;
  for (const { value } of passes(target, agentsOn)) {
    for (const { id, description } of value) descriptions.set(id, description);
  }
  return [...descriptions].sort(([a], [b]) => compareText(a, b)).map(([id, description]) => ({ id, description }));
}

/** A plugin's folder as it would be with this manifest. */
function withManifest(folder: Entry, manifest: unknown): Entry {
  return Entry.open(
    overlay(sourceOf(folder), new Map([[folder.at(MANIFEST_FILE).path, jsonFile(manifest)]])),
    folder.path,
  );
}
