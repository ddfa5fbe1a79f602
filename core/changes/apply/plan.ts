import { UsageError } from "../../base/errors.ts";
import { sameData } from "../../base/same_data.ts";
import { shellWord } from "../../base/shell_word.ts";
import { listed } from "../../base/text.ts";
import { compareText, textAt } from "../../base/values.ts";
import {
  type ApplyScope,
  editableText,
  managedPlacesOf,
  managedRecordsIn,
  type Places,
  placesOf,
} from "../../generate/apply_places.ts";
import {
  type AppliedRecord,
  readRecord,
  recordText,
  type Setting,
  slotOf,
  tryReadRecord,
} from "../../generate/apply_record.ts";
import { enablingInPlace, offeringMarketplace, pathInside, settingsOf } from "../../generate/policy.ts";
import { installId, marketplaceName } from "../../generate/spec/repository.ts";
import { readManifest } from "../../model/plugins/manifest.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { parseJson } from "../../syntax/json.ts";
import { specIn } from "../../workspace/stated_target.ts";
import { type FileEdit, outcomesOf, type Planned } from "../plan.ts";
import { requiredSpec } from "../sync/sync.ts";
import { blockBody, type BlockRequest, editInstructions } from "./instructions.ts";
import { mergeSettings, type SettingChange } from "./merge.ts";
import { dropInNotes } from "./drop_in.ts";
import { type Policy, readPolicy } from "./policy.ts";
import { refuseFlawed } from "./refusal.ts";
import { type ApplyStep, orderedPlan, stepsOf } from "./steps.ts";
import { type StoppedAgent, stoppedAgents } from "./stopped.ts";

/** What to apply, and where. Paths are absolute. */
export interface ApplyOptions {
  /** The folder with the `muster.yaml`. */
  readonly plugin: string;
  /** The folder whose settings get the policy. */
  readonly project: string;
  /** Default: `project`. `managed` writes `settings/managed.json` as a drop-in file of managed settings. */
  readonly scope?: ApplyScope | "managed";
  /** The folder that holds `managed-settings.json`. The `managed` scope needs it. */
  readonly managedFolder?: string;
  /** The folder that is usually `~/.claude`. The `user` scope needs it. */
  readonly configFolder?: string;
  /** Take back what was added. Default: `false`. */
  readonly remove?: boolean;
  /** With `remove`, the name that the plugin was applied under. Default: that of the plugin in `plugin`. */
  readonly name?: string;
  /** Whether to keep the delegation rules in CLAUDE.md. Default: only if they are there. */
  readonly claudeMd?: boolean;
}

/** What `apply` would do. */
export interface ApplyPlan {
  /** The name of the plugin whose policy is applied or removed. */
  readonly name: string;
  /** To be taken in this order. After any of them, a new plan completes the job. */
  readonly steps: readonly ApplyStep[];
  /** What becomes of each file that `apply` looks after. */
  readonly files: readonly {
    readonly path: string;
    readonly status: "created" | "changed" | "unchanged" | "removed";
  }[];
  /** What becomes of each setting of the policy. */
  readonly changes: readonly SettingChange[];
  /** The project's own agents that the policy would stop. */
  readonly stopped: readonly StoppedAgent[];
  /** What to tell the user, a sentence each. */
  readonly notes: readonly string[];
}

/** An `ApplyPlan`, with its changes on disk. */
export interface PlannedApply extends ApplyPlan, Planned {
  /** Whether nothing would change, apart from the plugin's version in the record. */
  readonly upToDate: boolean;
}

/** What one plugin is to have in a scope. Without `stays` it leaves the record. */
interface Goal extends Pick<BlockRequest, "name" | "formerName" | "wanted" | "body"> {
  readonly settings: readonly Setting[];
  readonly stays?: AppliedRecord["plugins"][number];
}

interface Setup {
  readonly scope: ApplyScope | "managed";
  /** The folder that the scope's files lie in or below. */
  readonly base: Entry;
  readonly project: Entry;
  readonly plugin: Entry;
  readonly places: Places;
  readonly record: AppliedRecord;
  /** The other records that share the scope's folder. The last to leave removes it. */
  readonly siblings: readonly AppliedRecord[];
  /** The plugin's path from the project, where the record may hold it. */
  readonly folder?: string;
}

/**
 * Plans the merge of a plugin's policy into settings, or its removal. Nothing is written.
 *
 * @param policy The plugin's policy for the scope, if it was read beforehand for many projects.
 * @throws {UsageError} when the policy is stale, or a file cannot be edited safely or would be ignored.
 */
export function planApply(source: Source, options: ApplyOptions, policy?: Policy): PlannedApply {
  const project = Entry.open(source, options.project);
  const plugin = project.at(options.plugin);
  if (options.remove) {
    const names = options.name === undefined ? namesOf(plugin) : [options.name];
    return planRemoval(setupOf(project, options, names), names, options.name);
  }
  policy ??= readPolicy(plugin, options.scope);
  return planMerge(setupOf(project, options, [policy.spec.name]), policy, options.claudeMd);
}

/** `names` are those that the plugin may have been applied under, the likeliest first. */
function setupOf(project: Entry, options: ApplyOptions, names: readonly string[]): Setup {
  const { scope = "project" } = options;
  const plugin = project.at(options.plugin);
  const key = scope === "user" ? "configFolder" : "managedFolder";
  if (!isInProject(scope) && options[key] === undefined) throw new UsageError(`the ${scope} scope needs a ${key}`);
  const base = isInProject(scope) ? project : project.at(options[key]!);
  const choices = scope === "managed"
    ? [...names, ""].map((name) => managedPlacesOf(base, name))
    : [placesOf(scope, base)];
  const places = choices.find(({ record }) => record.stat) ?? choices[0];
  const records = isInProject(scope)
    ? [placesOf("project", base).record, placesOf("local", base).record]
    : scope === "managed"
    ? managedRecordsIn(base)
    : [];
  return {
    ...{ scope, base, project, plugin, places },
    record: readRecord(places.record),
    siblings: records.filter((file) => file !== places.record).map(tryReadRecord),
    folder: isInProject(scope) ? pathInside(project, plugin) : undefined,
  };
}

function planMerge(setup: Setup, policy: Policy, claudeMd: boolean | undefined): PlannedApply {
  const { scope, base, project, places, folder } = setup;
  const { plugin, spec, target, body } = policy;
  const { name, version } = spec;
  const enabling = isInProject(scope) ? enablingInPlace(plugin, spec, project) : undefined;
  const settings = settingsOf({ ...policy.settings, ...enabling });
  const before = editableText(places.settings);
  if (before?.trim()) refuseFlawed(places.settings.path, before, target);

  const formerName = recordedName(setup, [name]) ?? name;
  const stays = { name, version, folder };
  const plan = planGoal(setup, { name, formerName, settings, wanted: claudeMd, body, stays });
  const kept = new Set(plan.changes.filter(({ action }) => action === "kept").map(slotOf));
  const inForce = settings.filter((each) => !kept.has(slotOf(each)));
  const personal = scope !== "local" ? [] : [places.settings, ...places.instructions]
    .filter((file) => plan.files.some(({ path, status }) => path === file.path && status === "created"));
  return {
    ...plan,
    // Through the policy's entries, so that the plugin's agents are parsed once for all projects.
    stopped: stoppedAgents(plugin.at(project.path), plugin, inForce, target),
    notes: [
      ...plan.notes,
      ...policy.notes,
      ...scope === "managed" ? dropInNotes(base, places.settings, inForce, target) : [],
      ...personal.map(({ path }) => `${path} is a personal file: make sure that git ignores it.`),
      ...enabling || spec.repository !== undefined ? [] : [installAdvice(policy)],
    ],
  };
}

function planRemoval(setup: Setup, names: readonly string[], given: string | undefined): PlannedApply {
  const { scope, plugin, places, record, siblings } = setup;
  const recorded = recordedName(given === undefined ? setup : { ...setup, folder: undefined }, names);
  const name = recorded ?? names[0];
  const known = [record, ...scope === "managed" ? siblings : []].flatMap(({ plugins }) =>
    plugins.map(({ name }) => name)
  );
  const hint = known.length > 0
    ? ` Applied here: ${listed(known)}. Use --name for a plugin that was renamed or is gone.`
    : "";
  if (name === undefined) throw new UsageError(`${plugin.path} contains no plugin.${hint}`);
  const before = editableText(places.settings);
  if (recorded && before?.trim()) refuseFlawed(places.settings.path, before);
  const body = (): string => blockBody(plugin, requiredSpec(plugin));
  const plan = planGoal(setup, { name, formerName: name, settings: [], wanted: false, body });
  return recorded
    ? plan
    : { ...plan, notes: [...plan.notes, `${places.record.path} has no record that ${name} was applied.${hint}`] };
}

function planGoal({ scope, project, places, record: stored, siblings }: Setup, goal: Goal): PlannedApply {
  const { name, formerName, stays } = goal;
  const renamed = (plugin: string): string => plugin === formerName ? name : plugin;
  const record = {
    ...stored,
    plugins: stored.plugins.map((each) => ({ ...each, name: renamed(each.name) })),
    claims: stored.claims.map((claim) => ({ ...claim, plugin: renamed(claim.plugin) })),
  };
  const before = places.settings.text;
  const merged = mergeSettings(before?.trim() ? before : "{}\n", record, name, goal.settings);
  const blank = before?.trim() === "" ? before : record.blank;
  const createdSettings = before === undefined || record.created.includes("settings");
  const emptyText = createdSettings && !places.settings.stat?.link ? undefined : blank ?? merged.text;
  const isEmpty = sameData(parseJson(merged.text).value, {});
  const edits: FileEdit[] = [{
    file: places.settings,
    text: !isEmpty ? merged.text : merged.changes.length > 0 ? emptyText : before,
  }];

  // All managed plugins share one CLAUDE.md.
  const hadInstructions = [record, ...scope === "managed" ? siblings : []]
    .some(({ created }) => created.includes("instructions"));
  const instructions = editInstructions(places, {
    ...goal,
    created: hadInstructions,
    project: isInProject(scope) ? project : undefined,
  });
  if (instructions) edits.push(instructions);

  const created = {
    folder: !places.folder.stat || [record, ...siblings].some(({ created }) => created.includes("folder")),
    settings: createdSettings && edits[0].text !== undefined,
    instructions: instructions
      ? instructions.created && instructions.text !== undefined
      : hadInstructions && places.instructions[0].isFile,
  };
  const after: AppliedRecord = {
    plugins: [...record.plugins.filter((each) => each.name !== name), ...stays ? [stays] : []].sort((a, b) =>
      compareText(a.name, b.name)
    ),
    claims: merged.claims,
    containers: merged.containers,
    created: (["folder", "settings", "instructions"] as const).filter((part) => created[part]),
    blank,
  };
  const plan = orderedPlan(places, stored, after, edits);
  const outcomes = outcomesOf(plan);
  const files = [...edits.map(({ file }) => file), places.record, places.gitignore]
    .flatMap((file) => outcomes.filter(({ path }) => path === file?.path));
  const notes = instructions?.notes ?? [];
  const upToDate = files.every(({ path, status }) =>
    status === "unchanged" || path === places.record.path && withoutVersions(stored) === withoutVersions(after)
  );
  return { plan, name, steps: stepsOf(plan), files, changes: merged.changes, stopped: [], notes, upToDate };
}

function withoutVersions(record: AppliedRecord): string {
  return recordText({ ...record, plugins: record.plugins.map(({ name, folder }) => ({ name, folder })) });
}

function isInProject(scope: Setup["scope"]): scope is "project" | "local" {
  return scope === "project" || scope === "local";
}

function recordedName({ record: { plugins }, folder }: Setup, names: readonly string[]): string | undefined {
  const inSameFolder = plugins.filter((each) => folder !== undefined && each.folder === folder);
  // A run that ended half-way through a change of name leaves both.
  return inSameFolder.find((each) => !names.includes(each.name))?.name ??
    names.find((name) => plugins.some((each) => each.name === name));
}

/** A removal must work with a spec that is no longer valid, so the manifest's name counts too. */
function namesOf(plugin: Entry): string[] {
  const inManifest = textAt(readManifest(plugin).json?.value, "name");
  try {
    return [specIn(plugin)?.name, inManifest].filter((name) => name !== undefined);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return inManifest === undefined ? [] : [inManifest];
  }
}

function installAdvice({ plugin, spec }: Policy): string {
  const folder = offeringMarketplace(plugin, spec)?.folder.path;
  const add = folder === undefined
    ? `add the marketplace ${marketplaceName(spec)}`
    : `run "claude plugin marketplace add ${shellWord(folder)}"`;
  return `These settings do not load the plugin. To install it, ${add}, then run "claude plugin install ${
    installId(spec)
  }". For a team, set "repository" in muster.yaml.`;
}
