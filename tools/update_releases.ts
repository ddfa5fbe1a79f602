// Brings the tables up to the newest release on npm, or says what stands in the way.
import process from "node:process";
import { UsageError } from "../core/base/errors.ts";
import { RELEASES } from "../core/tables/releases/list.ts";
import { Command } from "../generator/command.ts";
import { borrowCache } from "../generator/harness/cache.ts";
import { publishedVersions } from "../generator/harness/registry.ts";
import { print } from "../generator/terminal.ts";
import { ROOT, runnable, selectCases } from "./conformance/cases.ts";
import { unlisted } from "./conformance/survey.ts";
import { update } from "./conformance/update.ts";
import { runTool } from "./tool.ts";

/** Up to this many new releases, every case runs on each. */
const FEW = 3;

interface Flags {
  readonly accept?: boolean;
  readonly each?: boolean;
  readonly asOf?: string;
  readonly dryRun?: boolean;
}

await runTool(
  new Command("deno task releases:update")
    .description("Run the suite on releases that the tables lack, and extend them. Exit 1: a behaviour changed.")
    .option("--accept", "also record the changes, and the releases after them")
    .option("--each", `run every case on each release, even when there are more than ${FEW}`)
    .option("--as-of <release>", "act as if the tables ended at this release, and write nothing")
    .option("--dry-run", "write nothing")
    .action(async ({ accept, each, asOf, dryRun }: Flags) => {
      if (asOf && !RELEASES.includes(asOf)) throw new UsageError(`--as-of: ${asOf} is not in the tables`);
      const listed = asOf ? RELEASES.slice(0, RELEASES.indexOf(asOf) + 1) : RELEASES;
      const stretches = unlisted(listed, await publishedVersions());
      if (stretches.length === 0) return print(`The tables are current, up to ${listed.at(-1)}.`);
      const giveBack = borrowCache();
      for (const stretch of stretches) {
        try {
          const onEach = each || stretch.newer.length <= FEW;
          const options = { ...stretch, onEach, root: ROOT, accept, dryRun: dryRun || asOf !== undefined };
          if ((await update(runnable(selectCases()), options)).length > 0) process.exitCode = 1;
        } finally {
          stretch.newer.forEach(giveBack);
        }
      }
    }),
);
