// Compares `inventory` with the lists that real releases print at start-up, for any folder of plugins or a project.
import process from "node:process";
import { relative } from "../core/base/path.ts";
import { itemsOf, valueAt } from "../core/base/values.ts";
import type { Inventory } from "../core/queries/inventory/entries.ts";
import { inventory } from "../core/queries/inventory/inventory.ts";
import type { SessionStart, Setup } from "../core/queries/verify/run.ts";
import { UsageError } from "../core/base/errors.ts";
import { Entry } from "../core/source/entry.ts";
import { parseTarget } from "../core/tables/releases/target.ts";
import { discover } from "../core/workspace/workspace.ts";
import { Command } from "../generator/command.ts";
import { disk, existingFolder } from "../generator/disk.ts";
import { runOnRelease } from "../generator/harness/run.ts";
import { print } from "../generator/terminal.ts";
import { runTool } from "./tool.ts";

/** For each list of the start-up event, the entries of an inventory that should be in it. */
const LISTS: Readonly<
  Record<string, (inventory: Inventory, observed: readonly string[]) => readonly { id: string }[]>
> = {
  agents: ({ agents }) => agents,
  slash_commands: ({ skills }) => skills.filter(({ invocable }) => invocable),
  // This list also has some commands, such as those that only the user may invoke, so any command is allowed in it.
  skills: ({ skills }, observed) =>
    skills.filter(({ id, invocable, kind }) => invocable && (kind === "skill" || observed.includes(id))),
  mcp_servers: ({ mcpServers }) => mcpServers,
};

/** Hooks change no list, and could keep the session waiting. */
const SETTINGS = JSON.stringify({ disableAllHooks: true });

await runTool(
  new Command("deno task inventory")
    .description("Start one session in a folder with all its plugins, and compare its lists. Exit 1: they differ.")
    .argument("<dir>", "a project, a plugin, or a folder of plugins")
    .argument("<releases...>", "the versions to run")
    .action(run),
);

async function run(dir: string, versions: readonly string[]): Promise<void> {
  const cwd = existingFolder(dir);
  const pluginDirs = discover(Entry.open(disk, cwd), () => false).plugins.map(({ folder }) => folder.path);
  // A plugin with no manifest is named after its folder, so the copy keeps that name.
  const place = `project/${cwd.split("/").at(-1)}`;
  const flags = pluginDirs.flatMap((
    path,
  ) => ["--plugin-dir", `/case/${place}/${relative(cwd, path)}`.replace(/\/$/, "")]);
  for (const version of versions) {
    const [predicted] = inventory(disk, parseTarget(version, { headless: true }), {
      cwd,
      pluginDirs,
      settings: SETTINGS,
    });
    const bare = await startOf(version, {});
    const full = await startOf(version, {
      copy: { [place]: cwd },
      cwd: place,
      args: ["--settings", SETTINGS, ...flags],
    });
    print(`${version}, with ${pluginDirs.length} plugins`);
    for (const [list, entriesIn] of Object.entries(LISTS)) {
      const expected = new Set(entriesIn(predicted, namesIn(full, list)).map(({ id }) => id));
      // An inventory has the built-in agents, and nothing else that is built in.
      const builtIn = list === "agents" ? [] : namesIn(bare, list);
      const observed = new Set(namesIn(full, list).filter((id) => expected.has(id) || !builtIn.includes(id)));
      const differences = [
        ...[...expected].filter((id) => !observed.has(id)).map((id) => `only Muster has ${id}`),
        ...[...observed].filter((id) => !expected.has(id)).map((id) => `only the release has ${id}`),
      ];
      const agreed = [...expected].filter((id) => observed.has(id)).length;
      print([`  ${list}: ${agreed} agree, ${differences.length} differ`, ...differences].join("\n    "));
      if (differences.length > 0) process.exitCode = 1;
    }
  }
}

async function startOf(version: string, setup: Setup): Promise<SessionStart> {
  const { init, stderr, hung } = await runOnRelease(version, { ...setup, timeoutSec: 120 });
  if (!init) throw new UsageError(`${version} ${hung ? "hung" : "did not start"}: ${stderr.trim()}`);
  return init;
}

function namesIn(start: SessionStart, list: string): string[] {
  return itemsOf(start[list]).map((item) => String(valueAt(item, "name") ?? item));
}
