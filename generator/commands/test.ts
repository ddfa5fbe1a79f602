import { renderCallChanges, renderCallChangesMarkdown } from "../../core/render/mod.ts";
import { pastOf } from "../past_files.ts";
import { callChanges } from "../../core/queries/mod.ts";
import os from "node:os";
import process from "node:process";
import { testPolicy } from "../../core/queries/mod.ts";
import { renderTests, renderTestsGithub, renderTestsMarkdown } from "../../core/render/mod.ts";
import {
  type Command,
  examples,
  formatOption,
  headlessOption,
  InvalidArgumentError,
  platformOption,
  type TargetFlags,
  targetOption,
} from "../command.ts";
import { absolute, disk, existingFolder, pathInRepository } from "../disk.ts";
import { HOOK_SECONDS, withHooks } from "../hook_runner.ts";
import { targetOptions } from "../installed.ts";
import { addToJobSummary } from "../job_summary.ts";
import { palette, print, printJson, tellNotes } from "../terminal.ts";

interface Flags extends TargetFlags {
  format: string;
  hooks: boolean;
  hookTimeout: number;
  since?: string;
}

const ABOUT = `
It reads every muster.test.yaml in and below the folder. It RUNS the PreToolUse command hooks that match each call, on this
machine and with your rights, so use --no-hooks on files that you do not trust. It never runs a tested call.`;

export function define(command: Command): void {
  command.argument("[dir]", "a plugin, a project, or a folder that contains several", ".")
    .addOption(targetOption())
    .addOption(platformOption())
    .addOption(headlessOption())
    .addOption(formatOption("markdown", "github"))
    .option("--no-hooks", "run no hook, and test the permission rules alone")
    .option("--hook-timeout <seconds>", "stop a hook that runs for longer", seconds, HOOK_SECONDS)
    .option("--since <ref>", "also list the tested calls that the rules decided differently at this git commit")
    .addHelpText(
      "after",
      `${ABOUT}\n${
        examples("test team-kit", 'test --target "last 30" --no-hooks', "test --since origin/main --format markdown")
      }`,
    )
    .action(run);
}

async function run(dir: string, flags: Flags): Promise<void> {
  const { target, format, hooks, hookTimeout, since } = flags;
  const options = { ...targetOptions(flags), dir: existingFolder(dir), target, home: absolute(os.homedir()) };
  const changes = since === undefined ? undefined : callChanges(pastOf(options.dir, since).source, disk, options);
  const report = hooks
    ? await withHooks((hooks) => testPolicy(disk, { ...options, ...hooks }), hookTimeout)
    : testPolicy(disk, options);
  tellNotes(report.notes);
  const markdown = [...changes ? [renderCallChangesMarkdown(changes, since!)] : [], renderTestsMarkdown(report)].join(
    "\n\n",
  );
  if (format === "json") printJson({ ...report, changes });
  else if (format === "markdown") print(markdown);
  else if (format === "github") {
    print(renderTestsGithub(report, { prefix: pathInRepository(options.dir) }));
    addToJobSummary("muster test", markdown);
  } else {
    if (changes) print(`${renderCallChanges(changes, since!, { palette: palette() })}\n`);
    print(renderTests(report, { palette: palette() }));
  }
  if (report.failed > 0 || report.stale.length > 0) process.exitCode = 1;
}

function seconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 3600)) throw new InvalidArgumentError("Give up to 3600 seconds.");
  return Number(text);
}
