import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { completeCompaction, completeDelegation, completeFanout } from "../../../core/queries/plan/defaults.ts";
import { planFolder } from "../../../core/queries/plan/folder.ts";
import { Entry } from "../../../core/source/entry.ts";
import { memorySource } from "../../../core/source/memory.ts";
import { releaseAt } from "../../../core/tables/releases/release.ts";
import { folderWith, muster } from "../../support/cli.ts";

const folder = (files, options = {}, version = "2.1.300") => () =>
  planFolder(Entry.open(memorySource(files)), options, releaseAt(version));
const settings = (value) => ({ ".claude/settings.json": JSON.stringify(value) });

Deno.test("the threshold and the window follow the settings, and say which", () => {
  for (
    const [written, threshold, window, reason] of [
      [{}, 167_000, 200_000, /^assumed/],
      [{ model: "opus[1m]" }, 967_000, 1e6, /^assumed/],
      [{ autoCompactWindow: 120_000 }, 120_000, 200_000, /^autoCompactWindow in \.claude\/settings\.json$/],
      [{ autoCompactWindow: 500_000 }, 500_000, 1e6, /^autoCompactWindow/],
      [
        { autoCompactWindow: 500_000, env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" } },
        167_000,
        200_000,
        /autoCompactWindow/,
      ],
      [
        { autoCompactWindow: 150_000, env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "500k" } },
        100_000,
        200_000,
        /read as 500/,
      ],
      [{ env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: "50" } }, 100_000, 200_000, /^50%/],
      [{ env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: "99" } }, 167_000, 200_000, /99%/],
      [
        { autoCompactWindow: 400_000, env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: 50 } },
        200_000,
        1e6,
        /of autoCompactWindow/,
      ],
      [{ env: { CLAUDE_CODE_MAX_OUTPUT_TOKENS: "64_000" } }, 123_000, 200_000, /^assumed/],
      [{ model: "gateway-large", env: { CLAUDE_CODE_MAX_CONTEXT_TOKENS: "128000" } }, 95_000, 128_000, /^assumed/],
      [{ model: "opus", env: { CLAUDE_CODE_MAX_CONTEXT_TOKENS: "128000" } }, 167_000, 200_000, /^assumed/],
      [{ autoCompactEnabled: false }, null, 200_000, /^autoCompactEnabled/],
      [{ env: { DISABLE_AUTO_COMPACT: "1" } }, null, 200_000, /^DISABLE_AUTO_COMPACT/],
    ]
  ) {
    const { inputs, defaults } = completeCompaction({ fixed: 1 }, folder(settings(written)));
    deepStrictEqual([written, inputs.threshold, inputs.window], [written, threshold, window]);
    match(defaults.threshold, reason);
    strictEqual(defaults.fixed, undefined);
  }
});

Deno.test("the fixed contexts grow with the folder's files, and a subagent has its own window", () => {
  const agent = {
    ".claude/agents/wide.md":
      "---\nname: wide\ndescription: Reads.\ntools: Read\nmodel: claude-opus-4-8[1m]\n---\nRead.",
  };
  const bare = completeDelegation({}, folder(agent)).inputs;
  const told = completeDelegation({}, folder({ ...agent, "CLAUDE.md": "Run the tests.\n".repeat(500) })).inputs;
  ok(told.parent > bare.parent + 1500 && told.child > bare.child + 1500);
  ok(completeDelegation({}, folder(agent), { agent: "wide" }).inputs.child < bare.child);
  strictEqual(completeDelegation({ fork: true }, folder(agent)).inputs.child, bare.parent);
  strictEqual(completeCompaction({}, folder(agent), { agent: "wide" }).inputs.window, 1e6);
  throws(() => completeCompaction({}, folder(agent), { agent: "wid" }), /did you mean `wide`/);
});

Deno.test("the limits come from settings, then muster.yaml, then the release", () => {
  const spec = { "muster.yaml": "name: kit\nlimits: { depth: 2, concurrent: 5 }\n" };
  const limits = (...place) => Object.values(completeFanout({}, folder(...place)).inputs);
  deepStrictEqual(limits({}), [3, null, 20]);
  deepStrictEqual(limits(spec), [2, null, 5]);
  deepStrictEqual(limits({ ...spec, ...settings({ env: { CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS: "9" } }) }), [
    2,
    null,
    9,
  ]);
  deepStrictEqual(limits(spec, {}, "2.1.216"), [5, null, 200]);
  match(completeFanout({}, folder(spec)).defaults.depth, /in muster\.yaml, once applied/);
});

Deno.test("plan reads nothing from disk when every input is typed, and names a wrong flag", () => {
  const cwd = folderWith({
    "muster.yaml": "[broken",
    ...settings({ env: { CLAUDE_CODE_MAX_OUTPUT_TOKENS: "90000" } }),
  });
  const run = (line) => muster(["plan", ...line.split(" "), "--format", "json"], { cwd });
  const json = (line) => JSON.parse(run(line).stdout);
  const { compactions, peak, thrashing, forever } = json(
    "compaction --fixed 20k --summary 5,000 --threshold 150000 --per-turn 8_000 --turns 60",
  );
  deepStrictEqual([compactions, peak, thrashing, forever], [[17, 33, 49], 156_000, false, true]);
  const { inline, delegated, breakEvenTurns } = json(
    "delegation --parent 20k --child 30k --task 200 --report 500 --reads 60k --calls 5",
  );
  deepStrictEqual([inline, delegated, breakEvenTurns], [300_000, 401_900, 2]);
  strictEqual(json("fanout --depth 1,000 --children 3 --concurrent 20").maxAgents, 21);
  const refused = run("compaction --per-turn -5");
  deepStrictEqual([refused.code, refused.stdout], [2, ""]);
  match(refused.stderr, /--per-turn must be a whole number from 1/);
});
