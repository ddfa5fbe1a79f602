// The conformance suite: runs the cases under conformance/cases/ on real releases.
import path from "node:path";
import process from "node:process";
import { RELEASES } from "../core/tables/releases/list.ts";
import { Command } from "../generator/command.ts";
import { cachedReleases, cacheFolder } from "../generator/harness/cache.ts";
import { print, printJson } from "../generator/terminal.ts";
import { bisect } from "./conformance/bisect.ts";
import { amendCase, type CaseFile, recordedAt, releasesFor, runnable, selectCases } from "./conformance/cases.ts";
import { differences } from "./conformance/difference.ts";
import { observe, observeSteadily, runCase } from "./conformance/observe.ts";
import { sweep } from "./conformance/sweep.ts";
import { runTool } from "./tool.ts";

const SAMPLE_EVERY = 40;
/** A run on Wine or at a terminal costs about ten others. */
const SAMPLE_SLOW_EVERY = 3 * SAMPLE_EVERY;
const CASES = "a case (agents/builtins), a topic (agents) or a .json file";

const program = new Command("deno task conformance").description("Run the project's cases on real releases.");

program.command("run").description("compare cases with their records on some releases")
  .argument("<releases>", "versions, with commas between them")
  .argument("[cases...]", `${CASES} (default: all)`)
  .action(async (versions: string, names: string[]) => {
    const cases = runnable(selectCases(names));
    let [agreed, departed] = [0, 0];
    for (const version of versions.split(",")) {
      for (const { name, spec } of cases) {
        const recorded = recordedAt(spec, version);
        if (!recorded) continue;
        const lines = differences(recorded.value, await observeSteadily(spec, version, [recorded.value]));
        print([`${lines.length > 0 ? "differs" : "ok     "} ${version} ${name}`, ...lines].join("\n  "));
        if (lines.length > 0) departed++;
        else agreed++;
      }
    }
    print(`${agreed} agree with their record, ${departed} differ`);
    if (departed > 0 || agreed === 0) process.exitCode = 1;
  });

program.command("try").description("print a case's value on some releases")
  .argument("<releases>", "versions, with commas between them")
  .argument("<cases...>", CASES)
  .option("--record", "print the whole record of each run")
  .action(async (versions: string, names: string[], { record }: { record?: boolean }) => {
    for (const { spec } of selectCases(names)) {
      for (const version of versions.split(",")) {
        if (record) printJson(await runCase(spec, version));
        else print(`${version} ${JSON.stringify(await observe(spec, version))}`);
      }
    }
  });

program.command("scan").description("sample the releases, bisect to each change, and write the record")
  .argument("<cases...>", CASES)
  .action(async (names: string[]) => {
    for (const entry of selectCases(names)) await scan(entry);
  });

program.command("sweep").description("run cases on every release, and write the records. It can be stopped and resumed")
  .argument("<cases...>", CASES)
  .option("--keep", "leave the fetched releases in the cache, as when other runs share it")
  .action(async (names: string[], { keep }: { keep?: boolean }) => {
    const journal = path.join(cacheFolder(), "sweep.jsonl");
    const departures = await sweep(selectCases(names), { releases: RELEASES, journal, keep });
    print(`${departures} runs departed from the records`);
    if (departures > 0) process.exitCode = 1;
  });

await runTool(program);

async function scan(entry: CaseFile): Promise<void> {
  const { name, spec } = entry;
  const releases = releasesFor(spec, RELEASES);
  const every = spec.platform === "windows" || spec.terminal ? SAMPLE_SLOW_EVERY : SAMPLE_EVERY;
  const suspects = [...spec.hints ?? [], ...spec.seen?.map(({ from }) => from) ?? []];
  // Counted from the oldest release of all, so that every case samples the same ones and the cache serves them.
  const samples = RELEASES.filter((version, index) =>
    index % every === 0 || suspects.includes(version) || suspects.includes(RELEASES[index + 1])
  );
  const seen = await bisect(
    releases,
    samples,
    (version, known) => observeSteadily(spec, version, known),
    cachedReleases(spec.platform),
  );
  amendCase(entry, { sweptTo: undefined, seen });
  seen.forEach(({ from, to, value }, index) => {
    const lines = index === 0 ? [JSON.stringify(value)] : differences(seen[index - 1].value, value);
    print([`${name} ${from} to ${to}`, ...lines].join("\n  "));
  });
}
