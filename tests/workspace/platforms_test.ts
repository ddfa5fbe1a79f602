import { deepStrictEqual, doesNotMatch, equal, match, ok, throws } from "node:assert/strict";
import { renderJobSummary } from "../../core/render/job_summary.ts";
import * as lib from "../../mod.ts";
import STORED from "../library/released/stored.json" with { type: "json" };
import { folderWith, muster } from "../support/cli.ts";
import { sourceOf } from "../support/findings.ts";

const { check, PLATFORMS } = lib;
const SETTINGS = { permissions: { deny: ["Bash(npm publish *)"] } };
const project = (folder, yaml) => ({
  [`${folder}/.claude/settings.json`]: SETTINGS,
  ...yaml && { [`${folder}/muster.yaml`]: yaml },
});
const forWindows = (files, options) =>
  check(sourceOf(files), options).findings.filter(({ platforms }) => platforms?.includes("windows")).map(({ file }) =>
    file.split("/")[0]
  );

Deno.test("each folder has the platforms stated above it, also with a given target, unless platforms are given", () => {
  const files = { ...project("a", "platforms: [windows]"), ...project("b", "platforms: [linux]"), ...project("c") };
  deepStrictEqual(forWindows(files), ["a"]);
  deepStrictEqual(forWindows(files, { target: "last 5" }), ["a"]);
  deepStrictEqual(forWindows(files, { platforms: ["linux"] }), []);
  deepStrictEqual(forWindows(files, lib.parseTarget("latest", { platforms: ["windows"] })), ["a", "b", "c"]);
  deepStrictEqual(forWindows({ ...files, "muster.yaml": "platforms: [windows]" }), ["a", "c"]);
  deepStrictEqual(check(sourceOf(files)).target.platforms, ["linux", "windows"]);
});

Deno.test("a project takes on the platforms of a plugin beside it, and a plugin without any does not", () => {
  const files = {
    "new/muster.yaml": "name: new\nplatforms: [windows]",
    ...project("old", "name: old"),
    ...project("shop"),
  };
  deepStrictEqual(forWindows(files), ["shop"]);
});

Deno.test("files that 0.1.0 wrote gain no platform, and no error or warning, before or after a sync", () => {
  const files = Object.fromEntries(Object.entries(STORED).map(([name, text]) => [`/${name}`, text]));
  const [dir, spec] = ["/shop/kit", files["/shop/kit/muster.yaml"]];
  const before = check(lib.memorySource(files), { dir });
  for (const { path, after } of lib.planSync(lib.memorySource(files), { dir }).plan.files) files[path] = after;
  for (const { target, findings } of [before, check(lib.memorySource(files), { dir })]) {
    deepStrictEqual([target.platforms, files["/shop/kit/muster.yaml"]], [undefined, spec]);
    deepStrictEqual(findings.filter(({ severity, platforms }) => severity !== "note" || platforms), []);
  }
});

Deno.test("a bad list of platforms is refused with its cause", () => {
  const rows = [
    ["[linux, win32]", /muster.yaml:2: `platforms\[1\]` must be `linux`, `macos` or `windows`, not `win32`/],
    ["windows", /must be a list, not `windows`; write \[windows\]/],
    ["[]", /`platforms` is empty; list at least one of/],
  ];
  for (const [value, error] of rows) throws(() => lib.parseSpec(`name: kit\nplatforms: ${value}`), error);
  const source = sourceOf(project("a"));
  throws(() => check(source, { platforms: ["mac"] }), /options.platforms\[0\] must be "linux", "macos" or "windows"/);
  throws(() => check(source, { platform: "windows" }), /did you mean "platforms"/);
  throws(() => lib.can(source, "latest", "Read(a)", { headless: "yes" }), /options.headless must be true or false/);
});

Deno.test("every format names the platform of a finding", () => {
  const report = check(sourceOf(project("a")), { platforms: ["windows"] });
  match(lib.renderFindings(report), /= platforms: Windows\n[^]*under Wine/);
  match(lib.renderGithub(report), /%0APlatforms: Windows%0A/);
  match(renderJobSummary(report), /\| 2\.1\.\d+ \\?\(Windows\\?\) \|/);
  deepStrictEqual(lib.toSarif(report).runs[0].results[0].properties.platforms, ["windows"]);
  match(
    lib.renderCompat(lib.compat(sourceOf(project("a")), { platforms: PLATFORMS })),
    /on Windows.*\n +2\.[\d. to]+ warning/,
  );
});

Deno.test("one fault with other releases on other platforms is one block, and one entry of a baseline", () => {
  const report = check(sourceOf(project("a")), { platforms: ["windows"] });
  const [first] = report.findings;
  const twice = {
    ...report,
    findings: [first, { ...first, platforms: ["macos"], releases: [{ from: "2.1.1", to: "2.1.2" }] }],
  };
  match(
    lib.renderFindings(twice),
    /platforms: Windows\n.*releases: 2.1.1 to 2.1.2\n.*platforms: macOS\n[^]*\n1 warning/,
  );
  const { platforms: _, ...plain } = first;
  const baseline = lib.baselineText({ ...report, findings: [plain] });
  equal(lib.baselineText(twice), baseline);
  deepStrictEqual(lib.withoutBaseline(twice, lib.readBaseline(baseline)).findings, []);
});

Deno.test("a new plugin's rows cover every release, and its reports set Windows apart only where it differs", () => {
  const source = lib.memorySource(lib.scaffold({ name: "kit" }).files);
  const matrix = lib.compat(source, { target: "2.1.110 || 2.1.358" });
  const rows = matrix.groups.flatMap(({ rows }) => rows);
  for (const { cells } of rows) deepStrictEqual([cells[0].from, cells.at(-1).to], ["2.1.110", "2.1.358"]);
  deepStrictEqual(rows.filter(({ name }) => name === "kit:build:implementer").map(lib.formatWhere), [
    "Linux and macOS",
    "Windows with Git Bash",
    "Windows without Git Bash",
  ]);
  const { changes } = lib.diff(source, "2.1.110", "2.1.358");
  const gains = changes.filter(({ change }) => change !== "changed").map(({ change, kind }) => `${change} ${kind}`);
  ok(changes.length > gains.length);
  deepStrictEqual(gains, Array(4).fill("gained limit"));
  const options = { pluginDirs: ["/"], platforms: PLATFORMS };
  const explanation = lib.explainAgent(source, "latest", "implementer", options);
  deepStrictEqual(explanation.spans[0].platforms, ["linux", "macos"]);
  match(
    lib.renderExplanation(explanation),
    /on 2\.1\.\d+ \(Linux\)[^]*What differs from Linux[^]*without Git Bash\)\n +tools/,
  );
  doesNotMatch(lib.renderAgents(lib.resolveAgents(source, ">=2.1.85", options)), /Windows|Linux/);
});

Deno.test("the command line takes platforms from the spec beside --target, and from --platform before that", () => {
  const cwd = folderWith(project(".", "platforms: [linux, windows]"));
  const decisions = (...flags) =>
    JSON.parse(muster(["can", "Bash(npm publish x)", "--home", cwd, "--format", "json", ...flags], { cwd }).stdout)
      .spans;
  deepStrictEqual(decisions("--target", "latest").map(({ gitBash }) => gitBash), [true, false]);
  deepStrictEqual(decisions("--platform", "macos", "--headless").map(({ platforms }) => platforms), [undefined]);
  const { code, stderr } = muster(["check", "--platform", "linux,windows"], { cwd });
  equal(code, 2);
  match(stderr, /linux, macos, windows. Repeat --platform/);
});

Deno.test("a hook that refuses a call here does not count on a machine where it cannot start", () => {
  const decisions = (command, target = "2.1.358") => {
    const hooks = { PreToolUse: [{ matcher: "WebFetch", hooks: [{ type: "command", command }] }] };
    const source = sourceOf({
      ".claude/settings.json": { hooks },
      "muster.test.yaml": "tests:\n  - deny: [WebFetch(https://a.example/)]",
    });
    const runHook = () => ({ code: 2, stdout: "", stderr: "No." });
    const [{ spans }] = lib.testPolicy(source, { target, platforms: PLATFORMS, runHook }).results;
    return spans.map((span) => `${span.decision} ${lib.formatWhere(span)}`.trim());
  };
  deepStrictEqual(decisions("sh block.sh"), [
    "deny Linux, macOS and Windows with Git Bash",
    "ask Windows without Git Bash",
  ]);
  deepStrictEqual(decisions("node block.mjs"), ["deny"]);
  const withoutGitBash = (...args) => decisions(...args).at(-1).replace(" Windows without Git Bash", " there");
  deepStrictEqual(withoutGitBash("echo no >&2; exit 2"), "ask there");
  for (const command of ["./block.sh", "grep -q example && exit 2", "node fail.mjs || exit 2"]) {
    deepStrictEqual(withoutGitBash(command), "unknown there", command);
  }
  deepStrictEqual(withoutGitBash("node block.mjs", "2.1.308"), "ask there");
  deepStrictEqual(decisions("node block.mjs; exit $LASTEXITCODE", "2.1.308"), ["deny"]);
});

Deno.test("diff names a thing once when it changes alike on several platforms", () => {
  const thing = { group: "kit", kind: "agent", name: "a", change: "changed", aspect: "tools" };
  const changes = [
    { ...thing, before: ["Bash", "Grep"], after: ["Bash"], platforms: ["linux"] },
    { ...thing, before: ["PowerShell", "Grep"], after: ["PowerShell"], platforms: ["windows"], gitBash: false },
  ];
  const text = lib.renderDiff({ from: "2.1.150", to: "2.1.358", changes, findings: { appear: [], go: [] }, notes: [] });
  match(text, /Changes\n {2}changed agent a \(Linux and Windows without Git Bash\)\n +tools: no longer includes Grep$/);
});
