import process from "node:process";
import { diff } from "../../core/queries/mod.ts";
import { renderDiff } from "../../core/render/mod.ts";
import { type Command, examples, formatOption, platformOption, type TargetFlags } from "../command.ts";
import { disk, existingFolder } from "../disk.ts";
import { targetOptions } from "../installed.ts";
import { palette, print, printJson, tellNotes, width } from "../terminal.ts";

export function define(command: Command): void {
  command.argument("<from>", 'the release that you run: a version, "latest" or "installed"')
    .argument("<to>", "the release that you move to, newer or older")
    .argument("[dir]", "a plugin, a marketplace, a project, or a folder that contains several", ".")
    .addOption(platformOption())
    .addOption(formatOption())
    .option("--fail-on-loss", "exit with 1 when the files lose something")
    .addHelpText("after", examples("diff installed latest team-kit", "diff installed latest --fail-on-loss"))
    .action(run);
}

function run(
  from: string,
  to: string,
  dir: string,
  flags: TargetFlags & { format: string; failOnLoss?: boolean },
): void {
  const result = diff(disk, from, to, { ...targetOptions(flags), dir: existingFolder(dir) });
  tellNotes(result.notes);
  if (flags.format === "json") printJson(result);
  else print(renderDiff(result, { palette: palette(), width: width() }));
  if (flags.failOnLoss && result.losses?.length) process.exitCode = 1;
}
