import { compat } from "../../core/queries/compat/compat.ts";
import { renderCompat } from "../../core/render/compat_pretty.ts";
import { renderCompatHtml } from "../../core/render/html.ts";
import { renderCompatMarkdown } from "../../core/render/markdown.ts";
import { type Command, examples, formatOption, targetOption } from "../command.ts";
import { disk, existingFolder } from "../disk.ts";
import { thisMachine } from "../installed.ts";
import { palette, print, printJson, tellNotes, width } from "../terminal.ts";

interface Flags {
  target?: string;
  format: string;
  verbose?: boolean;
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin, a marketplace, a project, or a tree that holds several", ".")
    .addOption(targetOption("every known release"))
    .addOption(formatOption("markdown", "html"))
    .option("--verbose", "print every plugin that differs, and cut no text")
    .addHelpText("after", examples("compat team-kit", 'compat . --target "last 100" --format html > compat.html'))
    .action(run);
}

function run(dir: string, { target, format, verbose }: Flags): void {
  const matrix = compat(disk, { ...thisMachine, dir: existingFolder(dir), target });
  tellNotes(matrix.notes);
  if (format === "json") printJson(matrix);
  else if (format === "html") print(renderCompatHtml(matrix));
  else if (format === "markdown") print(renderCompatMarkdown(matrix));
  else print(renderCompat(matrix, { palette: palette(), width: width(), verbose }));
}
