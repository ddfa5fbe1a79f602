import os from "node:os";
import process from "node:process";
import { printable, UsageError } from "../../core/base/mod.ts";
import { hasGuard } from "../../core/generate/mod.ts";
import { type DoctorLine, GUARD_OFF, GUARD_VARIABLES, renderDoctor } from "../../core/guard/mod.ts";
import { resolveSession, variable } from "../../core/model/mod.ts";
import {
  dataFolders,
  type DoctorSubject,
  doctorSubjects,
  enclosingProject,
  sessionLines,
  versionLine,
} from "../../core/queries/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { newestOf, parseTarget, pluginDataFolder, type Target, tryParseTarget } from "../../core/tables/mod.ts";
import { specIn, statedTarget } from "../../core/workspace/mod.ts";
import { examineGuard } from "../../runtime/guard/doctor.ts";
import { type Command, examples, formatOption, platformOption, type TargetFlags, targetOption } from "../command.ts";
import { configFolder } from "../config_folder.ts";
import { absolute, disk, existingFolder } from "../disk.ts";
import { installedVersion, targetOptions, THIS_PLATFORM, thisMachine } from "../installed.ts";
import { readSessionFlags } from "../session_flags.ts";
import { palette, print, printJson } from "../terminal.ts";

interface Flags extends TargetFlags {
  project?: string;
  home?: string;
  managed?: string;
  format: string;
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin with a muster.yaml, or a project that one was applied to", ".")
    .addOption(targetOption("muster.yaml"))
    .addOption(platformOption("this machine's"))
    .option("--project <dir>", "the project whose settings to check (default: the one you are in)")
    .option("--home <dir>", "the home directory to read user settings from (default: yours)")
    .option("--managed <dir>", "the folder that contains managed-settings.json (default: this system's)")
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples("doctor ../shop", "doctor team-kit", "doctor team-kit --project ../shop --format json"),
    )
    .action(run);
}

function run(dir: string, flags: Flags): void {
  const folder = Entry.open(disk, existingFolder(dir));
  const given = specIn(folder) && folder;
  const { session: described, target: stated } = readSessionFlags(dir, flags);
  const homes = [described.home!, absolute(os.homedir())];
  const project = flags.project === undefined
    ? enclosingProject(given ? folder.at(absolute(".")) : folder, homes, given)
    : folder.at(existingFolder(flags.project));
  // The question is what a plain `claude` in the project gets.
  const options = { ...described, cwd: project.path, pluginDirs: [], cwdIsPlugin: false };
  const installed = installedVersion();
  const running = installed === undefined ? undefined : tryParseTarget("installed", { installed: () => installed });

  /** The installed release, else the target's. The platform is this machine's, unless one is asked for. */
  function onThisMachine(target: Target): Target {
    return { ...running ?? target, platforms: flags.platform ?? [THIS_PLATFORM] };
  }

  function examine(subject: DoctorSubject): DoctorLine[] {
    const { files } = subject;
    const ownTarget = flags.target === undefined && !given && files
      ? statedTarget(files.folder, targetOptions(flags))
      : undefined;
    const isStated = flags.target !== undefined || given || statedTarget(folder, thisMachine);
    const target = ownTarget ?? (isStated ? stated : parseTarget("*", stated));
    const release = newestOf(onThisMachine(target));
    const session = resolveSession(project, options, release);
    const lines = [versionLine(installed, target), ...sessionLines(subject, session, release)];
    if (!files) {
      const message = "Not run, because the plugin's files are not on this machine.";
      return [...lines, { check: "self-test", status: "note", message }];
    }
    if (!hasGuard(files.spec)) return [...lines, GUARD_OFF];
    const { settings } = session;
    const inSession = Object.fromEntries(GUARD_VARIABLES.map((name) => [name, variable(settings, options, name)]));
    const plugins = folder.at(configFolder(flags.home)).at("plugins").path;
    const folders = release.read(pluginDataFolder) ? dataFolders(files.spec, plugins, settings) : [""];
    return [...lines, ...examineGuard(files.folder.path, { ...process.env, ...inSession }, folders)];
  }

  const reports = doctorSubjects(project, options, newestOf(onThisMachine(stated)), given)
    .map((subject) => ({ plugin: subject.name, lines: examine(subject) }));
  if (reports.length === 0) {
    throw new UsageError(
      `${dir} has no muster.yaml, and no plugin was applied or enabled in ${project.path}. ` +
        `Name the folder of a plugin that "muster init" wrote, or run "muster apply" first`,
    );
  }
  const lines = reports.flatMap(({ plugin, lines }) => lines.map((line) => ({ ...line, plugin })));
  const ok = lines.every(({ status }) => status !== "fail");
  const heading = (plugin: string): string => given ? "" : `${palette().bold(printable(plugin))}\n`;
  if (flags.format === "json") printJson({ ok, lines });
  else print(reports.map(({ plugin, lines }) => heading(plugin) + renderDoctor(lines, palette())).join("\n\n"));
  if (!ok) process.exitCode = 1;
}
