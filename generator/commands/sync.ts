import process from "node:process";
import { count, join, printable, relative } from "../../core/base/mod.ts";
import { outcomesOf, type Planned, planSync, type PluginSync, type SyncPlan } from "../../core/changes/mod.ts";
import { LOCK_FILE } from "../../core/generate/mod.ts";
import { type Command, DRY_RUN_NOTE, dryRunOption, examples, formatOption, Option } from "../command.ts";
import { disk, existingFolder, shownPath } from "../disk.ts";
import { Repository } from "../git.ts";
import { canSync, notesFor, otherMusterText, reportSync, showHandEdits } from "../sync_plan.ts";
import { palette, print, printJson, tell, tellNotes } from "../terminal.ts";
import { withPlan } from "../write.ts";

interface Flags {
  readonly check?: boolean;
  readonly force?: boolean;
  readonly dryRun?: boolean;
  readonly format: "pretty" | "json";
}

/** A plugin as it was found, before anything is written. */
interface Status {
  readonly plugin: PluginSync;
  readonly outcomes: ReturnType<typeof outcomesOf>;
  readonly state: "current" | "outdated" | "edited" | "other-version";
}

const DRIFT = { created: "missing", changed: "outdated", removed: "obsolete" };

export function define(command: Command): void {
  command
    .argument("[dir]", "a plugin's folder, or one with plugins below it", ".")
    .addOption(
      new Option("--check", "write nothing, and exit with 1 if a derived file is not current").conflicts("force"),
    )
    .option("--force", "overwrite derived files that were edited by hand")
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText("after", examples("sync team-kit", "sync --check"))
    .action(sync);
}

function sync(folder: string, { check, force, dryRun, format }: Flags): void {
  const dir = existingFolder(folder);
  const list = format === "json" ? () => {} : print;
  const options = { dir, force, isTracked: Repository.around(dir)?.isTracked };
  const plan = check
    ? planSync(disk, options)
    : withPlan((source) => planSync(source, options), { dryRun, list, accepts: (sync) => canSync(sync) });
  const statuses = plan.plugins.map(statusOf);
  const ok = check ? reportDrift(plan, statuses, list) : reportSync(plan, { dryRun, list });
  if (format === "json") {
    printJson({ ok, written: ok && !check && !dryRun, plugins: statuses.map((found) => jsonOf(found, dir)) });
  } else if (ok && !check) {
    for (const plugin of plan.plugins) tellNotes(notesFor(plan, plugin, plugin.notes));
    if (dryRun) tell(DRY_RUN_NOTE);
  }
  if (!ok) process.exitCode = 1;
}

function statusOf(plugin: PluginSync & Planned): Status {
  const outcomes = outcomesOf(plugin.plan);
  // Another Muster's lock differs in its version, which is no drift.
  const compared = plugin.otherMuster ? outcomes.slice(0, -1) : outcomes;
  if (plugin.handEdits.length > 0) return { plugin, outcomes, state: "edited" };
  if (compared.every(({ status }) => status === "unchanged")) return { plugin, outcomes, state: "current" };
  return { plugin, outcomes, state: plugin.otherMuster ? "other-version" : "outdated" };
}

function reportDrift(plan: SyncPlan, statuses: readonly Status[], list: (line: string) => void): boolean {
  for (const { plugin, outcomes, state } of statuses) {
    tellNotes(notesFor(plan, plugin, plugin.lockNotes));
    showHandEdits(plugin, list);
    if (plugin.otherMuster) {
      const remedy = plugin.otherMuster.newer
        ? "Upgrade Muster."
        : `\`muster sync\` updates ${LOCK_FILE} to this version.`;
      if (state === "current") tellNotes([`${otherMusterText(plugin)}. Both derive the same files. ${remedy}`]);
      else list(printable(`${otherMusterText(plugin)}, so it cannot tell whether the files are current. ${remedy}`));
      continue;
    }
    for (const { path, status } of outcomes) {
      if (status === "unchanged" || plugin.handEdits.some((edit) => join(plugin.folder, edit.path) === path)) continue;
      list(`${palette().yellow(DRIFT[status].padEnd(9))} ${printable(shownPath(path))}`);
    }
  }
  const states = new Set(statuses.map(({ state }) => state));
  const ok = states.size === 1 && states.has("current");
  if (ok) list(`The derived files of ${count(statuses.length, "plugin")} are current.`);
  else if (states.has("edited")) {
    tell("Move the edits that you want to keep into muster.yaml, then run `muster sync --force`.");
  } else if (states.has("outdated")) tell("Run `muster sync`.");
  return ok;
}

function jsonOf({ plugin, outcomes, state }: Status, dir: string): unknown {
  const fromDir = (file: string): string => relative(dir, file) || ".";
  return {
    name: plugin.spec.name,
    folder: fromDir(plugin.folder),
    state,
    otherMuster: plugin.otherMuster ?? null,
    files: outcomes.map(({ path, status }) => ({ file: fromDir(path), status })),
    handEdits: plugin.handEdits.map(({ path, ...edit }) => ({ file: fromDir(join(plugin.folder, path)), ...edit })),
    notes: [...plugin.lockNotes, ...plugin.notes],
  };
}
