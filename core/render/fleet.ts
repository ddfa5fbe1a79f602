import type { Palette } from "../base/palette.ts";
import { count, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import type { CarriedPlugin, FleetProject } from "../changes/apply/fleet.ts";

const MAX_DIFFERENCES = 5;

/** A row for each plugin of each project, with its differences below it, then a line for each plugin. */
export function renderFleet(
  projects: readonly FleetProject[],
  { green, yellow, red, dim, bold }: Palette,
  shown: (path: string) => string,
): string {
  const colours = { ok: green, drifted: red, outdated: yellow, "not-applied": yellow };
  const rows = projects.flatMap(({ project, plugins, error }) => {
    const row = (cells: string[], status: string, details: readonly string[]) => (
      { cells: [shown(project), ...cells].map(printable), status, details }
    );
    if (error !== undefined) return [row(["", ""], red("failed"), [error])];
    if (plugins.length === 0) return [row(["", ""], dim("no plugin applied"), [])];
    return plugins.map((plugin) =>
      row(
        [plugin.scope === "local" ? `${plugin.name} (local)` : plugin.name, versionOf(plugin)],
        colours[plugin.status](plugin.status.replace("-", " ")),
        plugin.differences,
      )
    );
  });
  const head = ["project", "plugin", "version"];
  const widths = head.map((title, at) =>
    rows.reduce((most, { cells }) => Math.max(most, cells[at].length), title.length)
  );
  const padded = (cells: readonly string[]): string => cells.map((cell, at) => cell.padEnd(widths[at] + 2)).join("");
  const byPlugin = groupBy(projects.flatMap(({ plugins }) => plugins), ({ name }) => name);
  return [
    bold(`${padded(head)}status`),
    ...rows.flatMap(({ cells, status, details }) => [
      padded(cells) + status,
      ...details.slice(0, MAX_DIFFERENCES).map((detail) => `  ${printable(detail)}`),
      ...details.length > MAX_DIFFERENCES
        ? [dim(`  and ${details.length - MAX_DIFFERENCES} more (--format json lists all)`)]
        : [],
    ]),
    "",
    `${count(projects.length, "project")}.`,
    ...[...byPlugin].map(([name, all]) => printable(`${name}: ${tally(all)}.`)),
  ].join("\n");
}

function versionOf({ version, status }: CarriedPlugin): string {
  return version ?? (status === "not-applied" ? "" : "unknown");
}

function tally(all: readonly CarriedPlugin[]): string {
  const versions = [...groupBy(all.filter(({ status }) => status !== "not-applied"), versionOf)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([version, group]) => `${group.length} at ${version === "unknown" ? "an unknown version" : version}`);
  const statuses = [...groupBy(all.filter(({ status }) => status !== "ok"), ({ status }) => status)]
    .map(([status, group]) => `${group.length} ${status.replace("-", " ")}`);
  return [versions.join(", "), statuses.join(", ")].filter(Boolean).join("; ");
}
