import os from "node:os";
import process from "node:process";
import { UsageError } from "../../core/base/mod.ts";
import { GUARD_VARIABLES, renderDoctor } from "../../core/guard/mod.ts";
import { settingsLayers, variable } from "../../core/model/mod.ts";
import { dataFolders, enclosingProject, settingsLine, versionLine } from "../../core/queries/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { pluginDataFolder, releaseAt, tryParseTarget } from "../../core/tables/mod.ts";
import { specIn } from "../../core/workspace/mod.ts";
import { examineGuard } from "../../runtime/guard/doctor.ts";
import { type Command, examples, formatOption, targetOption } from "../command.ts";
import { configFolder } from "../config_folder.ts";
import { absolute, disk, existingFolder } from "../disk.ts";
import { installedVersion } from "../installed.ts";
import { readSessionFlags } from "../session_flags.ts";
import { palette, print, printJson } from "../terminal.ts";

interface Flags {
  target?: string;
  project?: string;
  home?: string;
  managed?: string;
  format: string;
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin with a muster.yaml", ".")
    .addOption(targetOption("muster.yaml"))
    .option("--project <dir>", "the project whose settings to check (default: the one you are in)")
    .option("--home <dir>", "the home directory to read user settings from (default: yours)")
    .option("--managed <dir>", "the folder that contains managed-settings.json (default: this system's)")
    .addOption(formatOption())
    .addHelpText("after", examples("doctor team-kit", "doctor team-kit --project ../shop --format json"))
    .action(run);
}

function run(dir: string, flags: Flags): void {
  const plugin = Entry.open(disk, existingFolder(dir));
  const spec = specIn(plugin);
  if (!spec) throw new UsageError(`${dir} has no muster.yaml: name the folder of a plugin that "muster init" wrote`);
  const { session, target } = readSessionFlags(dir, flags);
  const home = absolute(flags.home ?? os.homedir());
  const project = flags.project === undefined
    ? enclosingProject(plugin.at(absolute(".")), [home, absolute(os.homedir())], plugin)
    : plugin.at(existingFolder(flags.project));

  const installed = installedVersion();
  const running = installed === undefined ? undefined : tryParseTarget("installed", { installed: () => installed });
  const release = releaseAt((running ?? target).to);
  const config = plugin.at(configFolder(flags.home));
  const layers = settingsLayers(project, session, release);
  const inSession = Object.fromEntries(GUARD_VARIABLES.map((name) => [name, variable(layers, session, name)]));
  const folders = release.read(pluginDataFolder) ? dataFolders(spec, config.at("plugins").path, layers) : [""];

  const lines = [
    versionLine(installed, target),
    settingsLine(plugin, spec, project, layers, session),
    ...examineGuard(plugin.path, { ...process.env, ...inSession }, folders),
  ];
  const ok = lines.every(({ status }) => status !== "fail");
  if (flags.format === "json") printJson({ ok, lines });
  else print(renderDoctor(lines, palette()));
  if (!ok) process.exitCode = 1;
}
