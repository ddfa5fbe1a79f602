import { UsageError } from "../../core/base/mod.ts";
import { planApply } from "../../core/changes/mod.ts";
import { APPLY_SCOPES, type ApplyScope } from "../../core/generate/mod.ts";
import { applyReport } from "../../core/render/mod.ts";
import { type Command, DRY_RUN_NOTE, dryRunOption, examples, formatOption, Option } from "../command.ts";
import { configFolder } from "../config_folder.ts";
import { disk, existingFolder } from "../disk.ts";
import { palette, print, printJson, tell, tellNotes } from "../terminal.ts";
import { carryOut } from "../write.ts";

interface Flags {
  scope: ApplyScope;
  remove?: boolean;
  name?: string;
  claudeMd?: boolean;
  home?: string;
  dryRun?: boolean;
  format: string;
}

export function define(command: Command): void {
  command.argument("<project>", "the project that gets the policy")
    .argument("[dir]", "a plugin with a muster.yaml", ".")
    .addOption(
      new Option("--scope <scope>", "whose settings: the team's, yours in this project, or yours everywhere")
        .choices(APPLY_SCOPES).default("project"),
    )
    .addOption(new Option("--remove", "remove what apply added, and nothing else").conflicts("claudeMd"))
    .option("--name <name>", "with --remove: the name of a plugin that was renamed or is gone")
    .option("--claude-md", "also keep the delegation rules in a marked block of CLAUDE.md")
    .option("--no-claude-md", "remove that block")
    .option("--home <dir>", "the home directory to use (default: yours; CLAUDE_CONFIG_DIR then replaces ~/.claude)")
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples("apply ../shop", "apply . tools/kit --claude-md", "apply ../shop --scope local --remove"),
    )
    .action(run);
}

function run(project: string, dir: string, flags: Flags): void {
  const { scope, remove, name, claudeMd, dryRun = false } = flags;
  if (name !== undefined && !remove) throw new UsageError("--name goes only with --remove");
  const applied = planApply(disk, {
    project: existingFolder(project),
    plugin: existingFolder(dir),
    configFolder: configFolder(flags.home),
    ...{ scope, remove, name, claudeMd },
  });
  const listing: string[] = [];
  carryOut(applied.plan, { dryRun, list: (line) => listing.push(line) });

  const { files, changes, stopped, notes } = applied;
  if (flags.format === "json") {
    return printJson({ plugin: applied.name, scope, dryRun, files, changes, stopped, notes });
  }
  const report = applyReport(applied, palette());
  if (report.length > 0) print(`${report.join("\n")}\n`);
  listing.forEach((line) => print(line));
  tellNotes(notes);
  if (dryRun) tell(DRY_RUN_NOTE);
}
