import fs from "node:fs";
import { UsageError } from "../../core/base/errors.ts";
import { displayPath } from "../../core/base/path.ts";
import { planApply } from "../../core/changes/apply/plan.ts";
import type { ApplyStep } from "../../core/changes/apply/steps.ts";
import { APPLY_SCOPES, type ApplyScope } from "../../core/generate/apply_places.ts";
import { applyReport } from "../../core/render/apply.ts";
import { type Command, DRY_RUN_NOTE, dryRunOption, examples, formatOption, Option } from "../command.ts";
import { configFolder } from "../config_folder.ts";
import { absolute, disk, existingFolder } from "../disk.ts";
import { palette, print, printJson, tell, tellNotes } from "../terminal.ts";
import { removeFile, replaceFile, writePlan } from "../write.ts";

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
    .addOption(new Option("--remove", "take back what apply added, and nothing else").conflicts("claudeMd"))
    .option("--name <name>", "with --remove: the name of a plugin that was renamed or is gone")
    .option("--claude-md", "also keep the delegation rules in a marked block of CLAUDE.md")
    .option("--no-claude-md", "take that block out again")
    .option("--home <dir>", "the folder that stands for ~ (default: yours, or CLAUDE_CONFIG_DIR for ~/.claude)")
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
  const plan = planApply(disk, {
    project: existingFolder(project),
    plugin: existingFolder(dir),
    configFolder: configFolder(flags.home),
    ...{ scope, remove, name, claudeMd },
  });
  if (!dryRun) plan.steps.forEach(take);

  const { files, changes, stopped, notes } = plan;
  if (flags.format === "json") return printJson({ plugin: plan.name, scope, dryRun, files, changes, stopped, notes });
  const report = applyReport(plan, palette());
  if (report.length > 0) print(`${report.join("\n")}\n`);
  writePlan(files.map(({ path, status }) => ({ path: displayPath(absolute("."), path), status, text: "" })), {
    dryRun: true,
  });
  tellNotes(notes);
  if (dryRun) tell(DRY_RUN_NOTE);
}

function take(step: ApplyStep): void {
  if (step.action === "write") replaceFile(step.path, step.text);
  else if (step.action === "remove") removeFile(step.path);
  else if (!disk.stat(step.path)?.link && disk.list(step.path).length === 0) fs.rmdirSync(step.path);
}
