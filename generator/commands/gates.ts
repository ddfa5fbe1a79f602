import { code } from "../../core/base/text.ts";
import { renderGates } from "../../core/render/gates.ts";
import { searchGates } from "../../core/tables/gates/search.ts";
import { type Command, examples, formatOption } from "../command.ts";
import { palette, print, printJson, tellNotes } from "../terminal.ts";

export function define(command: Command): void {
  command.argument("[text...]", "words that must all occur; a version finds what changed in that release")
    .addOption(formatOption())
    .addHelpText("after", examples("gates depth", "gates 2.1.217 --format json"))
    .action(run);
}

function run(words: string[], { format }: { format: string }): void {
  const gates = searchGates(words.join(" "));
  if (format === "json") printJson({ gates });
  else if (gates.length > 0) print(renderGates(gates, { palette: palette() }));
  if (gates.length === 0) tellNotes([`No gate matches ${code(words.join(" "))}. Without a text, all are listed.`]);
}
