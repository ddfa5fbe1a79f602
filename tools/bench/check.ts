// Measures `check` and the policy commands for docs/performance.md. Usage: deno task bench CORPUS [--policy]
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import manifest from "../../package.json" with { type: "json" };
import { hardware, medians, milliseconds, printTable, run } from "./measure.ts";
import { measurePolicy } from "./policy.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PEERS = {
  "claude-code-lint@0.5.0": ["claudelint", "check-all", "--no-cache"],
  "@carlrannaberg/cclint@0.2.10": ["cclint", "--root", "."],
};

const PEER_TURNS = 7;

const { values: flags, positionals } = parseArgs({ options: { policy: { type: "boolean" } }, allowPositionals: true });
const corpus = path.resolve(positionals[0] ?? "");
if (!fs.existsSync(path.join(corpus, "plugins"))) {
  console.error("Name a clone of github.com/wshobson/agents: deno task bench DIR");
  process.exit(2);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "muster-bench-"));
const inScratch = (name: string): string => path.join(scratch, name);
// Node reads extra certificates as it starts, which would make the empty script look slower than it is.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: "" };

const RUNTIMES = {
  node: { muster: ["node", path.join(ROOT, manifest.bin.muster)], empty: ["node", inScratch("empty.cjs")] },
  deno: {
    muster: [
      Deno.execPath(),
      "run",
      "-A",
      "--config",
      path.join(ROOT, "deno.json"),
      path.join(ROOT, "generator/main.ts"),
    ],
    empty: [Deno.execPath(), "run", "--no-config", inScratch("empty.js")],
  },
};

/** A tree with this many copies of the corpus's plugins, each under a name of its own. */
function copies(times: number): string {
  const tree = inScratch(`times-${times}`);
  for (let copy = 0; copy < times; copy++) {
    for (const plugin of fs.readdirSync(path.join(corpus, "plugins"))) {
      const folder = path.join(tree, `${plugin}-${copy}`);
      fs.cpSync(path.join(corpus, "plugins", plugin), folder, { recursive: true });
      const file = path.join(folder, ".claude-plugin/plugin.json");
      if (!fs.existsSync(file)) continue;
      fs.writeFileSync(
        file,
        JSON.stringify({ ...JSON.parse(fs.readFileSync(file, "utf8")), name: path.basename(folder) }),
      );
    }
  }
  return tree;
}

/**
 * Started at the root, neither peer looks into the plugins, so each is started in every one of them. That takes long
 * enough for the machine's speed to drift, so Muster takes turns with it. Gives the peer's time, then each runtime's.
 */
function againstPeer([program, ...args]: readonly string[]): number[] {
  const command = ["node", inScratch(`node_modules/.bin/${program}`), ...args];
  const folders = fs.readdirSync(inScratch("times-1")).map((name) => inScratch(`times-1/${name}`));
  run(command, { cwd: folders[0], env }, [0, 1]);
  const own = Object.values(RUNTIMES).map(({ muster }) => [...muster, "check", corpus, "--target=*"]);
  const turns = Array.from({ length: PEER_TURNS }, (_, turn) =>
    [
      () => folders.filter((_, at) => at % PEER_TURNS === turn).forEach((cwd) => run(command, { cwd, env }, [0, 1])),
      ...own.map((check) => () => run(check, { env }, [0, 1])),
    ].map(milliseconds));
  const [peer, ...totals] = turns[0].map((_, side) => turns.reduce((sum, times) => sum + times[side], 0));
  return [peer, ...totals.map((total) => total / PEER_TURNS)];
}

function peakMegabytes(command: readonly string[]): number {
  run(["/usr/bin/time", "--quiet", "--format=%M", `--output=${inScratch("peak")}`, ...command], { env }, [0, 1]);
  return Number(fs.readFileSync(inScratch("peak"), "utf8")) / 1024;
}

function measure({ muster, empty }: typeof RUNTIMES.node, trees: readonly string[]): Record<string, number> {
  const check = (dir: string, ...flags: string[]): string[] => [...muster, "check", dir, ...flags];
  const job = (command: readonly string[]) => (): string => run(command, { env }, [0, 1]);
  const [all, one] = medians(7, [check(corpus, "--target=*"), check(corpus, "--target=latest")].map(job));
  const [fresh, bare] = medians(21, [check(inScratch("kit")), empty].map(job));
  const [single, tenfold] = medians(3, trees.map((tree) => job(check(tree, "--target=*"))));
  return { all, one, fresh, bare, single, tenfold, peak: peakMegabytes(check(trees[1], "--target=*")) };
}

function reportPolicy(): void {
  const results = Object.values(RUNTIMES).map(({ muster }) => measurePolicy(muster, corpus, scratch, env));
  const rows = results[0].map(({ work, goal }, index) => ({
    work,
    goal,
    times: results.map((comparisons) => comparisons[index].times),
  }));
  printTable(
    ["work", "goal", "package on Node", "deno run"],
    rows.map(({ work, goal, times }) => [work, goal, ...times.map(([large, small]) => large / small)]),
  );
  printTable(
    ["milliseconds", "package on Node", "deno run"],
    rows.map(({ work, times }) => [work, ...times.map((sides) => sides.map(Math.round).join(" against "))]),
  );
}

function reportCheck(): void {
  run([...RUNTIMES.node.muster, "init", inScratch("kit"), "--yes"]);
  run(["npm", "install", "--prefix", scratch, ...Object.keys(PEERS)]);
  for (const name of ["empty.cjs", "empty.js"]) fs.writeFileSync(inScratch(name), "");
  const trees = [1, 10].map(copies);
  const results = Object.values(RUNTIMES).map((runtime) => measure(runtime, trees));
  const peers = Object.values(PEERS).map(againstPeer);
  const [fasterPeer, ...beside] = peers.toSorted(([a], [b]) => a - b)[0];
  const row = (
    work: string,
    goal: string,
    figure: (times: Record<string, number>) => number,
  ) => [work, goal, ...results.map(figure)];

  printTable(["work", "goal", "package on Node", "deno run"], [
    row("the corpus, all releases against one", "at most 1.25", ({ all, one }) => all / one),
    ["the faster peer against all releases", "at least 40", ...beside.map((all) => fasterPeer / all)],
    row("a fresh `init` against an empty script", "at most 3", ({ fresh, bare }) => fresh / bare),
    row("ten times the files", "at most 11", ({ tenfold, single }) => tenfold / single),
    row("its peak memory, MB", "under 300", ({ peak }) => peak),
  ]);
  printTable(["milliseconds", "package on Node", "deno run"], [
    ...Object.keys(results[0]).filter((key) => key !== "peak").map((
      key,
    ) => [key, ...results.map((times) => times[key])]),
    ...Object.keys(PEERS).map((name, index) => [name, peers[index][0], ""]),
  ]);
}

try {
  run([Deno.execPath(), "task", "package"], { cwd: ROOT });
  console.log(`${hardware()}; Node ${run(["node", "--version"]).trim()}, Deno ${Deno.version.deno}\n`);
  if (!flags.policy) reportCheck();
  reportPolicy();
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
