import { deepStrictEqual, ok } from "node:assert";
import { PRESETS } from "../../core/generate/presets.ts";
import { RUNTIMES } from "../../core/generate/spec/spec.ts";
import { DEFAULT_TARGET } from "../../core/tables/gates/defaults.ts";
import * as muster from "../../mod.ts";
import { faultyTree, property } from "./support.ts";

const { check, fix, formatId, idFromPath, memorySource, parseId, parseTarget, RELEASES, resolveAgents, scaffold } =
  muster;

const holds = ({ from, to }, version) =>
  RELEASES.indexOf(from) <= RELEASES.indexOf(version) && RELEASES.indexOf(version) <= RELEASES.indexOf(to);

/** The releases on both sides of every boundary in a result, and a few between. */
function edgesOf(ranges, others) {
  const ends = ranges.flatMap(({ from, to }) => [RELEASES.indexOf(from), RELEASES.indexOf(to)]);
  return new Set([...others, ...ends.flatMap((at) => RELEASES.slice(Math.max(at - 1, 0), at + 2))]);
}

const withReleases = (random) => ({
  files: faultyTree(random),
  releases: Array.from({ length: 6 }, () => random.pick(RELEASES)),
});

property("findings by span are those of each release on its own", 25, withReleases, ({ files, releases }) => {
  const source = memorySource(files);
  // These two compare the files with the target itself.
  const options = { disable: ["engines-excludes", "spec-left-out"] };
  const lines = (findings) =>
    findings.map(({ rule, file, line, message }) => `${rule} ${file}:${line} ${message}`).sort();
  const { findings } = check(source, { ...options, target: "*" });
  for (const version of edgesOf(findings.flatMap(({ releases }) => releases), releases)) {
    deepStrictEqual(
      [version, lines(findings.filter(({ releases }) => releases.some((range) => holds(range, version))))],
      [version, lines(check(source, { ...options, target: version }).findings)],
    );
  }
});

property("agents by span are those of every release on its own", 4, faultyTree, (files) => {
  const agents = (query) => resolveAgents(memorySource(files), parseTarget(query), { pluginDirs: ["/"] });
  const spans = agents("*");
  for (const version of RELEASES) {
    deepStrictEqual(agents(version), [{ ...spans.find((span) => holds(span, version)), from: version, to: version }]);
  }
});

property("an id made from a path is read back as its parts", 300, (random) => {
  const word = () => Array.from({ length: random.between(1, 6) }, () => random.pick([..."aZ9-_ é日🔍#*"])).join("");
  return { plugin: word(), folders: Array.from({ length: random.between(0, 3) }, word), name: word() };
}, (id) => {
  deepStrictEqual(parseId(formatId(idFromPath(id.plugin, [...id.folders, `${id.name}.md`].join("/")))), id);
  deepStrictEqual(parseId(formatId({ folders: [], name: id.name })), { folders: [], name: id.name });
});

property("any valid spec scaffolds a plugin with no error for its target", 40, (random) => {
  const name = random.pick(["kit", "a", "my-team-2"]);
  const [from, to] = [0, 1].map(() => random.between(0, RELEASES.length - 1)).sort((a, b) => a - b)
    .map((at) => RELEASES[at]);
  const rules = [`Agent(${name}:review:*)`, "Task(Explore)", "Agent", "WebFetch", "Bash(rm -rf *)", "Bash(* --prod *)"]
    .concat("Bash(*)", "Bash(curl:*)", "Read(./secrets/**)", "Edit(~/.ssh/**)", "mcp__db", "Read(données/日本語 #1)");
  const text = () => random.pick(["Platform", "R&D: #1 'team'", '"Quoted" \\ {{name}} $&', "日本語 --- é", "true"]);
  return {
    name,
    preset: random.pick(Object.keys(PRESETS)),
    target: random.pick([from, `>=${from}`, `${from} - ${to}`, `${from} || ${to}`, "last 30", DEFAULT_TARGET]),
    description: text(),
    owner: text(),
    repository: random.pick([undefined, "acme/kit", "https://example.com/kit.git"]),
    deny: rules.filter(() => random.chance(0.2)),
    maxDepth: random.between(1, 4),
    maxConcurrent: random.between(1, 40),
    runtime: random.pick(RUNTIMES),
  };
}, (options) => {
  const { findings } = check(memorySource(scaffold(options).files));
  deepStrictEqual(findings.filter(({ severity, rule }) => severity === "error" || rule === "derived-drift"), []);
});

property("fixes settle, and safe ones keep the newest release's agents", 60, faultyTree, (files) => {
  const agents = (tree) =>
    resolveAgents(memorySource(tree), parseTarget("latest"), { pluginDirs: ["/"] })[0].agents.map(({ id }) => id);
  for (const unsafe of [false, true]) {
    const fixed = { ...files, ...fix(memorySource(files), { target: "*", unsafe }).files };
    const again = fix(memorySource(fixed), { target: "*", unsafe });
    deepStrictEqual([again.fixed, again.files], [0, {}]);
    ok(unsafe || agents(files).every((id) => agents(fixed).includes(id)));
  }
});
