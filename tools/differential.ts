// The differential test: compares the resolver with real releases on generated files.
import process from "node:process";
import { groupBy } from "../core/base/values.ts";
import { Command } from "../generator/command.ts";
import { cachedReleases, removeRelease } from "../generator/harness/cache.ts";
import { print } from "../generator/terminal.ts";
import { AGENTS } from "./differential/agents.ts";
import { eraReleases } from "./differential/eras.ts";
import { type Found, shrunken, trial } from "./differential/trial.ts";
import { runTool, wholeNumber } from "./tool.ts";
import { SKILLS } from "./differential/skills.ts";
import type { Subject } from "./differential/subject.ts";

interface Flags {
  readonly skills?: boolean;
  readonly seed: number;
  readonly count: number;
  readonly releases?: string;
  readonly shrink: number;
  readonly keep?: boolean;
}

await runTool(
  new Command("deno task differential")
    .description("Compare the resolver with real releases on generated files. Exit 1: they disagree.")
    .option("--skills", "generate skills and commands (default: agents)")
    .option("--seed <number>", "which files to generate", wholeNumber, 1)
    .option("--count <number>", "how many", wholeNumber, 5000)
    .option("--releases <versions>", "with commas between them (default: the first of each era, and the newest)")
    .option("--shrink <number>", "cut down this many disagreements of each kind on each release", wholeNumber, 3)
    .option("--keep", "leave the fetched releases in the cache")
    .action(run),
);

async function run({ skills, seed, count, releases, shrink, keep }: Flags): Promise<void> {
  const subject: Subject = skills ? SKILLS : AGENTS;
  const texts = subject.generate(seed, count);
  const cached = cachedReleases();
  let [agreements, departures] = [0, 0];
  for (const version of releases?.split(",") ?? eraReleases(subject)) {
    const { agreed, hidden, disagreements } = await trial(version, texts, subject.load, subject);
    print(`${version}: ${agreed} agree, ${disagreements.length} disagree, ${hidden} hidden by a file of the same id`);
    const found = disagreements.map(({ index, ...rest }): Found => ({ ...rest, text: texts[index ?? NaN] }));
    const samples = [...groupBy(found, ({ place, aspect }) => `${place} ${aspect}`).values()]
      .flatMap((kind) => kind.slice(0, shrink));
    for (const line of new Set((await shrunken(version, samples, subject.load, subject)).map(describe))) print(line);
    agreements += agreed;
    departures += disagreements.length;
    if (!keep && !cached.includes(version)) removeRelease(version);
  }
  print(`Seed ${seed}: ${agreements} of ${agreements + departures} comparisons agree.`);
  if (departures > 0 || agreements === 0) process.exitCode = 1;
}

function describe({ place, aspect, text, predicted, observed }: Found): string {
  const [file, said, seen] = [text, predicted, observed].map((value) => JSON.stringify(value) ?? "none");
  return `  ${place}, ${aspect}: ${file}\n    predicted ${said}\n    observed  ${seen}`;
}
