import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import * as muster from "../../mod.ts";

const { check, memorySource, scaffold, UsageError } = muster;
const bytes = (text) => new TextEncoder().encode(text);
const { files } = scaffold({ name: "kit", preset: "review" });
const kit = memorySource(files);
const MANIFEST = ".claude-plugin/plugin.json";
const VERSION = "2.1.240";
const [target, release] = [muster.parseTarget(VERSION), muster.releaseAt(VERSION)];
const session = { pluginDirs: ["/"] };
const ID = "kit:review:reviewer";
const report = check(memorySource({ [MANIFEST]: '{ "name": "kit", "author": "Us" }' }), "*");
const matrix = muster.compat(kit, { target });
const conversation = { fixed: 20e3, summary: 5e3, threshold: 150e3, perTurn: 10e3, turns: 40 };
const errand = { parent: 50e3, child: 10e3, task: 200, report: 500, reads: 30e3, calls: 10 };
const limits = { depth: 2, children: 3, concurrent: null };
const config = { name: "kit", deniedAgents: ["Explore"], roles: [], depth: 1, relay: "enforce" };
const input = {
  hook_event_name: "PreToolUse",
  tool_name: "Agent",
  tool_input: { subagent_type: "Explore", prompt: "Go." },
};
const event = muster.readEvent(input);
const pretty = { width: 100 };

/** A right call of each function: its arguments, under the names that errors use. */
const CALLS = {
  addAgent: { source: kit, place: "second", options: { description: "Reads." } },
  addCommand: { source: kit, place: "git/pr", options: { description: "Opens one." } },
  addMcpServer: { source: kit, name: "db", options: { command: "db" } },
  addHook: { source: kit, event: "Stop", options: { name: "audit" } },
  addSkill: { source: kit, name: "notes", options: { description: "Notes." } },
  baselineText: { report },
  check: { source: kit, options: { target } },
  compat: { source: kit, options: { target } },
  decide: { event, history: [], options: { ...muster.guardOptions(config), now: 1 } },
  diff: { source: kit, from: VERSION, to: VERSION, options: { ignore: [] } },
  estimateTokens: { text: "Go." },
  explainAgent: { source: kit, target, id: ID, options: session },
  can: { source: kit, target, call: "Bash(ls)", options: session },
  fails: { findings: report.findings, strict: true },
  findGate: { id: "spawn.defaultDepth" },
  fix: { source: kit, options: { unsafe: true } },
  formatId: { id: muster.parseId(ID) },
  formatRanges: { ranges: [target] },
  platformCaveat: { platforms: ["windows"] },
  formatWhere: { where: { platforms: ["windows"] } },
  gateAt: { id: "spawn.defaultDepth", version: VERSION },
  guardOptions: { config, environment: () => undefined },
  idFromPath: { plugin: "kit", path: "a.md", name: "b" },
  inventory: { source: kit, target, options: session },
  inventoryChanges: { before: kit, after: kit, target, options: session },
  lookUpAgentFlag: { name: ID, ids: [ID], release },
  lookUpSubagentType: { type: ID, ids: [ID], release },
  memorySource: { files },
  overlay: { source: kit, texts: new Map() },
  parseId: { text: ID },
  parseSpec: { text: files["muster.yaml"], fileName: "muster.yaml" },
  parseTarget: { query: VERSION, options: { installed: () => VERSION } },
  planAdoption: { source: memorySource({ [MANIFEST]: '{ "name": "old" }' }), options: { target } },
  planMarketplaceAdoption: {
    source: memorySource({ ".claude-plugin/marketplace.json": '{ "name": "m", "plugins": [] }' }),
    options: { target },
  },
  planApply: { source: muster.overlay(kit, { "app/a.md": "" }), options: { plugin: "/", project: "/app" } },
  planChange: { source: kit, files: {}, options: { force: true } },
  planCompaction: { inputs: conversation },
  planDelegation: { inputs: errand },
  planFanout: { inputs: limits },
  planRelease: { source: kit, version: "2.0.0", options: { dir: "/" } },
  planSync: { source: kit, options: { force: true } },
  readBaseline: { text: muster.baselineText(report) },
  readFrontmatter: { text: "---\nname: a\n---\n", release },
  recordOf: { event, time: 1 },
  releaseAt: { version: VERSION },
  renderAgents: { spans: muster.resolveAgents(kit, target), options: pretty },
  renderCompaction: { plan: muster.planCompaction(conversation), options: pretty },
  renderCompat: { matrix, options: pretty },
  renderCompatHtml: { matrix },
  renderCompatMarkdown: { matrix, options: { allReleases: true } },
  renderContext: { spans: muster.resolveContext(kit, target), options: pretty },
  renderDelegation: { plan: muster.planDelegation(errand), options: pretty },
  renderDiff: { diff: muster.diff(kit, VERSION, VERSION), options: pretty },
  renderExplanation: { explanation: muster.explainAgent(kit, target, ID, session), options: pretty },
  renderFanout: { plan: muster.planFanout(limits), options: pretty },
  renderFindings: { report, options: pretty },
  renderGithub: { report, options: { prefix: "kit" } },
  renderInventory: { spans: muster.inventory(kit, target, session), options: pretty },
  renderInventoryMarkdown: { spans: muster.inventory(kit, target, session), options: { since: "main" } },
  renderSawtoothSvg: { plan: muster.planCompaction(conversation) },
  resolveAgents: { source: kit, target, options: session },
  resolveContext: { source: kit, target, options: session },
  resolveInstructions: { source: kit, target, options: session },
  resolveSettings: { source: kit, target, options: session },
  scaffold: { options: { name: "kit", preset: "minimal" } },
  searchGates: { text: "depth" },
  spans: { target, compute: () => 1 },
  testPolicy: { source: kit, options: { target } },
  specSchema: {},
  suggestId: { name: "reviewer", ids: [ID] },
  toSarif: { report, options: { prefix: "kit" } },
  tryParseId: { text: ID },
  tryParseTarget: { query: VERSION, options: { installed: () => VERSION } },
  withoutBaseline: { report, baseline: muster.readBaseline(muster.baselineText(report)) },
  workflowText: { options: { action: "acme/muster@v1", dir: "." } },
};

const call = (name, changed = {}) => muster[name](...Object.values({ ...CALLS[name], ...changed }));
const callsWith = (argument) => Object.keys(CALLS).filter((name) => argument in CALLS[name]);

function refused(run, pattern, label) {
  throws(run, (error) => {
    ok(error instanceof UsageError, `${label}: ${error.stack}`);
    match(error.message, pattern, `${label}: ${error.message}`);
    return true;
  }, label);
}

Deno.test("the table has a right call of every function", () => {
  const functions = Object.keys(muster).filter((name) => /^[a-z]/.test(name));
  // readEvent takes any value: a hook's input is not the program's to vouch for.
  deepStrictEqual(functions.filter((name) => !(name in CALLS)), ["readEvent"]);
  for (const name of Object.keys(CALLS)) call(name);
});

Deno.test("every argument of every function refuses a value of another kind, by name", () => {
  for (const [name, given] of Object.entries(CALLS)) {
    for (const [argument, right] of Object.entries(given)) {
      const isIndex = /[pP]arseTarget/.test(name) && argument === "options";
      const wrongs = [Promise.resolve(right), new Set([right]), [[1]], typeof right === "number" || isIndex ? true : 7];
      for (const wrong of wrongs) {
        refused(
          () => call(name, { [argument]: wrong }),
          new RegExp(`^${argument}\\b.* must be `),
          `${name} ${argument}`,
        );
      }
    }
  }
});

Deno.test("neighbouring arguments that are swapped are refused", () => {
  for (const [name, given] of Object.entries(CALLS)) {
    const entries = Object.entries(given);
    for (const [index, [second, b]] of entries.slice(1).entries()) {
      const [first, a] = entries[index];
      // Either order of these is a right call.
      if (["diff from", "idFromPath path", "inventoryChanges before"].includes(`${name} ${first}`)) continue;
      refused(() => call(name, { [first]: b, [second]: a }), /./, `${name} ${first} ${second}`);
    }
  }
});

Deno.test("a misspelt option is refused with the right spelling, and so is an option of the wrong kind", () => {
  for (const argument of ["options", "inputs"]) {
    for (const name of callsWith(argument).filter((name) => name !== "decide")) {
      const [[key, value], ...rest] = Object.entries(CALLS[name][argument]);
      const given = (entry) => () => call(name, { [argument]: Object.fromEntries([entry, ...rest]) });
      refused(given([`${key}${key.at(-1)}`, value]), new RegExp(`unknown key .*did you mean "${key}"`), name);
      refused(given([key, new Set()]), new RegExp(`\\b${key} must be`), name);
    }
  }
});

Deno.test("every function that takes a target or a release takes a string", () => {
  for (const argument of ["target", "release"]) {
    for (const name of callsWith(argument)) deepStrictEqual(call(name, { [argument]: VERSION }), call(name), name);
  }
  for (const name of ["check", "compat", "fix"]) {
    const expected = muster[name](kit, { target });
    for (const options of [VERSION, target, { target: VERSION }]) deepStrictEqual(muster[name](kit, options), expected);
  }
  deepStrictEqual(call("diff", { from: target, to: target }), call("diff"));
  strictEqual(call("gateAt", { version: target }), call("gateAt"));
});

Deno.test("what was plainly meant is done", () => {
  strictEqual(check(kit, ">=2.1.100").target.query, ">=2.1.100");
  strictEqual(scaffold("x").spec.name, "x");
  const text = "\uFEFFcafé";
  for (const file of [bytes(text), bytes(text).buffer, { text: bytes(text) }]) {
    strictEqual(memorySource(new Map([["a.md", file]])).read("/a.md"), text);
  }
  strictEqual(muster.overlay(kit, { "a.md": bytes(text) }).read("/a.md"), text);
  deepStrictEqual(check({ ...kit, read: (path) => bytes(kit.read(path)) }), check(kit));
  deepStrictEqual(muster.resolveAgents(kit, target, { pluginDirs: "/", home: null }), call("resolveAgents"));
  strictEqual(muster.fails(report), true);
  deepStrictEqual(muster.readEvent(JSON.stringify(input)), event);
  strictEqual(muster.readEvent("{"), undefined);
  strictEqual(muster.guardOptions(config, { AGENT_RELAY_GUARD_MODE: "log" }).relay, "log");
  deepStrictEqual([VERSION].map(muster.parseTarget), [target]);
});

Deno.test("one object of options serves several functions, and may hold a program's own keys", () => {
  const shared = { ...session, target, width: 100, name: "ours", logger: console };
  deepStrictEqual(check(kit, shared), call("check"));
  strictEqual(
    muster.renderAgents(muster.resolveAgents(kit, target, shared), shared),
    muster.renderAgents(call("resolveAgents"), pretty),
  );
  strictEqual(call("renderAgents", { options: { verbose: true } }), call("renderAgents", { options: {} }));
});

Deno.test("an error says what was given and what to give", () => {
  for (
    const [run, pattern] of [
      [() => check(files), /^source must be .*memorySource\(files\), but is an object with /],
      [() => check("./kit"), /^source must be .*, but is the string "\.\/kit"$/],
      [
        () => check({ ...kit, stat: (path) => Promise.resolve(kit.stat(path)) }),
        /source\.stat\(\) must be returned sync/,
      ],
      [() => check(kit, { version: VERSION }), /^options has the unknown key "version"; the keys are .*target/],
      [() => memorySource({ "a.md": 1 }), /^files\["a\.md"\] must be a string, .*but is 1$/],
      [() => memorySource({ [MANIFEST]: { name: "kit" } }), /plugin\.json"\] must be .*but is an object with name$/],
      [() => memorySource({ "a.sh": { text: "", executible: true } }), /did you mean "executable"/],
      [() => muster.resolveAgents(kit), /^target must be .*but is undefined$/],
      [() => muster.readFrontmatter("", "last 2"), /^release must be one release/],
      [() => muster.renderFindings(matrix), /^report must be the result of check\(\)/],
      [() => muster.renderAgents(call("resolveContext")), /^spans\[0\] must be a span of resolveAgents\(\)/],
      [() => muster.planApply(kit, { plugin: "/" }), /^options\.project must be a string/],
      [() => muster.planApply(kit, { plugin: "/", project: "/", scope: "team" }), /^options\.scope must be one of/],
      [() => muster.planRelease(kit, "patch"), /version/],
      [() => call("decide", { event: input }), /^event must be the result of readEvent\(\)/],
      [() => call("decide", { options: muster.guardOptions(config) }), /^options\.now must be a number/],
    ]
  ) refused(run, pattern, String(run));
});
