import process from "node:process";
import { UsageError } from "../../core/base/mod.ts";
import { type ApplyOptions, planApply, type PlannedApply, type Policy, readPolicy } from "../../core/changes/mod.ts";
import { ALL_SCOPES } from "../../core/generate/mod.ts";
import { applyReport, applySummary, projectLine, type ProjectResult } from "../../core/render/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { specIn } from "../../core/workspace/mod.ts";
import { type Command, DRY_RUN_NOTE, dryRunOption, examples, formatOption, Option } from "../command.ts";
import { configFolder, managedFolder } from "../config_folder.ts";
import { absolute, disk, existingFolder, shownPath } from "../disk.ts";
import { eachProject, isPattern, projectsOf } from "../projects.ts";
import { palette, print, printJson, tell, tellNotes } from "../terminal.ts";
import { withPlan } from "../write.ts";
import { WriteError } from "../write_error.ts";

interface Flags {
  scope: typeof ALL_SCOPES[number];
  remove?: boolean;
  name?: string;
  claudeMd?: boolean;
  home?: string;
  managed?: string;
  check?: boolean;
  dryRun?: boolean;
  format: string;
}

/** What is the same for every project. */
type Job = Omit<ApplyOptions, "project"> & { readonly dryRun: boolean };

export function define(command: Command): void {
  command.usage("[options] <project>... [dir]")
    .argument("[project]", "the project that gets the policy, or a glob in quotes for many")
    .argument("[dir]", "a plugin with a muster.yaml (default: the current folder)")
    .allowExcessArguments()
    .addOption(
      new Option(
        "--scope <scope>",
        "whose settings: the team's, yours in this project, yours everywhere, or the machine's",
      )
        .choices(ALL_SCOPES).default("project"),
    )
    .option("--check", "write nothing, and exit with 1 if applying would change something")
    .addOption(new Option("--remove", "remove what apply added, and nothing else").conflicts("claudeMd"))
    .option("--name <name>", "with --remove: the name of a plugin that was renamed or is gone")
    .option("--claude-md", "also keep the delegation rules in a marked block of CLAUDE.md")
    .option("--no-claude-md", "remove that block")
    .option("--home <dir>", "the home directory to use (default: yours; CLAUDE_CONFIG_DIR then replaces ~/.claude)")
    .option("--managed <dir>", "with --scope managed: the folder of managed settings (default: this system's)")
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples(
        "apply ../shop",
        "apply . tools/kit --claude-md",
        "apply ../shop --scope local --remove",
        'apply "repos/*" team-kit --check',
        "apply --scope managed --managed build/claude-code",
      ),
    )
    .action(() => run(command.args, command.opts<Flags>()));
}

function run(args: readonly string[], flags: Flags): void {
  const { scope, remove, name, claudeMd } = flags;
  if (name !== undefined && !remove) throw new UsageError("--name goes only with --remove");
  if (flags.managed !== undefined && scope !== "managed") {
    throw new UsageError("--managed goes only with --scope managed");
  }
  const { projects, dir } = readArguments(args, scope);
  const isMany = projects.length > 1 || isPattern(projects[0]);
  if (isMany && (scope === "user" || scope === "managed")) {
    throw new UsageError(`--scope ${scope} has one settings file for all projects, so it takes one project at most`);
  }
  const job: Job = {
    plugin: existingFolder(dir),
    configFolder: configFolder(flags.home),
    managedFolder: managedFolder(flags.managed),
    dryRun: Boolean(flags.dryRun || flags.check),
    ...{ scope, remove, name, claudeMd },
  };
  if (isMany) applyToMany(projectsOf(projects), job, flags);
  else applyToOne(existingFolder(projects[0]), job, flags);
}

/** Tells the projects from the plugin's folder. Two arguments are always `PROJECT DIR`. */
function readArguments(args: readonly string[], scope: Flags["scope"]): { projects: readonly string[]; dir: string } {
  // Managed settings belong to no project.
  if (scope === "managed" && args.length < 2 && (args.length === 0 || isPlugin(args[0]))) {
    return { projects: ["."], dir: args[0] ?? "." };
  }
  if (args.length === 0) throw new UsageError('name a project, as in "muster apply ../shop"');
  const last = args.at(-1)!;
  if (args.length === 1) return { projects: args, dir: "." };
  if (args.length > 2 && isPlugin(".") && absolute(last) !== absolute(".")) {
    if (!isPlugin(last)) {
      if (disk.stat(absolute(last)) || isPattern(last)) return { projects: args, dir: "." };
    } else {
      throw new UsageError(
        `both ${last} and the current folder are plugins, so it is not clear which to apply. ` +
          `Add "." at the end for the current folder, or put the projects' glob in quotes`,
      );
    }
  }
  return { projects: args.slice(0, -1), dir: last };
}

function isPlugin(folder: string): boolean {
  try {
    return specIn(Entry.open(disk, absolute(folder))) !== undefined;
  } catch (error) {
    // A removal works with a spec that is no longer valid, and anything else reports it.
    if (error instanceof UsageError) return true;
    throw error;
  }
}

function applyTo(project: string, job: Job, list: (line: string) => void, policy?: Policy): PlannedApply {
  return withPlan((source) => planApply(source, { ...job, project }, policy), { dryRun: job.dryRun, list });
}

function applyToOne(project: string, job: Job, { check, format }: Flags): void {
  const listing: string[] = [];
  const applied = applyTo(project, job, (line) => listing.push(line));
  const { files, changes, stopped, notes, upToDate } = applied;
  const { scope, dryRun } = job;
  if (check && !upToDate) process.exitCode = 1;
  if (format === "json") {
    return printJson({ plugin: applied.name, scope, dryRun, upToDate, files, changes, stopped, notes });
  }
  const report = applyReport(applied, palette());
  if (report.length > 0) print(`${report.join("\n")}\n`);
  listing.forEach((line) => print(line));
  tellNotes(notes);
  if (!check) return dryRun ? tell(DRY_RUN_NOTE) : undefined;
  const rest = applied.steps.length > 0 ? " Applying would only record the plugin's version." : "";
  tell(upToDate ? `Up to date.${rest}` : "Out of date. Run the same command without --check.");
}

function applyToMany(projects: readonly string[], job: Job, { check, format }: Flags): void {
  const { scope, dryRun } = job;
  const policy = job.remove ? undefined : readPolicy(Entry.open(disk, job.plugin), scope);
  let plugin = policy?.spec.name ?? job.name ?? null;

  function resultFor(project: string): ProjectResult {
    try {
      const applied = applyTo(existingFolder(project), job, () => {}, policy);
      const { files, changes, stopped, notes, upToDate } = applied;
      plugin ??= applied.name;
      return { project, status: upToDate ? "unchanged" : "changed", files, changes, stopped, notes };
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof WriteError || "syscall" in Object(error))) throw error;
      return {
        project,
        status: "failed",
        error: (error as Error).message,
        files: [],
        changes: [],
        stopped: [],
        notes: [],
      };
    }
  }

  const results = eachProject(projects, resultFor, (result) => {
    if (format !== "json") print(projectLine(result, dryRun, palette(), shownPath));
  });
  const total = (wanted: ProjectResult["status"]): number => results.filter(({ status }) => status === wanted).length;
  const summary = { changed: total("changed"), unchanged: total("unchanged"), failed: total("failed") };
  if (summary.failed > 0 || check && summary.changed > 0) process.exitCode = 1;
  if (format === "json") return printJson({ plugin, scope, dryRun, summary, projects: results });
  print(`\n${applySummary(summary, dryRun)}`);
  tellNotes(new Set(results.flatMap(({ notes }) => notes)));
  if (dryRun && !check) tell(DRY_RUN_NOTE);
}
