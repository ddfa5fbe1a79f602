import path from "node:path";
import process from "node:process";
import { count, isWithin, printable, shellWord, UsageError } from "../../core/base/mod.ts";
import {
  asStored,
  changesNothing,
  type Planned,
  planRelease,
  publishedVersion,
  type ReleasePlan,
  requiredSpec,
} from "../../core/changes/mod.ts";
import {
  installId,
  type Level,
  LEVELS,
  marketplaceName,
  raise,
  type Spec,
  subjectOf,
  tagOf,
} from "../../core/generate/mod.ts";
import { fails } from "../../core/lint/mod.ts";
import { renderFindings } from "../../core/render/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { Argument, type Command, DRY_RUN_NOTE, dryRunOption, examples } from "../command.ts";
import { existingFolder } from "../disk.ts";
import { Repository } from "../git.ts";
import { commitAndTag, lacksOnlyTag, pathsToCommit, requireFreeTag, requireUsable, versionAt } from "../release_git.ts";
import { canSync, reportSync } from "../sync_plan.ts";
import { palette, print, tell, tellNotes } from "../terminal.ts";
import { withPlan } from "../write.ts";

interface Flags {
  readonly git: boolean;
  readonly dryRun?: boolean;
}

type Planner = (version: string) => ReleasePlan & Planned;

export function define(command: Command): void {
  command.addArgument(new Argument("<level>", "the part of the version to raise").choices(LEVELS))
    .argument("[dir]", "the plugin's folder", ".")
    .option("--no-git", "change the files, but make no commit and no tag; for a protected branch")
    .addOption(dryRunOption())
    .addHelpText("after", examples("release patch", "release minor tools/kit --no-git"))
    .action(run);
}

function run(level: Level, dir: string, { git, dryRun }: Flags): void {
  const { folder, spec, repository, paths, ...release } = withPlan((source) => {
    const folder = asStored(Entry.open(source, existingFolder(dir)));
    const around = Repository.around(folder.path)?.followIndexCase();
    const top = around && isWithin(around.root, folder.path) ? around.root : "/";
    const spec = { ...requiredSpec(folder), version: publishedVersion(folder, top) };
    const repository = git ? requireUsable(around, dir) : undefined;
    const planFor: Planner = (version) => planRelease(source, version, { dir: folder.path, top });
    const release = nextRelease(planFor, folder, spec, level, around, git);
    if (repository) requireFreeTag(repository, tagOf(spec.name, release.sync.plugins[0].spec.version));
    return {
      ...release,
      folder,
      spec,
      repository,
      paths: repository ? pathsToCommit(repository, folder, release) : [],
    };
  }, { dryRun, accepts: ({ sync, report }) => canSync(sync) && !fails(report.findings) });
  const [{ spec: { name, version } }] = release.sync.plugins;
  if (!release.sync.blocked && !passesCheck(release, dir)) return;

  if (!reportSync(release.sync, { dryRun })) return;
  if (version === spec.version) tellNotes([`The version is ${version} already, so it is not raised again.`]);
  if (spec.manifest?.version === null) {
    tellNotes([
      "This gives plugin.json its first version. From now on, a change reaches installed copies only with a release.",
    ]);
  }
  if (dryRun) {
    print(`Would release ${name} ${version}${repository ? `, with the tag ${tagOf(name, version)}` : ""}.`);
    tell(DRY_RUN_NOTE);
  } else if (!repository) {
    print(`Raised ${name} to ${version}.`);
    tellCommands("Commit the files. Once they are merged, tag that commit:", [
      ["git", "tag", "-a", tagOf(name, version), "-m", subjectOf(name, version)],
      ["git", "push", "origin", tagOf(name, version)],
    ]);
  } else if (record(repository, folder, paths, { ...spec, version })) {
    print(`Released ${name} ${version}, with the tag ${tagOf(name, version)}.`);
    tellHowToDeliver(repository, spec, tagOf(name, version));
  }
}

/** The release that an earlier run left unfinished, or else the next one. */
function nextRelease(
  planFor: Planner,
  folder: Entry,
  spec: Spec,
  level: Level,
  around: Repository | undefined,
  tags: boolean,
): ReleasePlan & Planned {
  const committed = around && versionAt(around, "HEAD", folder);
  if (committed && raise(committed, level) === spec.version) return planFor(spec.version);
  if (tags && committed === spec.version && lacksOnlyTag(around!, folder, spec, level)) {
    const unfinished = planFor(spec.version);
    if (changesNothing(unfinished.plan)) return unfinished;
  }
  return planFor(raise(spec.version, level));
}

function passesCheck({ report }: ReleasePlan, dir: string): boolean {
  if (fails(report.findings)) {
    const findings = report.findings.filter(({ severity }) => severity === "error");
    print(renderFindings({ ...report, findings }, { palette: palette() }));
    tell("Nothing was written: a release needs a plugin without errors.");
    process.exitCode = 1;
    return false;
  }
  const warnings = report.findings.filter(({ severity }) => severity === "warning").length;
  if (warnings > 0) tellNotes([`\`muster check ${shellWord(dir)}\` has ${count(warnings, "warning")}.`]);
  return true;
}

/** Commits and tags. A failure here is no usage error, since files have been written. */
function record(repository: Repository, folder: Entry, paths: readonly string[], spec: Spec): boolean {
  try {
    commitAndTag(repository, folder, paths, spec);
    return true;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    tell(`${palette(process.stderr).red("error:")} ${error.message.split("\n").map(printable).join("\n")}`);
    tell(`Nothing is lost. Fix that and run the same command again: it completes ${spec.version}.`);
    process.exitCode = 1;
    return false;
  }
}

function tellHowToDeliver(repository: Repository, spec: Spec, tag: string): void {
  const branch = repository.ask("symbolic-ref", "--short", "HEAD");
  const remote = repository.ask("config", `branch.${branch}.remote`) ?? repository.ask("remote")?.split("\n")[0];
  const elsewhere = Repository.around(path.resolve("."))?.root === repository.root ? [] : ["-C", repository.root];
  tellCommands(remote ? "Nothing was pushed. To publish it:" : "To publish it, add a remote called origin, then:", [
    ["git", ...elsewhere, "push", "--atomic", remote || "origin", "HEAD", tag],
  ]);
  tellCommands("Teammates then run these, and restart Claude Code:", [
    ["claude", "plugin", "marketplace", "update", marketplaceName(spec)],
    ["claude", "plugin", "update", installId(spec)],
  ]);
}

function tellCommands(heading: string, commands: readonly string[][]): void {
  const { bold, cyan } = palette(process.stderr);
  tell(
    ["", bold(heading), ...commands.map((words) => `  ${cyan(printable(words.map(shellWord).join(" ")))}`)].join("\n"),
  );
}
