import process from "node:process";
import { count, UsageError } from "../../core/base/mod.ts";
import { hasGuard } from "../../core/generate/mod.ts";
import {
  choosePlatforms,
  chooseReleases,
  type ReleaseVerdicts,
  type Runner,
  type Subject,
  subjectIn,
  type VerifiedPlatform,
  verifyOn,
} from "../../core/queries/mod.ts";
import { nameOfBuild, renderConclusion, renderRelease } from "../../core/render/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { exactVersion, withSetting } from "../../core/tables/mod.ts";
import { targetIn } from "../../core/workspace/mod.ts";
import {
  type Command,
  examples,
  formatOption,
  InvalidArgumentError,
  Option,
  platformOption,
  type TargetFlags,
  targetOption,
} from "../command.ts";
import { disk, existingFolder } from "../disk.ts";
import { allCachedReleases, cachedReleases, cacheFolder, clearCache } from "../harness/cache.ts";
import { lackFor, requireSandbox, runtimeBinary } from "../harness/machine.ts";
import { runOnRelease } from "../harness/run.ts";
import { hasWine, wineFolder } from "../harness/wine.ts";
import { setUpWine } from "../harness/wine_setup.ts";
import { targetOptions } from "../installed.ts";
import { palette, print, printJson, tellNotes } from "../terminal.ts";

interface Flags extends TargetFlags {
  release?: string[];
  format: string;
  timeout?: number;
  strict?: boolean;
  verbose?: boolean;
  dryRun?: boolean;
  clearCache?: boolean;
  setupWindows?: boolean;
}

/** What runs on one platform. */
interface Plan {
  readonly platform: VerifiedPlatform;
  readonly subject: Subject;
  readonly releases: readonly string[];
  readonly notes: readonly string[];
}

export function define(command: Command): void {
  command.argument("[dir]", "a plugin", ".")
    .addOption(targetOption())
    .addOption(platformOption("linux"))
    .addOption(
      new Option("--release <version>", "run just this release, even one newer than Muster knows (repeatable)")
        .argParser(addVersion).conflicts("target"),
    )
    .addOption(formatOption())
    .option("--timeout <seconds>", "stop a session that takes longer (default: 60, plus 3 for each tool call)", seconds)
    .option("--strict", "also fail when something could not be tested")
    .option("--verbose", "also list the checks that passed")
    .option("--dry-run", "list the releases that would run, and fetch nothing")
    .option("--clear-cache", "remove the fetched releases, and do nothing else")
    .option("--setup-windows", "install what the Windows build runs on (Wine, 2 GB), and do nothing else")
    .addHelpText("after", "\nNeeds Linux and bubblewrap, and no account. A release takes up to 300 MB in the cache.")
    .addHelpText(
      "after",
      examples(
        "verify team-kit",
        "verify team-kit --target latest",
        "verify team-kit --platform windows",
        "verify --clear-cache",
      ),
    )
    .action((dir: string, flags: Flags) =>
      flags.clearCache ? clear(flags) : flags.setupWindows ? setUp(flags) : run(dir, flags)
    );
}

async function run(dir: string, flags: Flags): Promise<void> {
  const folder = Entry.open(disk, existingFolder(dir));
  const query = flags.release?.join(" || ") ?? flags.target;
  const target = targetIn([folder], query, targetOptions(flags));
  const chosen = choosePlatforms(flags.platform && target.platforms, target.platforms);
  const plans = chosen.platforms.map((platform): Plan => {
    const subject = subjectIn(folder, withSetting(target, { platforms: [platform], headless: true }));
    const { releases, notes } = chooseReleases(disk, subject, platform, flags.release);
    return { platform, subject, releases, notes };
  });
  const notes = [...target.notes, ...plans.flatMap(({ notes }) => notes), ...chosen.notes];
  tellNotes(notes);
  if (flags.dryRun) return list(plans, flags);

  requireSandbox();
  const runners = plans.map(runnerFor);
  const results: ReleaseVerdicts[] = [];
  for (const [index, { platform, subject, releases }] of plans.entries()) {
    const options = { platform, timeoutSec: flags.timeout, strict: flags.strict };
    for (const version of releases) {
      results.push(await verifyOn(version, subject, runners[index], options));
      if (flags.format === "pretty") print(renderRelease(results[results.length - 1], palette(), flags.verbose));
    }
  }
  const ok = results.every(({ ok }) => ok);
  if (flags.format === "json") printJson({ ok, plugin: plans[0].subject.plugin.name, releases: results, notes });
  else print(renderConclusion(results, palette()));
  if (!ok) process.exitCode = 1;
}

/** The sandbox has Node, or else Deno. A guard that is bound to one runtime gets that too. */
function runnerFor({ platform, subject: { spec } }: Plan): Runner {
  const lack = lackFor({ platform });
  if (lack) throw new UsageError(`cannot run the Windows build: ${lack}`);
  const tools: Record<string, string> = {};
  const runtime = spec && hasGuard(spec) ? spec.guard.runtime : "auto";
  if (platform === "windows" && runtime !== "auto" && runtime !== "node") {
    throw new UsageError(`the plugin's guard runs on ${runtime}, and the sandbox for Windows has only Node`);
  }
  if (platform === "linux" && runtime !== "auto") {
    const binary = runtimeBinary(runtime);
    if (!binary) throw new UsageError(`the plugin's guard runs on ${runtime}, which is not on the PATH: install it`);
    tools[runtime] = binary;
  }
  return (version, setup) => runOnRelease(version, { ...setup, tools });
}

function list(plans: readonly Plan[], { format }: Flags): void {
  const rows = plans.flatMap(({ platform, releases }) => {
    const cached = cachedReleases(platform);
    return releases.map((release) => ({
      release,
      ...platform === "windows" && { platform },
      cached: cached.includes(release),
    }));
  });
  if (format === "json") return printJson({ releases: rows });
  print(rows.map((row) => `${nameOfBuild(row).padEnd(7)}  ${row.cached ? "cached" : "to fetch"}`).join("\n"));
}

function clear({ dryRun, format }: Flags): void {
  const removed = dryRun ? allCachedReleases() : clearCache();
  if (format === "json") printJson({ cache: cacheFolder(), removed });
  else print(`${dryRun ? "Would remove" : "Removed"} ${count(removed.length, "release")} from ${cacheFolder()}.`);
}

function setUp({ dryRun, format }: Flags): void {
  const installed = dryRun ? !hasWine() : setUpWine();
  const state = !installed ? "Wine is already set up" : dryRun ? "Would set up Wine" : "Set up Wine";
  if (format === "json") printJson({ wine: wineFolder(), installed });
  else print(`${state} in ${wineFolder()}.`);
}

function addVersion(text: string, previous: string[] = []): string[] {
  const version = exactVersion(text);
  if (!version) throw new InvalidArgumentError("Give one exact version, or use --target for a range.");
  return [...new Set([...previous, version])];
}

function seconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 86_400)) {
    throw new InvalidArgumentError("Give a number of seconds, at most 86400.");
  }
  return Number(text);
}
