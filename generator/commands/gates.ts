import { code } from "../../core/base/mod.ts";
import { renderGates } from "../../core/render/mod.ts";
import { searchGates } from "../../core/tables/mod.ts";
import { type Command, examples, formatOption } from "../command.ts";
import { palette, print, printJson, tellNotes } from "../terminal.ts";

export function define(command: Command): void {
  command.argument(
    "[text...]",
    "words to search for, or a version to see what changed in it (default: list everything)",
  )
    .addOption(formatOption())
    .addHelpText(
      "after",
      "\nA gate is one behaviour of Claude Code, with its value on each release. Where a platform or claude -p\ndiffers, that is shown below it. Windows facts come from the Windows build under Wine, and macOS facts are documented only.",
    )
    .addHelpText("after", examples("gates depth", "gates windows", "gates 2.1.217 --format json"))
    .action(run);
}

function run(words: string[], { format }: { format: string }): void {
  const gates = searchGates(words.join(" "));
  if (format === "json") printJson({ gates });
  else if (gates.length > 0) print(renderGates(gates, { palette: palette() }));
  if (gates.length === 0) tellNotes([`No gate matches ${code(words.join(" "))}. Run "muster gates" to list them all.`]);
}
