import process from "node:process";
import { UsageError } from "../../core/base/errors.ts";
import { relative } from "../../core/base/path.ts";
import { count } from "../../core/base/text.ts";
import { fix } from "../../core/changes/fix.ts";
import { isSameText, type Plan } from "../../core/changes/plan.ts";
import { baselineText, readBaseline, withoutBaseline } from "../../core/lint/baseline.ts";
import { check, type CheckOptions } from "../../core/lint/check.ts";
import { fails, type Report } from "../../core/lint/finding.ts";
import { renderFindings } from "../../core/render/findings_pretty.ts";
import { renderGithub } from "../../core/render/github.ts";
import { toSarif } from "../../core/render/sarif.ts";
import { Entry } from "../../core/source/entry.ts";
import { repositoryOf } from "../../core/source/repository.ts";
import { type Command, dryRunOption, examples, formatOption, repeatable, targetOption } from "../command.ts";
import { absolute, disk, existingFolder } from "../disk.ts";
import { Repository } from "../git.ts";
import { thisMachine } from "../installed.ts";
import { palette, print, printJson, tell, tellNotes } from "../terminal.ts";
import { carryOut } from "../write.ts";

interface Flags {
  target?: string;
  format: string;
  strict?: boolean;
  verbose?: boolean;
  fix?: boolean;
  unsafeFixes?: boolean;
  dryRun?: boolean;
  disable?: string[];
  ignore?: string[];
  base?: string;
  baseline?: string;
  updateBaseline?: boolean;
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin, a marketplace, a project, or a folder that contains several", ".")
    .addOption(targetOption())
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
    .option("--baseline <file>", "hide the known findings that this file lists")
    .option("--update-baseline", "write the current findings to the --baseline file")
    .addHelpText(
      "after",
      examples(
        "check team-kit",
        'check --target "last 30" --fix',
        "check --base origin/main --strict",
        "check --baseline muster-baseline.json --update-baseline",
      ),
    )
    .action(run);
}

function run(dir: string, flags: Flags): void {
  const { target, disable, ignore } = flags;
  const folder = existingFolder(dir);
  const history = historyOf(folder, flags);
  const options = { ...thisMachine, dir: folder, target, disable, ignore, history };
  const accept = baselineFilter(flags);
  if (flags.fix || flags.unsafeFixes) fixFiles(options, flags);
  const report = accept(check(disk, options));
  tellNotes(report.notes);
  if (flags.format === "json") printJson(report);
  else if (flags.format === "sarif") printJson(toSarif(report, { prefix: fromRepository(options.dir) }));
  else if (flags.format === "pretty") print(renderFindings(report, { palette: palette(), verbose: flags.verbose }));
  else if (report.findings.length > 0) print(renderGithub(report, { prefix: fromRepository(options.dir) }));
  if (fails(report.findings, flags.strict)) process.exitCode = 1;
}

function historyOf(folder: string, { base }: Flags): Repository | undefined {
  const repository = Repository.around(folder);
  if (base === undefined) return repository;
  if (!repository) throw new UsageError(`--base needs a git repository, and ${folder} is not in one`);
  repository.compareWith(base);
  return repository;
}

function fixFiles(options: CheckOptions, { unsafeFixes, dryRun }: Flags): void {
  const { plan, fixed } = fix(disk, { ...options, history: undefined, unsafe: unsafeFixes });
  carryOut(plan, { dryRun, list: tell });
  tell(`${dryRun ? "Would make" : "Made"} ${count(fixed, "fix", "fixes")}.`);
}

/** Reads the baseline before any file is fixed, so that a wrong one stops the run with nothing written. */
function baselineFilter({ baseline, updateBaseline, dryRun }: Flags): (report: Report) => Report {
  if (baseline === undefined) {
    if (updateBaseline) throw new UsageError("--update-baseline needs --baseline FILE");
    return (report) => report;
  }
  if (updateBaseline) {
    return (report) => {
      const text = baselineText(report);
      carryOut(baselinePlan(absolute(baseline), text), { dryRun, list: tell });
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

/** A baseline may be larger than the limit on the files that are checked, so it is read directly. */
function baselinePlan(path: string, text: string): Plan {
  const kind = disk.stat(path)?.kind;
  if (kind && kind !== "file") throw new UsageError(`cannot write ${path}: something other than a file is there`);
  const before = kind ? disk.read(path) : null;
  return { files: [{ path, before, after: isSameText(before, text) ? before : text }] };
}

function fromRepository(folder: string): string {
  const root = repositoryOf(Entry.open(disk, folder));
  return root ? relative(root.path, folder) : "";
}
