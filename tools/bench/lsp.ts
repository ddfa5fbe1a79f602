// Measures the language server for docs/performance.md. Usage: deno task bench:lsp CORPUS [--source]
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import { LspClient } from "../lsp_client.ts";
import { hardware, medians, printTable, run } from "./measure.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROBE = path.join(ROOT, "tools/bench/heap_probe.mjs");
const WORDS = "new-words";
const KEYSTROKES = 4 * WORDS.length;
const [EDITS, SAMPLES] = [1000, 4];

/** Where the typing happens: in the middle one of the files that match, just after the text that does. */
const PLACES: readonly (readonly [label: string, files: RegExp, after: RegExp])[] = [
  ["an agent's prompt", /^plugins\/[^/]+\/agents\/.*\.md$/, /\n---\s+/],
  ["an agent's description", /^plugins\/[^/]+\/agents\/.*\.md$/, /\ndescription: ["']?\w/],
  ["an agent's name", /^plugins\/[^/]+\/agents\/.*\.md$/, /\nname: \w/],
  ["a skill", /^plugins\/.*\/SKILL\.md$/, /\n---\s+/],
  ["a command", /^plugins\/[^/]+\/commands\/.*\.md$/, /\n# /],
  ["hooks.json", /^plugins\/.*\/hooks\/hooks\.json$/, /"command": "/],
  ["plugin.json", /^plugins\/.*\/\.claude-plugin\/plugin\.json$/, /"description": "/],
  ["marketplace.json", /^\.claude-plugin\/marketplace\.json$/, /"description": "/],
  ["instructions", /^(CLAUDE|AGENTS)\.md$/, /^# /m],
];

const { values: flags, positionals } = parseArgs({ options: { source: { type: "boolean" } }, allowPositionals: true });
const corpus = path.resolve(positionals[0] ?? "");
if (!fs.existsSync(path.join(corpus, "plugins"))) {
  console.error("Name a clone of github.com/wshobson/agents: deno task bench:lsp DIR");
  process.exit(2);
}

const deno = [Deno.execPath(), "run", "-A", "--quiet", "--config", path.join(ROOT, "deno.json")];
const runtime = flags.source
  ? { start: deno, probe: ["--v8-flags=--expose-gc", "--preload", PROBE], main: path.join(ROOT, "generator/main.ts") }
  : { start: ["node"], probe: ["--expose-gc", "--import", PROBE], main: path.join(ROOT, manifest.bin.muster) };
// Node reads extra certificates as it starts, which would make `check` look slower than it is.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: "" };

/** Opens a file. Each call of the result types one letter, or takes one back after a word, and gives the milliseconds. */
async function typist(client: LspClient, file: string, after: RegExp): Promise<() => Promise<number>> {
  const text = fs.readFileSync(file, "utf8");
  const match = after.exec(text)!;
  const { line, character } = TextDocument.create("", "", 0, text).positionAt(match.index + match[0].length);
  const at = (letters: number): { line: number; character: number } => ({ line, character: character + letters });
  await client.write(file, text);
  let strokes = 0;
  return async () => {
    const step = strokes++ % (2 * WORDS.length);
    const [letter, from, to] = step < WORDS.length
      ? [WORDS[step], step, step]
      : ["", 2 * WORDS.length - step - 1, 2 * WORDS.length - step];
    const start = performance.now();
    await client.write(file, letter, { start: at(from), end: at(to) });
    return performance.now() - start;
  };
}

async function megabytes(server: ChildProcessWithoutNullStreams): Promise<number[]> {
  process.kill(server.pid!, "SIGUSR2");
  const { heapUsed, rss } = JSON.parse(String((await once(server.stderr, "data"))[0]));
  return [heapUsed / 2 ** 20, rss / 2 ** 20];
}

function timeRow(label: string, times: readonly number[], check: number): (string | number)[] {
  const sorted = times.toSorted((a, b) => a - b);
  const median = sorted[sorted.length >> 1];
  return [label, median, sorted[Math.floor(sorted.length * 0.95)], `${(100 * median / check).toFixed(1)}%`];
}

if (!flags.source) run([Deno.execPath(), "task", "package"], { cwd: ROOT });
const [check] = medians(5, [() => run([...runtime.start, runtime.main, "check", corpus], { env }, [0, 1])]);

const [program, ...args] = [...runtime.start, ...runtime.probe, runtime.main, "lsp"];
const server = spawn(program, args, { env });
const client = new LspClient(server.stdout, server.stdin);
await client.initialize([corpus]);

const names = (fs.readdirSync(corpus, { recursive: true }) as string[]).sort();
const typists = new Map<string, () => Promise<number>>();
const times = new Map<string, number[]>();
for (const [label, pattern, after] of PLACES) {
  const files = names.filter((name) => pattern.test(name)).map((name) => path.join(corpus, name))
    .filter((file) => after.test(fs.readFileSync(file, "utf8")) && !fs.lstatSync(file).isSymbolicLink());
  // Places in the same kind of file get different files, since each types at a fixed position.
  const file = files[((files.length >> 1) + typists.size) % files.length];
  if (!file) throw new Error(`${corpus} has no file in which to type for "${label}"`);
  const type = await typist(client, file, after);
  typists.set(label, type);
  times.set(label, []);
  for (let stroke = 0; stroke < KEYSTROKES; stroke++) times.get(label)!.push(await type());
}

const memory = [["0", ...await megabytes(server)]];
for (let edit = 1; edit <= EDITS; edit++) {
  await [...typists.values()][edit % typists.size]();
  if (edit % (EDITS / SAMPLES) === 0) memory.push([String(edit), ...await megabytes(server)]);
}
await client.stop();
await client.connection.sendNotification("exit");

console.log(`${hardware()}; ${flags.source ? "Deno, from source" : "the package on Node"}`);
console.log(`A full check takes ${check.toFixed(0)} ms.\n`);
printTable(["a keystroke in", "median ms", "95th percentile", "median of a full check"], [
  ...[...times].map(([label, own]) => timeRow(label, own, check)),
  timeRow("all of these", [...times.values()].flat(), check),
]);
printTable(["further edits", "heap in use, MB", "resident, MB"], memory);
