// Compares `can` with real releases: on generated policies and calls, and on the samples under conformance/calls/.
import process from "node:process";
import { positionOf } from "../core/tables/releases/release.ts";
import { Command } from "../generator/command.ts";
import { print, tell } from "../generator/terminal.ts";
import { type Agreement, agreement, observe, predict } from "./differential/calls/compare.ts";
import { generateTrial } from "./differential/calls/generate.ts";
import {
  behavioursIn,
  readSample,
  recordSample,
  releaseInGap,
  sampleNames,
  tableEntry,
  trialOf,
} from "./differential/calls/samples.ts";
import { runTool, wholeNumber } from "./tool.ts";

interface Flags {
  readonly seed: number;
  readonly policies: number;
  readonly releases: string;
  readonly mode?: string;
  readonly records?: string;
}

const CALLS_A_POLICY = 250;
const RELEASES = "2.1.62,2.1.112,2.1.145,2.1.181,2.1.240,2.1.278,2.1.311,2.1.358";

const program = new Command("deno task differential:calls");
program.command("run", { isDefault: true })
  .description("Compare `can` with releases on generated calls. Exit 1: under 99% agree, or it stops a call that ran.")
  .option("--seed <number>", "which policies and calls to generate", wholeNumber, 1)
  .option("--policies <number>", `how many for each release, with ${CALLS_A_POLICY} calls each`, wholeNumber, 12)
  .option("--releases <versions>", "with commas between them", RELEASES)
  .option(
    "--mode <mode>",
    "one permission mode for every policy; in bypassPermissions, a missed rule lets the call run",
  )
  .option("--records <dir>", "keep what the releases did here, and reuse it")
  .action(run);
program.command("sample")
  .description("Record what releases do with samples, and print each entry of the table of behaviours that changes.")
  .argument("<releases>", "with commas between them")
  .argument("[samples...]", "names under conformance/calls/ (default: all that show behaviours)")
  .action(sample);
program.command("narrow")
  .description("Bisect to the release at which each behaviour changes, and print the entries that change.")
  .argument("[samples...]", "names under conformance/calls/ (default: all that show behaviours)")
  .action(narrow);
await runTool(program);

async function run({ seed, policies, releases, mode, records }: Flags): Promise<void> {
  const all: Agreement[] = [];
  for (const version of releases.split(",")) {
    const own: Agreement[] = [];
    for (let index = 0; index < policies; index++) {
      const { setup, calls } = generateTrial(seed * 1e6 + positionOf(version) * 1e3 + index, CALLS_A_POLICY);
      const trial = { setup: { ...setup, mode: mode ?? setup.mode }, calls };
      const said = predict(trial, version);
      (await observe(trial, version, records)).forEach(({ decision, text }, at) => {
        own.push(agreement(said[at], decision));
        if (own.at(-1) === "agrees") return;
        const [call, told] = [trial.calls[at].text, text.slice(0, 60)].map((line) => JSON.stringify(line));
        print(`  policy ${index} (${trial.setup.mode}): ${call}: said ${said[at]}, saw ${decision} ${told}`);
      });
    }
    print(`${version}: ${summary(own)}`);
    all.push(...own);
  }
  print(`Seed ${seed}: ${summary(all)}`);
  if (all.includes("false stop") || !(amountOf("agrees", all) / all.length >= 0.99)) process.exitCode = 1;
}

function amountOf(kind: Agreement, results: readonly Agreement[]): number {
  return results.filter((result) => result === kind).length;
}

function summary(results: readonly Agreement[]): string {
  const [agreed, ...others] = (["agrees", "unknown", "differs", "false stop", "untried"] as const)
    .map((kind) => amountOf(kind, results));
  return `${agreed} of ${results.length} agree (${(100 * agreed / results.length).toFixed(2)}%); ${
    others[0]
  } unknown, ` +
    `${others[1]} wrong about a stopped call, ${others[2]} said to be stopped that ran, ${others[3]} untried`;
}

function sample(releases: string, chosen: readonly string[]): Promise<void> {
  return extend(chosen, () => releases.split(","));
}

function narrow(chosen: readonly string[]): Promise<void> {
  return extend(chosen, function* (name) {
    for (let next; (next = releaseInGap(readSample(name)));) yield next;
  });
}

/** Runs samples on further releases, and prints what that changes in the table of behaviours. */
async function extend(chosen: readonly string[], releasesFor: (name: string) => Iterable<string>): Promise<void> {
  for (const name of chosen.length > 0 ? chosen : sampleNames().filter((it) => behavioursIn(readSample(it)).size > 0)) {
    const before = behavioursIn(readSample(name));
    for (const version of releasesFor(name)) {
      tell(`${name} on ${version}`);
      recordSample(name, version, await observe(trialOf(readSample(name)), version));
    }
    for (const [behaviour, values] of behavioursIn(readSample(name))) {
      const old = before.get(behaviour)!;
      if (old.length === 0 || tableEntry(old) !== tableEntry(values)) print(`${behaviour}: ${tableEntry(values)}`);
    }
  }
}
