import { compat } from "../../core/queries/mod.ts";
import { renderCompat, renderCompatHtml, renderCompatMarkdown } from "../../core/render/mod.ts";
import { type Command, examples, formatOption, platformOption, type TargetFlags, targetOption } from "../command.ts";
import { disk, existingFolder } from "../disk.ts";
import { targetOptions } from "../installed.ts";
import { palette, print, printJson, tellNotes, width } from "../terminal.ts";

interface Flags extends TargetFlags {
  format: string;
  verbose?: boolean;
  allReleases?: boolean;
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin, a marketplace, a project, or a folder that contains several", ".")
    .addOption(targetOption("every known release"))
    .addOption(platformOption())
    .addOption(formatOption("markdown", "html"))
    .option(
      "--all-releases",
      "also list errors and differences outside the target that muster.yaml or plugin.json states",
    )
    .option("--verbose", "list every plugin that differs, and do not shorten long text")
    .addHelpText("after", examples("compat team-kit", 'compat . --target "last 100" --format html > compat.html'))
    .action(run);
}

function run(dir: string, flags: Flags): void {
  const { target, format, verbose } = flags;
  const allReleases = flags.allReleases || target !== undefined;
  const matrix = compat(disk, { ...targetOptions(flags), dir: existingFolder(dir), target });
  tellNotes(matrix.notes);
  if (format === "json") printJson(matrix);
  else if (format === "html") print(renderCompatHtml(matrix));
  else if (format === "markdown") print(renderCompatMarkdown(matrix, { allReleases }));
  else print(renderCompat(matrix, { palette: palette(), width: width(), verbose, allReleases }));
}
