import process from "node:process";
import { checkPaths, type Flags, showReport } from "../check_paths.ts";
import { fails } from "../../core/lint/mod.ts";
import {
  type Command,
  dryRunOption,
  examples,
  formatOption,
  Option,
  platformOption,
  repeatable,
  targetOption,
} from "../command.ts";

export function define(command: Command): void {
  command.argument("[path...]", "a plugin, a marketplace, a project, a folder that contains several, or single files", [
    ".",
  ])
    .addOption(targetOption())
    .addOption(platformOption())
    .addOption(formatOption("sarif", "github"))
    .option("--strict", "exit with 1 on warnings too")
    .option("--verbose", "print each finding in full, without grouping similar ones")
    .option("--fix", "apply the fixes that change nothing on the newest release")
    .option("--unsafe-fixes", "also apply fixes that make an ignored plugin, agent, hook or restriction take effect")
    .addOption(dryRunOption())
    .option("--disable <rule-id>", "switch a rule off; RULE:GLOB does so for some files (repeatable)", repeatable)
    .option("--ignore <glob>", "skip the paths that match (repeatable)", repeatable)
    .option(
      "--base <ref>",
      "warn if a plugin changed since this git ref but its version did not (default: the version's tag)",
    )
    .option("--since <ref>", "report only the findings that this git branch, tag or commit did not have")
    .option("--baseline <file>", "hide the known findings that this file lists")
    .option("--update-baseline", "write the current findings to the --baseline file")
    .addOption(
      new Option("--watch", "check again whenever a file changes, until Ctrl-C").conflicts([
        "dryRun",
        "updateBaseline",
      ]),
    )
    .addHelpText(
      "after",
      examples(
        "check team-kit",
        "check .claude/settings.json team-kit/agents/scout.md",
        "check --watch",
        'check --target "last 30" --fix',
        "check --base origin/main --strict",
        "check --since origin/main",
        "check --baseline muster-baseline.json --update-baseline",
      ),
    )
    .action(run);
}

async function run(paths: readonly string[], flags: Flags): Promise<void> {
  if (flags.watch) return (await import("../check_watch.ts")).watchPaths(paths, flags);
  const checked = await checkPaths(paths, flags);
  showReport(checked, flags);
  if (fails(checked.report.findings, flags.strict)) process.exitCode = 1;
}
