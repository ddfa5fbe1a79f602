import { builtinAgents } from "../gates/builtins.ts";
import { passes } from "../releases/spans.ts";
import { parseTarget, type Target } from "../releases/target.ts";
import { agentsBelow } from "../resolve/plugin_agents.ts";
import type { Entry } from "../source/entry.ts";
import { SCHEMA_FILE, specSchema } from "../spec/json_schema.ts";
import type { Spec } from "../spec/spec.ts";
import { compareText } from "../values.ts";
import { isDenied, lowerDenyRules } from "./deny.ts";
import { DOCTOR_FILES, doctorNotes } from "./doctor.ts";
import { jsonFile, type Output } from "./files.ts";
import { guardFiles, guardHooks, guardNotes, type GuardSetup } from "./guard.ts";
import { mergeHooks } from "./hooks.ts";
import { LOCK_FILE, lockText } from "./lock.ts";
import { mainAgentOutput } from "./main_agent.ts";
import { MARKETPLACE_FILE, marketplaceManifest, pluginManifest } from "./manifests.ts";
import { limitNotes, policySettings } from "./settings.ts";

/** A plugin's derived files, the lock last. They depend only on the spec, the plugin's agents and Muster's version. */
export function deriveFiles(pluginFolder: Entry, spec: Spec): Output {
  const target = parseTarget(spec.target);
  const own = ownAgents(pluginFolder, spec.name, target);
  const builtins = [...passes(target, (release) => release.read(builtinAgents))].flatMap(({ value }) => value);
  const denied = lowerDenyRules(spec, target, [...new Set([...own.map(({ id }) => id), ...builtins])]);
  const guard: GuardSetup = {
    name: spec.name,
    target,
    deniedAgents: denied.agents,
    roles: own.filter(({ id }) => id !== spec.main && !isDenied(id, denied.agents)),
    depth: spec.limits.depth,
    ...spec.guard,
  };
  const { hooks, notes: hookNotes } = mergeHooks(guardHooks(guard), spec.hooks, target);
  const settings = jsonFile(policySettings(spec, denied.rules));
  const main = mainAgentOutput(spec, target, own.map(({ id }) => id));
  const files = {
    ".claude-plugin/plugin.json": jsonFile(pluginManifest(spec, target)),
    ...spec.marketplace === undefined && { [MARKETPLACE_FILE]: jsonFile(marketplaceManifest(spec)) },
    "hooks/hooks.json": jsonFile({ hooks }),
    ...guardFiles(guard),
    ...DOCTOR_FILES,
    ...main.files,
    "settings/project.json": settings,
    "settings/managed.json": settings,
    [SCHEMA_FILE]: jsonFile(specSchema()),
  };
  return {
    files: { ...files, [LOCK_FILE]: lockText(files) },
    notes: [
      ...target.notes,
      ...denied.notes,
      ...limitNotes(spec, target),
      ...main.notes,
      ...hookNotes,
      ...guardNotes(guard),
      ...doctorNotes(spec.name, target),
    ],
  };
}

/** Every id that some release of the target gives to one of the plugin's agents, with its newest description. */
export function ownAgents(pluginFolder: Entry, name: string, target: Target): { id: string; description: string }[] {
  const descriptions = new Map<string, string>();
  for (const { value } of passes(target, (release) => agentsBelow(pluginFolder.at("agents"), name, release))) {
    for (const { id, description } of value.agents) descriptions.set(id, description);
  }
  return [...descriptions].sort(([a], [b]) => compareText(a, b)).map(([id, description]) => ({ id, description }));
}
