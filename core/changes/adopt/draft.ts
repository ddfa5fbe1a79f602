import delegation from "../../../templates/adopt/delegation.md" with { type: "text" };
import { code } from "../../base/text.ts";
import { textAt, valueAt } from "../../base/values.ts";
import { MARKETPLACE_FILE, marketplaceManifest } from "../../generate/derived/manifests.ts";
import { type Files, jsonFile } from "../../generate/files.ts";
import { nameFault, usableName } from "../../generate/spec/name.ts";
import { FORMAT, hasGuard, type Spec } from "../../generate/spec/spec.ts";
import { folderAgentFiles } from "../../model/agents/folder_agents.ts";
import { pluginAgentFiles } from "../../model/agents/plugin_agents.ts";
import { jsonOf } from "../../model/parsed.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import type { Entry } from "../../source/entry.ts";
import { DEFAULT_TARGET } from "../../tables/gates/defaults.ts";
import { exactVersion } from "../../tables/releases/semver.ts";
import { parseTarget, pinnedQuery, type Target } from "../../tables/releases/target.ts";
import { statedTarget } from "../../workspace/stated_target.ts";
import { limitsFor } from "./limits.ts";
import { offeredBy, offerOf } from "./offer.ts";
import { doctorName, hookKeys, manifestKeys, type SpecKeys } from "./plugin_keys.ts";
import { policyKeys, serverKeys } from "./policy_keys.ts";
import { narrowedForHooks } from "./target.ts";

/** The first spec of what is adopted, and what the person should know about it. */
export interface Draft {
  readonly keys: SpecKeys;
  readonly target: Target;
  /** Nobody has said which releases the team runs. */
  readonly guessed: boolean;
  readonly notes: readonly string[];
}

const DELEGATION_FILE = "delegation.md";

/** The spec that says what an existing plugin says today. */
export function pluginDraft(plugin: Plugin, guard: boolean, given?: Target): Draft {
  const { folder, name } = plugin;
  const own = { ...manifestKeys(plugin), ...hookKeys(plugin), ...serverKeys(folder) };
  const offer = offerOf(folder);
  const marketplace = offer ? offeredBy(offer, folder) : nameFault(name) && usableName(name);
  const stated = given ?? statedTarget(folder);
  const wanted = pinned(stated);
  const narrowed = narrowedForHooks(own.hooks as Spec["hooks"] ?? {}, wanted, given !== undefined);
  const { limits, notes } = limitsFor(pluginAgentFiles(plugin));
  const doctor = guard ? doctorName(plugin) : undefined;
  const listedVersion = textAt(offer?.listing?.value, "version");
  const listedAs = offer?.listing?.name ?? name;
  return {
    keys: {
      ...startingKeys(name, limits, guard, doctor),
      version: listedVersion && exactVersion(listedVersion),
      ...own,
      marketplace,
    },
    target: narrowed?.target ?? wanted,
    guessed: !stated,
    notes: [
      ...notes,
      narrowed?.note,
      doctor && `/${name}:doctor stays your own command; the one that tests the guard is /${name}:${doctor}.`,
      valueAt(own, "manifest", "version") === null &&
      "The manifest still has no version. `muster release` gives it one.",
      offer && !offer.listing && `The marketplace ${code(marketplace!)} in this folder has no entry for the folder.`,
      listedAs !== name &&
      `The marketplace lists it as ${code(listedAs)}, but settings enable ${code(name)}: give the entry that name.`,
      guard && folder.at(DELEGATION_FILE).stat &&
      `The guard will print your ${DELEGATION_FILE} at the start of each session.`,
    ].filter((note) => typeof note === "string" && note !== "") as string[],
  };
}

/** The spec of a new plugin that brings a project the guard and the policy. */
export function projectDraft(project: Entry, name: string, guard: boolean, given?: Target): Draft {
  const settings = jsonOf(project.at(".claude/settings.json"))?.value;
  const { limits, notes } = limitsFor(folderAgentFiles(project.at(".claude/agents"), "project"), settings);
  const stated = given ?? statedTarget(project);
  const policy = policyKeys(project);
  const keys = {
    ...startingKeys(name, limits, guard),
    ...policy.keys,
    version: "0.1.0",
    description: "Our guard rails",
  };
  return { keys, target: pinned(stated), guessed: !stated, notes: [...notes, ...policy.notes] };
}

/** The files that are written once and are then the team's, except those that exist. */
export function teamFiles(folder: Entry, spec: Spec): Files {
  // A plugin whose name no marketplace may have cannot be its own, so it gets one under another name.
  const needsMarketplace = spec.marketplace !== undefined && nameFault(spec.name) && !offerOf(folder);
  return {
    ...hasGuard(spec) && !folder.at(DELEGATION_FILE).stat && { [DELEGATION_FILE]: delegation },
    ...needsMarketplace && { [MARKETPLACE_FILE]: jsonFile(marketplaceManifest(spec, spec.marketplace)) },
  };
}

function startingKeys(name: string, limits: Spec["limits"], enabled: boolean, doctor?: string): SpecKeys {
  const guard = { ...!enabled && { enabled }, relay: "log", runtime: "auto", ...doctor && { doctor } };
  return { format: FORMAT, name, limits, deny: [], guard, hooks: {} };
}

function pinned(target?: Target): Target {
  return parseTarget(target ? pinnedQuery(target) : DEFAULT_TARGET);
}
