import process from "node:process";
import { check } from "../../core/check/check.ts";
import { fails } from "../../core/check/finding.ts";
import { renderFindings } from "../../core/report/findings_pretty.ts";
import { type Command, examples, formatOption, targetOption } from "../command.ts";
import { disk, existingFolder } from "../disk.ts";
import { thisMachine } from "../installed.ts";
import { palette, print, printJson, tellNotes } from "../terminal.ts";

interface Flags {
  target?: string;
  format: string;
  strict?: boolean;
  verbose?: boolean;
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin, a marketplace, a project, or a tree that holds several", ".")
    .addOption(targetOption())
    .addOption(formatOption())
    .option("--strict", "exit with 1 on warnings too")
    .option("--verbose", "print each finding in full, even a fault that repeats")
    .addHelpText("after", examples("check team-kit", 'check . --target "last 30" --format json'))
    .action(run);
}

function run(dir: string, flags: Flags): void {
  const report = check(disk, { ...thisMachine, dir: existingFolder(dir), target: flags.target });
  tellNotes(report.notes);
  if (flags.format === "json") printJson(report);
  else print(renderFindings(report, { palette: palette(), verbose: flags.verbose }));
  if (fails(report.findings, flags.strict)) process.exitCode = 1;
}
