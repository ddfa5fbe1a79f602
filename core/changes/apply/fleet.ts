import { UsageError } from "../../base/errors.ts";
import { entriesOf, valueAt } from "../../base/values.ts";
import { placesOf } from "../../generate/apply_places.ts";
import { type AppliedRecord, isItem, readRecord, settingName, slotOf } from "../../generate/apply_record.ts";
import { switchAgainst } from "../../model/hooks/session_hooks.ts";
import { settingsFilesIn } from "../../model/settings/files.ts";
import { whyIgnored } from "../../model/settings/flaws.ts";
import { readSettings, setting } from "../../model/settings/settings.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import type { Release } from "../../tables/releases/release.ts";
import { newestOf, parseTarget } from "../../tables/releases/target.ts";
import { findBlock, isEdited } from "./block.ts";
import { isMetBy, valuesIn } from "./merge.ts";
import { planApply } from "./plan.ts";
import type { Policy } from "./policy.ts";

type Scope = "project" | "local";

/** One plugin in one project. */
export interface CarriedPlugin {
  readonly name: string;
  readonly scope: Scope;
  /** `null` when the record has none, or there is no record. */
  readonly version: string | null;
  /** `drifted`: the project departs from what was applied. `outdated` and `not-applied` need the plugin's folder. */
  readonly status: "ok" | "drifted" | "outdated" | "not-applied";
  /** Each difference, as a clause. No value of the project's own is shown, since it may be a secret. */
  readonly differences: readonly string[];
}

/** The plugins that were applied to a project. */
export interface FleetProject {
  readonly project: string;
  readonly plugins: readonly CarriedPlugin[];
  /** Why it could not be read. */
  readonly error?: string;
}

/** What a project's records say was applied, beside what its files hold now and what `policies` want today. */
export function surveyProject(source: Source, path: string, policies: readonly Policy[] = []): FleetProject {
  const project = Entry.open(source, path);

  function carriedIn(scope: Scope): CarriedPlugin[] {
    const record = readRecord(placesOf(scope, project).record);
    return record.plugins.map(({ name, version = null }) => {
      const policy = policies.find(({ spec }) => spec.name === name);
      const release = newestOf(policy?.target ?? parseTarget("latest"));
      const drift = driftOf(project, scope, record, name, release);
      const due = policy && pending(policy, scope, drift);
      const differences = [...drift.values(), ...due?.kept ?? [], ...due?.changes ?? []];
      const status = drift.size > 0 || due?.kept.length ? "drifted" : due?.changes.length ? "outdated" : "ok";
      return { name, scope, version, status, differences };
    });
  }

  /** What `apply` would change or leave, apart from the drift that is known. */
  function pending(policy: Policy, scope: Scope, drift: Drift): { kept: string[]; changes: string[] } {
    if (drift.has(WHOLE_FILE)) return { kept: [], changes: [] };
    const plan = planApply(source, { project: path, plugin: policy.plugin.path, scope }, policy);
    const news = plan.changes.filter((change) => !drift.has(slotOf(change)));
    const changes = news.filter(({ action }) => action !== "kept")
      .map((change) => `apply would ${VERBS[change.action]} ${settingName(change)}`);
    const blocks = plan.files.filter((file) => file.status !== "unchanged" && file.path.endsWith(".md"));
    return {
      kept: news.filter(({ action, dropped }) => action === "kept" && !dropped)
        .map((change) => `${settingName(change)} is set differently${change.by ? ` by ${change.by}` : ""}`),
      changes: [...changes, ...blocks.map((file) => `apply would update the block in ${project.at(file.path).name}`)],
    };
  }

  try {
    if (!project.isFolder) throw new UsageError(`there is no folder ${path}`);
    const carried = [...carriedIn("project"), ...carriedIn("local")];
    const absent = policies.map(({ spec }) => spec.name).filter((name) => !carried.some((each) => each.name === name))
      .map((name): CarriedPlugin => ({
        name,
        scope: "project",
        version: null,
        status: "not-applied",
        differences: [],
      }));
    return { project: path, plugins: [...carried, ...absent] };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { project: path, plugins: [], error: error.message };
  }
}

const VERBS = { added: "add", updated: "update", removed: "remove", kept: "keep" };
const WHOLE_FILE = "file";

/** Clauses, by the setting or the thing that each is about. */
type Drift = ReadonlyMap<string, string>;

function driftOf(project: Entry, scope: Scope, record: AppliedRecord, plugin: string, release: Release): Drift {
  const places = placesOf(scope, project);
  const files = settingsFilesIn({ scope: "project", folder: places.folder, project });
  const own = files.find(({ file }) => file === places.settings);
  const claims = record.claims.filter((claim) => claim.plugin === plugin);
  const [flaw] = own ? whyIgnored(own, release) : [];
  const fault = flaw ? `is ignored by Claude Code, because ${flaw.reason}` : !own && claims.length > 0 && "is missing";
  if (fault) return new Map([[WHOLE_FILE, `${places.settings.name} ${fault}`]]);

  const layers = readSettings(files, release);
  const origin = (...path: string[]): string | undefined =>
    layers.find(({ json }) => valueAt(json.value, ...path) !== undefined)?.file.name;
  const drift = new Map<string, string>();
  const valueOf = valuesIn(own?.json.value);
  for (const claim of claims) {
    const found = valueOf(claim);
    const keys = claim.path.map(String);
    const isOverridden = !isItem(claim) && ![undefined, places.settings.name].includes(origin(...keys)) &&
      !isMetBy(claim, setting(layers, ...keys));
    const how = found === undefined
      ? "was removed"
      : !isMetBy(claim, found)
      ? "was changed"
      : isOverridden && `is overridden in ${origin(...keys)}`;
    if (how) drift.set(slotOf(claim), `${settingName(claim)} ${how}`);
  }
  for (const [id] of layers.flatMap(({ json }) => entriesOf(valueAt(json.value, "enabledPlugins")))) {
    const path = ["enabledPlugins", id];
    if (!id.startsWith(`${plugin}@`) || setting(layers, ...path) !== false) continue;
    drift.set(slotOf({ path, value: true }), `the plugin is disabled in ${origin(...path)}`);
  }
  const hookSwitch = switchAgainst("plugin", layers);
  if (hookSwitch) drift.set(hookSwitch, `${hookSwitch} in ${origin(hookSwitch)} turns the guard off`);
  for (const { path, name, text = "" } of places.instructions) {
    const block = findBlock(path, text, plugin);
    if (block && isEdited(block)) drift.set(path, `the block in ${name} was edited`);
  }
  return drift;
}
