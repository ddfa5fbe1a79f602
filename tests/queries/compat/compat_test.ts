import { deepStrictEqual, doesNotMatch, match, ok, strictEqual } from "node:assert";
import { holds } from "../../../core/queries/compat/ranges.ts";
import {
  check,
  compat,
  diff,
  fails,
  memorySource,
  RELEASES,
  renderCompat,
  renderCompatHtml,
  renderCompatMarkdown,
  renderDiff,
  scaffold,
} from "../../../mod.ts";
import { CLEAN, FLAWED, HOSTILE, HOSTILE_TEXT, manyPlugins } from "./trees.ts";

const matrixOf = (files, target) => compat(memorySource(files), { target });
const firstLine = (files, target) => renderCompat(matrixOf(files, target)).split("\n")[0];

Deno.test("a release works exactly when no error of check holds on it", () => {
  for (const files of [CLEAN, FLAWED, manyPlugins(1)]) {
    const errors = check(memorySource(files), { target: "*" }).findings.filter((finding) => fails([finding]));
    const within = (ranges) => (version) => ranges.some((range) => holds(range, version));
    const failing = within(errors.flatMap(({ releases }) => releases));
    deepStrictEqual(RELEASES.filter(within(matrixOf(files).works)), RELEASES.filter((version) => !failing(version)));
  }
});

Deno.test("releases older than the evidence for a fault are not said to be free of it", () => {
  match(renderCompat(matrixOf(FLAWED)), new RegExp(`^Of all ${RELEASES.length} known releases, it works on none`, "m"));
  strictEqual(firstLine(manyPlugins(1), "2.0.12"), "Works on 2.0.12, with 1 warning.");
});

Deno.test("a matrix is plain data, in which each row holds each release once and each finding has a row", () => {
  const matrix = matrixOf(FLAWED);
  deepStrictEqual(JSON.parse(JSON.stringify(matrix)), matrix);
  const rows = matrix.groups.flatMap(({ rows }) => rows);
  for (const { cells } of rows) {
    deepStrictEqual(cells.flatMap((cell) => RELEASES.filter((version) => holds(cell, version))), [...RELEASES]);
  }
  strictEqual(
    new Set(rows.flatMap(({ cells }) => cells.flatMap(({ findings }) => findings))).size,
    matrix.findings.length,
  );
});

Deno.test("the first line says all, some or none", () => {
  match(firstLine(CLEAN, "last 30"), /^Works on all 30 target releases \(/);
  strictEqual(firstLine(manyPlugins(1), "2.1.324 - 2.1.327"), "Works on 2.1.326 to 2.1.327: 2 of 4 target releases.");
  match(firstLine(manyPlugins(1), "2.1.324 - 2.1.325"), /^Works on none of the 2 target releases/);
  strictEqual(firstLine(manyPlugins(1), "2.1.325"), "Does not work on 2.1.325.");
});

const stating = (target, more = {}) => ({
  ".claude-plugin/plugin.json": JSON.stringify({ name: "kit", engines: { "claude-code": target }, ...more }),
});

Deno.test("the stated target comes first, unless other releases were asked about", () => {
  match(firstLine(scaffold({ name: "kit" }).files), /^Works on all \d+ releases of the stated target, >=2\.1\.85 \(/);
  const files = stating("2.1.324 - 2.1.327", { author: "A team" });
  match(firstLine(files), /^Works on 2\.1\.326 to 2\.1\.327: 2 of 4 releases of the stated target/);
  match(firstLine(stating("2.1.325", { author: "A team" })), /^Does not work on 2\.1\.325, the only release of the/);
  match(
    renderCompat(matrixOf(files, "2.1.326 - 2.1.328")),
    /^Works on .*: 2 of 3 target releases.\n2 of these releases are in the stated target, .*, and it works on 2 of them/,
  );
});

for (const render of [renderCompat, renderCompatMarkdown]) {
  Deno.test(`${render.name} counts the errors outside the stated target, and lists them only on request`, () => {
    const matrix = matrixOf(stating(">=2.1.326", { author: "A team" }));
    const errors = matrix.findings.filter(({ severity }) => severity === "error").length;
    doesNotMatch(render(matrix), /error:/);
    match(render(matrix), new RegExp(`outside the stated target, and ${errors} errors? .* Add --all-releases`));
    match(render(matrix, { allReleases: true }), /error: .*author/);
    doesNotMatch(render(matrix, { allReleases: true }), /--all-releases/);
    match(render(matrixOf(stating(">=2.1.326", { author: "A team" }), "2.1.325 - 2.1.326")), /error: .*author/);
  });

  Deno.test(`${render.name} never hides an error in the stated target, and cuts its range to the target`, () => {
    const text = render(matrixOf(stating("2.1.300 || 2.1.324 - 2.1.327", { author: "A team" })));
    match(text, /2\.1\.300, 2\.1\.324 to 2\.1\.325[ |]+error: .*author/);
  });
}

Deno.test("an agent that is only lost with its plugin is not listed as differing", () => {
  const [plugin, agent] = matrixOf(manyPlugins(1), ">=2.1.324 <2.1.328").groups[0].rows;
  deepStrictEqual([plugin.differs, agent.differs, agent.cells[0].status], [true, false, "lost with its plugin"]);
});

Deno.test("names and descriptions stay text in every format", () => {
  const matrix = matrixOf(HOSTILE);
  const [pretty, markdown, html] = [
    renderCompat(matrix, { verbose: true }),
    renderCompatMarkdown(matrix),
    renderCompatHtml(matrix),
  ];
  const changes = renderDiff(diff(memorySource(HOSTILE), "2.1.100", "latest"));
  for (const text of [pretty, markdown, html, changes]) ok(!text.includes("\u001b") && !text.includes("(b)\n"));
  for (const text of [pretty, changes]) ok(text.includes("|[a](b)\\n\\u001b[31m"));
  ok(markdown.includes("\\<img src=x onerror=document.title='hit'\\>\\|\\[a\\](b)"));
  for (const line of markdown.split("\n").filter((line) => line.startsWith("|"))) {
    strictEqual(line.replace(/\\./g, "").split("|").length, 6, line);
  }
  doesNotMatch(html, /<img|<b>kit/);
  strictEqual(html.split("</script>").length, 3);
  strictEqual(matrix.groups[0].rows[1].cells.at(-1).facts.description, HOSTILE_TEXT);
});

Deno.test("a limit applies only on the releases that read it, and only with a valid value", () => {
  const statuses = (env) =>
    compat(memorySource({ ".claude/settings.json": JSON.stringify({ env }) })).groups[0].rows
      .filter(({ kind }) => kind === "limit").map(({ cells }) => cells.map(({ status }) => status))
      .map((all) => all.filter((status, index) => status !== all[index - 1]));
  const ignored = "ignored on this release";
  deepStrictEqual(statuses({ CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "2" }), [[ignored, "applies"]]);
  deepStrictEqual(statuses({ CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: "9" }), [[ignored, "applies", ignored]]);
  deepStrictEqual(statuses({ CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS: "0" }), [[
    ignored,
    "ignored: it is not a positive whole number",
  ]]);
});

Deno.test("the answer is about most plugins when a few hold the whole tree back", () => {
  match(
    firstLine(manyPlugins(12), "2.1.324 - 2.1.327"),
    /^10 of 12 plugins work on all 4 releases \(2\.1\.324 to 2\.1\.327\)\./,
  );
  match(firstLine(manyPlugins(12), "2.1.325"), /^10 of 12 plugins work on 2\.1\.325\./);
  match(firstLine(manyPlugins(12), "2.1.326"), /^Works on 2\.1\.326\./);
  const refused = { ...manyPlugins(3), ".claude-plugin/marketplace.json": "{" };
  match(firstLine(refused, "2.1.326"), /^Does not work on 2\.1\.326/);
});

Deno.test("a muster.yaml below the folder that is not valid is a finding, as in check", () => {
  const { findings } = compat(memorySource({ ...manyPlugins(2), "p1/muster.yaml": "name: p1\ndenny: []\n" }), "latest");
  deepStrictEqual(findings.map(({ rule }) => rule), ["spec-invalid"]);
});

Deno.test("a row for other platforms names them, and not again the thing above it", () => {
  const matrix = matrixOf(scaffold({ name: "kit" }).files);
  for (const text of [renderCompat(matrix), renderCompatMarkdown(matrix)]) {
    strictEqual(text.match(/build:implementer/g).length, 1);
    match(text, /↳ on Windows without Git Bash[^]*?tools: Read, Edit, Write, PowerShell/);
  }
});
