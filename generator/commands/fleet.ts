import process from "node:process";
import { readPolicy, surveyProject } from "../../core/changes/mod.ts";
import { renderFleet } from "../../core/render/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { type Command, examples, formatOption, repeatable } from "../command.ts";
import { disk, existingFolder, shownPath } from "../disk.ts";
import { eachProject, projectsOf } from "../projects.ts";
import { palette, print, printJson } from "../terminal.ts";

interface Flags {
  pluginDir?: string[];
  format: string;
}

export function define(command: Command): void {
  command.argument("<projects...>", "folders, or globs in quotes")
    .option(
      "--plugin-dir <dir>",
      "also compare each project with this plugin's current policy (repeatable)",
      repeatable,
    )
    .addOption(formatOption())
    .addHelpText("after", examples('fleet "repos/*"', 'fleet "repos/*" --plugin-dir team-kit --format json'))
    .action(run);
}

function run(args: string[], { pluginDir = [], format }: Flags): void {
  const policies = pluginDir.map((dir) => readPolicy(Entry.open(disk, existingFolder(dir))));
  const projects = eachProject(projectsOf(args), (project) => surveyProject(disk, project, policies));
  if (format === "json") printJson({ projects });
  else print(renderFleet(projects, palette(), shownPath));
  if (projects.some(({ error }) => error !== undefined)) process.exitCode = 1;
}
