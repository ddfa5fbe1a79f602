import { pathInRepository } from "../disk.ts";
import { join } from "../../core/base/mod.ts";
import { realPath } from "../git.ts";
import { type Earlier, onlyNew } from "../../core/lint/mod.ts";
import process from "node:process";
import { relative, UsageError } from "../../core/base/mod.ts";
import { baselineText, check, fails, readBaseline, type Report, withoutBaseline } from "../../core/lint/mod.ts";
import { renderFindings, renderGithub, renderJobSummary, toSarif } from "../../core/render/mod.ts";
import {
  type Command,
  dryRunOption,
  examples,
  formatOption,
  platformOption,
  repeatable,
  type TargetFlags,
  targetOption,
} from "../command.ts";
import { absolute, disk, existingFolder } from "../disk.ts";
import { Repository } from "../git.ts";
import { targetOptions } from "../installed.ts";
import { addToJobSummary } from "../job_summary.ts";
import { palette, print, printJson, tellNotes } from "../terminal.ts";

interface Flags extends TargetFlags {
  format: string;
  strict?: boolean;
  verbose?: boolean;
  fix?: boolean;
  unsafeFixes?: boolean;
  dryRun?: boolean;
  disable?: string[];
  ignore?: string[];
  base?: string;
  since?: string;
  baseline?: string;
  updateBaseline?: boolean;
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin, a marketplace, a project, or a folder that contains several", ".")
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
    .addHelpText(
      "after",
      examples(
        "check team-kit",
        'check --target "last 30" --fix',
        "check --base origin/main --strict",
        "check --since origin/main",
        "check --baseline muster-baseline.json --update-baseline",
      ),
    )
    .action(run);
}

async function run(dir: string, flags: Flags): Promise<void> {
  const { target, disable, ignore } = flags;
  const folder = existingFolder(dir);
  const history = historyOf(folder, flags);
  const options = {
    ...targetOptions(flags),
    dir: folder,
    target,
    disable,
    ignore,
    history,
    isTracked: history?.isTracked,
  };
  const accept = await baselineFilter(flags);
  const earlier = flags.since === undefined ? undefined : await earlierFiles(folder, flags.since);
  if (flags.fix || flags.unsafeFixes) {
    const { fixFiles } = await import("../check_writes.ts");
    fixFiles({ ...options, unsafe: flags.unsafeFixes }, flags.dryRun);
  }
  const found = accept(check(disk, options));
  const report = earlier ? onlyNew(found, earlier, options) : found;
  tellNotes(report.notes);
  if (flags.format === "json") printJson(report);
  else if (flags.format === "sarif") printJson(toSarif(report, { prefix: pathInRepository(options.dir) }));
  else if (flags.format === "pretty") print(renderFindings(report, { palette: palette(), verbose: flags.verbose }));
  else {
    const place = { prefix: pathInRepository(options.dir) };
    if (report.findings.length > 0) print(renderGithub(report, place));
    addToJobSummary("muster check", renderJobSummary(report, place));
  }
  if (fails(report.findings, flags.strict)) process.exitCode = 1;
}

async function earlierFiles(folder: string, name: string): Promise<Earlier> {
  const { pastOf } = await import("../past_files.ts");
  const { source, moved } = pastOf(folder, name);
  const real = realPath(folder);
  return { name, source, nameNow: (file) => relative(real, moved.get(join(real, file)) ?? join(real, file)) || "." };
}

function historyOf(folder: string, { base }: Flags): Repository | undefined {
  const repository = Repository.around(folder);
  if (base === undefined) return repository;
  if (!repository) throw new UsageError(`--base needs a git repository, and ${folder} is not in one`);
  repository.compareWith(base);
  return repository;
}

/** Reads the baseline before any file is fixed, so that a wrong one stops the run with nothing written. */
async function baselineFilter({ baseline, updateBaseline, dryRun }: Flags): Promise<(report: Report) => Report> {
  if (baseline === undefined) {
    if (updateBaseline) throw new UsageError("--update-baseline needs --baseline FILE");
    return (report) => report;
  }
  if (updateBaseline) {
    const { requireReplaceable, writeBaseline } = await import("../check_writes.ts");
    requireReplaceable(baseline);
    return (report) => {
      const text = baselineText(report);
      writeBaseline(baseline, text, dryRun);
      return withoutBaseline(report, readBaseline(text));
    };
  }
  if (!disk.stat(absolute(baseline))) {
    throw new UsageError(
      `there is no baseline ${baseline}; add --update-baseline to write it from the current findings`,
    );
  }
  const accepted = readBaseline(disk.read(baseline));
  return (report) => withoutBaseline(report, accepted);
}
