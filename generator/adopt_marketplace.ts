import process from "node:process";
import { count, displayPath, groupBy, listed, printable, shellWord, UsageError } from "../core/base/mod.ts";
import { adoptListed, type ListedAdoption, listedPlugins, outcomesOf } from "../core/changes/mod.ts";
import type { Entry } from "../core/source/mod.ts";
import type { Target } from "../core/tables/mod.ts";
import { DRY_RUN_NOTE } from "./command.ts";
import { shownPath } from "./disk.ts";
import { palette, print, printJson, tell, tellNotes } from "./terminal.ts";
import { withPlan } from "./write.ts";
import { WriteError } from "./write_error.ts";

interface Flags {
  readonly target?: Target;
  readonly platforms?: Target["platforms"];
  readonly guard: boolean;
  readonly only?: readonly string[];
  readonly dryRun?: boolean;
  readonly format: string;
}

const COLOURS = { adopted: "green", unchanged: "dim", skipped: "dim", refused: "red", failed: "red" } as const;

type Result = Omit<ListedAdoption, "status"> & { readonly status: keyof typeof COLOURS };

const PLUGINS_NAMED = 3;

/** Adopts each plugin of the marketplace in a folder, and prints a line for each as it goes. */
export function adoptMarketplace(root: Entry, flags: Flags): void {
  const plugins = listedPlugins(root, flags.only);
  const width = Math.max(...plugins.map(({ name }) => name.length));
  const results = plugins.map((plugin) => {
    const result = adopt(plugin, flags);
    if (flags.format !== "json") print(lineFor(result, root, width));
    return result;
  });
  const json = adoptionJson(root, results, flags);
  if (!json.ok) process.exitCode = 1;
  tellNotes(flags.target?.notes ?? []);
  if (flags.format === "json") return printJson(json);
  const counts = Object.entries(json.summary).flatMap(([status, number]) => number > 0 ? `${number} ${status}` : []);
  print(`\n${count(results.length, "plugin")}: ${counts.join(", ")}.`);
  tellNotes(sharedNotes(results));
  if (root.at(".claude").isFolder) {
    tellNotes(["The .claude/ folder here is left out. To adopt it, pass --into FOLDER."]);
  }
  if (flags.dryRun) tell(DRY_RUN_NOTE);
  else if (json.written) {
    const dir = printable(shellWord(shownPath(root.path)));
    tell(
      `From now on, change plugin.json and hooks/hooks.json in each plugin's muster.yaml, and run \`muster sync ${dir}\`.`,
    );
  }
}

/** What `adopt --format json` prints. Paths are relative to the folder that was named. */
export function adoptionJson(
  root: Entry,
  results: readonly Result[],
  { dryRun }: Pick<Flags, "dryRun">,
): { ok: boolean; written: boolean; summary: Record<string, number>; plugins: unknown[] } {
  const summary = Object.fromEntries(
    Object.keys(COLOURS).map((status) => [status, results.filter((result) => result.status === status).length]),
  );
  const plugins = results.map(({ name, folder, status, reason = null, target = null, plan, notes }) => ({
    name,
    folder: folder === undefined ? null : displayPath(root.path, folder),
    status,
    reason,
    target,
    files: outcomesOf(plan).map(({ path, status }) => ({ file: displayPath(root.path, path), status })),
    notes,
  }));
  return { ok: summary.refused + summary.failed === 0, written: !dryRun && summary.adopted > 0, summary, plugins };
}

function adopt(plugin: Parameters<typeof adoptListed>[1], { dryRun, target, platforms, guard }: Flags): Result {
  try {
    return withPlan((source) => adoptListed(source, plugin, { target, platforms, guard }), { dryRun, list: () => {} });
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof WriteError)) throw error;
    const status = error instanceof WriteError ? "failed" : "refused";
    return { ...plugin, status, reason: error.message, notes: [], plan: { files: [] } };
  }
}

function lineFor({ name, status, reason, folder, target }: Result, root: Entry, width: number): string {
  const shown = `${shownPath(root.path)}/`.replace(/^\.\/$/, "");
  const detail = reason?.replaceAll(`${root.path}/`, () => shown) ?? `${shownPath(folder!)}, for ${target}`;
  return `${palette()[COLOURS[status]](status.padEnd(9))} ${printable(`${name.padEnd(width)}  ${detail}`)}`;
}

/** Each note once, with the plugins that it is about. */
function sharedNotes(results: readonly Result[]): string[] {
  const all = results.flatMap(({ name, notes }) => notes.map((note) => ({ name, note })));
  return [...groupBy(all, ({ note }) => note)].map(([note, about]) =>
    `${about.length > PLUGINS_NAMED ? count(about.length, "plugin") : listed(about.map(({ name }) => name))}: ${note}`
  );
}
