import process from "node:process";
import { relative } from "../../core/base/path.ts";
import { count, printable } from "../../core/base/text.ts";
import { planSync, type PluginSync, type SyncPlan } from "../../core/changes/sync/sync.ts";
import { LOCK_FILE } from "../../core/generate/lock.ts";
import { type Command, DRY_RUN_NOTE, dryRunOption, examples, formatOption, Option } from "../command.ts";
import { absolute, disk, existingFolder } from "../disk.ts";
import { carryOutSync, notesFor, otherMusterText, showHandEdits, shownPath, stepsOf } from "../sync_plan.ts";
import { palette, print, printJson, tell, tellNotes } from "../terminal.ts";
import type { PlannedFile } from "../write.ts";

interface Flags {
  readonly check?: boolean;
  readonly force?: boolean;
  readonly dryRun?: boolean;
  readonly format: "pretty" | "json";
}

/** A plugin as it was found, before anything is written. */
interface Survey {
  readonly plugin: PluginSync;
  readonly steps: readonly PlannedFile[];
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
  const plan = planSync(disk, { dir, force });
  const surveys = plan.plugins.map(survey);
  const list = format === "json" ? () => {} : print;
  const ok = check ? reportDrift(plan, surveys, list) : carryOutSync(plan, { dryRun, list });
  if (format === "json") {
    printJson({ ok, written: ok && !check && !dryRun, plugins: surveys.map((found) => jsonOf(found, dir)) });
  } else if (ok && !check) {
    for (const plugin of plan.plugins) tellNotes(notesFor(plan, plugin, plugin.notes));
    if (dryRun) tell(DRY_RUN_NOTE);
  }
  if (!ok) process.exitCode = 1;
}

function survey(plugin: PluginSync): Survey {
  const steps = stepsOf(plugin);
  // Another Muster's lock differs in its version, which is no drift.
  const compared = plugin.otherMuster ? steps.slice(0, -1) : steps;
  if (plugin.handEdits.length > 0) return { plugin, steps, state: "edited" };
  if (compared.every(({ status }) => status === "unchanged")) return { plugin, steps, state: "current" };
  return { plugin, steps, state: plugin.otherMuster ? "other-version" : "outdated" };
}

function reportDrift(plan: SyncPlan, surveys: readonly Survey[], list: (line: string) => void): boolean {
  for (const { plugin, steps, state } of surveys) {
    tellNotes(notesFor(plan, plugin, plugin.lockNotes));
    showHandEdits(plugin, list);
    if (plugin.otherMuster) {
      const remedy = plugin.otherMuster.newer ? "Upgrade Muster." : `\`muster sync\` moves ${LOCK_FILE} to this one.`;
      if (state === "current") tellNotes([`${otherMusterText(plugin)}. Both derive the same files. ${remedy}`]);
      else list(printable(`${otherMusterText(plugin)}, so it cannot tell whether the files are current. ${remedy}`));
      continue;
    }
    for (const { path, status } of steps) {
      if (status === "unchanged" || plugin.handEdits.some((edit) => shownPath(plugin, edit.path) === path)) continue;
      list(`${palette().yellow(DRIFT[status].padEnd(9))} ${printable(path)}`);
    }
  }
  const states = new Set(surveys.map(({ state }) => state));
  const ok = states.size === 1 && states.has("current");
  if (ok) list(`The derived files of ${count(surveys.length, "plugin")} are current.`);
  else if (states.has("edited")) tell("Move what you want to keep, then run `muster sync --force`.");
  else if (states.has("outdated")) tell("Run `muster sync`.");
  return ok;
}

function jsonOf({ plugin, steps, state }: Survey, dir: string): unknown {
  const fromDir = (file: string): string => relative(dir, absolute(file)) || ".";
  return {
    name: plugin.spec.name,
    folder: fromDir(plugin.folder),
    state,
    otherMuster: plugin.otherMuster ?? null,
    files: steps.map(({ path, status }) => ({ file: fromDir(path), status })),
    handEdits: plugin.handEdits.map(({ path, ...edit }) => ({ file: fromDir(shownPath(plugin, path)), ...edit })),
    notes: [...plugin.lockNotes, ...plugin.notes],
  };
}
