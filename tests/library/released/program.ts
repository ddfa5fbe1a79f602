// A program written for version 0.1.0, which calls every export. It must compile and run as it stands.
import { deepStrictEqual as equal, match, ok, throws } from "node:assert";
import * as muster from "../../../mod.ts";

const { files, spec } = muster.scaffold({ name: "kit", preset: "review", target: ">=2.1.200", deny: ["WebFetch"] });
const kit: muster.Source = muster.memorySource(files);
const target: muster.Target = muster.parseTarget("2.1.240", { installed: () => "2.1.240 (Claude Code)" });
const release: muster.Release = muster.releaseAt("2.1.240");
const session: muster.SessionOptions = { cwd: "/work", pluginDirs: ["/"], addDirs: [], env: {} };
const REVIEWER = "kit:review:reviewer";
const MANIFEST = ".claude-plugin/plugin.json";
const broken = muster.memorySource({ [MANIFEST]: { text: '{ "name": "kit", "author": "Us" }', executable: false } });

export function releasesAndGates(): void {
  match(muster.VERSION, /^\d+\.\d+\.\d+/);
  equal(muster.RELEASES[release.position], "2.1.240");
  equal(muster.tryParseTarget("soon"), undefined);
  throws(() => muster.parseTarget("soon"), muster.UsageError);
  const gate = muster.findGate("spawn.defaultDepth")!;
  ok(muster.GATES.includes(gate) && muster.searchGates("depth").includes(gate) && muster.searchGates().includes(gate));
  const own: muster.Target = {
    query: "ours",
    releases: ["2.1.217"],
    from: "2.1.217",
    to: "2.1.217",
    moving: false,
    notes: [],
  };
  const spans: muster.Span<unknown>[] = muster.spans(own, (release) => release.read(gate));
  equal([muster.formatRanges(spans), spans[0].value, muster.gateAt(gate.id, "2.1.217")], ["2.1.217", 1, 1]);
}

export function identifiers(): void {
  const id: muster.ScopedId = { plugin: "kit", folders: ["review"], name: "reviewer" };
  equal([muster.parseId(REVIEWER), muster.tryParseId(REVIEWER), muster.formatId(id)], [id, id, REVIEWER]);
  equal(muster.idFromPath("kit", "review/reviewer.md"), id);
  equal(muster.lookUpAgentFlag(REVIEWER, [REVIEWER], release), REVIEWER);
  equal(muster.lookUpSubagentType(REVIEWER, [REVIEWER], release), REVIEWER);
  equal(muster.suggestId("reviewer", [REVIEWER]), REVIEWER);
  equal(muster.readFrontmatter("---\nname: a\n---\n", release).fields.get("name"), "a");
}

export function sessions(): void {
  const own: muster.Source = {
    stat: (path) => kit.stat(path),
    list: (path) => kit.list(path),
    read: (path) => kit.read(path),
  };
  const agents = muster.resolveAgents(own, target, session);
  ok(agents[0].agents.some(({ id, scope }) => id === REVIEWER && scope === "plugin"));
  match(muster.renderAgents(agents, { width: 100 }), /reviewer/);
  match(muster.renderExplanation(muster.explainAgent(kit, target, REVIEWER, session)), /reviewer/);
  const project = muster.overlay(
    muster.memorySource({
      "CLAUDE.md": "Old.",
      ".claude/settings.json": '{ "permissions": { "deny": ["WebFetch"] } }',
    }),
    new Map([["/CLAUDE.md", "Be brief."]]),
  );
  const [settings] = muster.resolveSettings(project, target);
  equal([settings.deny.map(({ rule }) => rule), settings.voided], [["WebFetch"], []]);
  equal(muster.resolveInstructions(project, target)[0].files.map(({ text }) => text), ["Be brief."]);
  const context = muster.resolveContext(project, target);
  const fate: muster.Fate = context[0].files[0].afterCompaction;
  equal(fate, "reloaded");
  match(muster.renderContext(context, { cwd: "/", all: true }), /CLAUDE\.md/);
  ok(muster.estimateTokens("Be brief.") > 0);
}

export function costs(): void {
  const compaction = muster.planCompaction({ fixed: 20e3, summary: 5e3, threshold: 150e3, perTurn: 10e3, turns: 40 });
  ok(compaction.compactionCount > 0);
  match(muster.renderCompaction(compaction, { defaults: {} }), /compact/i);
  match(muster.renderSawtoothSvg(compaction), /<svg/);
  const errand: muster.Errand = { parent: 50e3, child: 10e3, task: 200, report: 500, reads: 30e3, calls: 10 };
  match(muster.renderDelegation(muster.planDelegation({ ...errand, fork: false })), /delegat/i);
  match(muster.renderFanout(muster.planFanout({ depth: 2, children: 3, concurrent: null })), /\b12\b/);
}

export function checking(): void {
  const report = muster.check(broken, { dir: "/", target, disable: [], ignore: [] });
  ok(muster.fails(report.findings) && !muster.fails(muster.check(kit).findings, true));
  ok(muster.RULES.some(({ id }) => id === report.findings[0].rule));
  equal(muster.withoutBaseline(report, muster.readBaseline(muster.baselineText(report))).findings, []);
  const comma = muster.memorySource({ ".claude/settings.json": '{ "env": {}, }' });
  equal(muster.fix(comma, { unsafe: true }).fixed, 1);
  const matrix = muster.compat(kit, { target: "2.1.238 - 2.1.240" });
  for (const render of [muster.renderCompat, muster.renderCompatHtml, muster.renderCompatMarkdown]) {
    match(render(matrix), /2\.1\.240/);
  }
  match(muster.renderDiff(muster.diff(kit, "2.1.216", "2.1.217", { dir: "/" })), /2\.1\.217/);
}

export function ownReport(): void {
  const finding: muster.Finding = {
    rule: muster.RULES[0].id,
    severity: "error",
    file: "a.md",
    line: 1,
    column: 1,
    message: "Ours.",
    help: "Mend it.",
    releases: [{ from: "2.1.240", to: "2.1.240" }],
  };
  const report: muster.Report = {
    target,
    findings: [finding],
    checked: { plugins: 1, marketplaces: 0, projects: 0, agents: 0, instructions: 0 },
    notes: [],
  };
  const same = (text: string): string => text;
  const palette: muster.Palette = {
    bold: same,
    dim: same,
    red: same,
    green: same,
    yellow: same,
    blue: same,
    cyan: same,
  };
  match(muster.renderFindings(report, { palette, verbose: true }), /Ours\./);
  match(muster.renderGithub(report, { prefix: "kit" }), /^::error .*Ours\./);
  match(JSON.stringify(muster.toSarif(report, { prefix: "kit" })), /Ours\./);
}

export function changes(): void {
  equal(muster.parseSpec(files["muster.yaml"], "muster.yaml").name, spec.name);
  equal(muster.specSchema().type, "object");
  match(muster.workflowText({ action: "acme/muster@v1", dir: "." }), /acme\/muster@v1/);
  equal(muster.planSync(kit, { dir: "/", force: false }).blocked, false);
  const added: muster.Addition = muster.addAgent(kit, "review/second", { description: "Reads twice.", tools: "Read" });
  equal(added.id, "kit:review:second");
  ok(Object.values(muster.planChange(kit, added.files).plugins[0].files).some((text) => text.includes(added.id)));
  equal(muster.addSkill(kit, "notes", { description: "Takes notes." }).id, "/kit:notes");
  ok(muster.addHook(kit, "PreToolUse", { name: "audit", matcher: "Bash" }).path.includes("audit"));
  equal(muster.planRelease(kit, "2.0.0", { dir: "/" }).sync.plugins[0].spec.version, "2.0.0");
  const plain = muster.memorySource({ [MANIFEST]: '{ "name": "old" }' });
  equal(muster.planAdoption(plain, { target: ">=2.1.200" }).spec.name, "old");
  const both = muster.memorySource({
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`kit/${path}`, text])),
    "app/README.md": "",
  });
  const { steps } = muster.planApply(both, { plugin: "/kit", project: "/app", scope: "project" });
  ok(
    steps.some((step) =>
      step.action === "write" && step.path.endsWith("settings.json") && step.text.includes("WebFetch")
    ),
  );
}

export function guard(): void {
  const config: muster.GuardConfig = { name: "kit", deniedAgents: ["Explore"], roles: [], depth: 1, relay: "enforce" };
  const event = muster.readEvent({
    hook_event_name: "PreToolUse",
    tool_name: "Agent",
    tool_input: { subagent_type: "Explore", prompt: "Look." },
  });
  const history: muster.History = [muster.recordOf(event, 0)].filter((record) => record !== undefined);
  const objection = muster.decide(event, history, { ...muster.guardOptions(config, () => undefined), now: 1 });
  equal([objection?.answer, objection?.check], ["deny", "denied-agent"]);
}
