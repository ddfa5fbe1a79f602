import { deepStrictEqual } from "node:assert";
import { check, scaffold } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const SETTINGS = ".claude/settings.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const DEPTH = "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH";
const AT_ONCE = "CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS";

const kinds = (files, options = {}) => found(files, options).map((line) => line.split(" ", 2).join(" "));
const denying = (deny, target = "2.1.358") => kinds({ [SETTINGS]: { permissions: { deny } } }, { target });
const market = (fields, entry = {}) => ({
  [MARKETPLACE]: {
    name: "team",
    owner: { name: "o" },
    plugins: [{ name: "kit", source: "./kit", ...entry }],
    ...fields,
  },
  "kit/.claude-plugin/plugin.json": { name: "kit", version: "1.10.0" },
});

Deno.test("settings inside a list are ignored, and an empty list loses nothing", () => {
  const voided = (value) => kinds({ [SETTINGS]: JSON.stringify(value) }, { rule: "settings-voided" });
  deepStrictEqual([voided([{ permissions: { deny: ["WebFetch"] } }]), voided([])], [["error settings-voided"], []]);
});

Deno.test("settings that releases forgive, or that nothing shows them to refuse, are not voided", () => {
  const settings = { madeUp: 1, disableWorkflows: null, env: { A: 1, B: {} }, permissions: { defaultMode: "dontAsk" } };
  for (const text of [JSON.stringify(settings), "", "\uFEFF{\r\n}\r\n"]) {
    deepStrictEqual(kinds({ [SETTINGS]: text }, { rule: "settings-voided" }), []);
  }
});

Deno.test("a value of the wrong type is an error only on releases that are shown to check its key", () => {
  const rows = [
    [{ sandbox: { filesystem: 7 } }, "2.1.44", ["warning settings-voided"]],
    [{ sandbox: { filesystem: 7 } }, "2.1.234", ["error settings-voided"]],
    [{ language: 7 }, "2.0.76", []],
    [{ language: 7 }, "2.0.77", ["error settings-voided"]],
  ];
  for (const [settings, target, expected] of rows) {
    deepStrictEqual(kinds({ [SETTINGS]: settings }, { target, rule: "settings-voided" }), expected);
  }
});

Deno.test("a malformed rule is reported once on each release: as voiding the file, then as dropped", () => {
  for (const rule of ["Bash(rm", "Bash()", "bash(rm:*)"]) {
    deepStrictEqual(denying([rule], "2.1.45"), ["error settings-voided"]);
    deepStrictEqual(denying([rule], "2.1.47"), ["error permission-malformed"]);
  }
});

Deno.test("sound rules that look like faulty ones are not reported", () => {
  const rules = ["Bash(echo (a))", "mcp__db__*", "*", "Cd(/x)", "Read(/src/**)", "Read(//etc/**)", "Read(~/.ssh/**)"];
  deepStrictEqual(denying([...rules, "Write(*)", "MultiEdit", "Write(./.env)", "Edit(.env)"]), []);
  deepStrictEqual(kinds({ [SETTINGS]: { permissions: { deny: ["Read(/etc/key)"] } }, "etc/key": "" }), []);
});

Deno.test("an Agent rule is idle on releases that know only Task, unless its twin is there", () => {
  deepStrictEqual(denying(["Agent"], "2.1.62"), ["error permission-too-new"]);
  deepStrictEqual(denying(["Agent"], "2.1.63"), []);
  deepStrictEqual(denying(["Agent(Explore)", "Task(Explore)"], "2.1.62"), []);
});

Deno.test("an unknown tool is a warning, and a known one in the wrong case an error", () => {
  deepStrictEqual(denying(["Teleport"]), ["warning permission-tool-unknown"]);
  deepStrictEqual(denying(["BASH"]), ["error permission-tool-unknown"]);
});

Deno.test("an ignored limit is a warning by hand, and a note from a spec or from apply", () => {
  const options = { target: "2.1.216", rule: "limit-ignored" };
  const settings = { [SETTINGS]: { env: { [DEPTH]: "1", [AT_ONCE]: "8" } } };
  const { files } = scaffold({ name: "kit" });
  deepStrictEqual(kinds(settings, options), Array(2).fill("warning limit-ignored"));
  deepStrictEqual(kinds(settings, { ...options, target: "2.1.217" }), []);
  const claims = Object.entries(settings[SETTINGS].env)
    .map(([name, value]) => ({ plugin: "kit", path: ["env", name], value }));
  const record = { format: 1, plugins: [{ name: "kit" }], claims, containers: [], created: [] };
  deepStrictEqual(kinds({ ...settings, ".claude/muster.applied.json": record }, options), ["note limit-ignored"]);
  const applied = found({ ...files, ...settings }, options).map((line) => line.split(":")[0]);
  deepStrictEqual(applied, [`note limit-ignored ${SETTINGS}`, "note limit-ignored muster.yaml"]);
  const edited = kinds({ ...files, [SETTINGS]: { env: { [AT_ONCE]: "9" } } }, options);
  deepStrictEqual(edited.filter((kind) => kind.startsWith("warning")), ["warning limit-ignored"]);
});

Deno.test("a limit may be a JSON number, and a depth that is the release's own loses nothing", () => {
  deepStrictEqual(kinds({ [SETTINGS]: { env: { [DEPTH]: 1 } } }, { target: "2.1.100 || 2.1.358" }), []);
  deepStrictEqual(kinds({ [SETTINGS]: { env: { [DEPTH]: 0 } } }), ["error limit-invalid"]);
});

Deno.test("the model variable is reported only beside an agent that names another model", () => {
  const files = (model) => ({
    [SETTINGS]: { env: { CLAUDE_CODE_SUBAGENT_MODEL: "haiku" } },
    ".claude/agents/a.md": `---\nname: a\ndescription: Works.\nmodel: ${model}\n---\nWork.`,
  });
  const on = (model, target) => kinds(files(model), { target, rule: "model-variable-conflict" });
  deepStrictEqual(on("opus", "2.1.250"), ["warning model-variable-conflict"]);
  deepStrictEqual(on("opus", "2.1.251"), ["note model-variable-conflict"]);
  deepStrictEqual(on("haiku", "*"), []);
});

Deno.test("official, switched-off and personal plugins need no marketplace in the file", () => {
  deepStrictEqual(
    kinds({
      [SETTINGS]: { enabledPlugins: { "a@claude-plugins-official": true, "b@gone": false, "c@skills-dir": true } },
      ".claude/settings.local.json": { enabledPlugins: { "d@mine": true } },
    }),
    [],
  );
});

Deno.test("a reserved marketplace name is an error for anyone but Anthropic", () => {
  deepStrictEqual(kinds(market({ name: "agent-skills" })), ["error marketplace-refused"]);
  deepStrictEqual(kinds(market({ name: "agent-skills", owner: { name: "Anthropic" } })), []);
});

Deno.test("a source without ./ loses the marketplace, then the entry, unless pluginRoot takes it", () => {
  const files = market({ metadata: { pluginRoot: "./" } }, { source: "kit" });
  deepStrictEqual(kinds(files, { target: "2.1.119" }), ["error marketplace-refused"]);
  deepStrictEqual(kinds(files, { target: "2.1.120" }), ["error listing-lost"]);
  deepStrictEqual(kinds(files, { target: "2.1.239" }), []);
});

Deno.test("an entry's version is a warning when it is ahead of the manifest's, and a note when it lags", () => {
  deepStrictEqual(kinds(market({}, { version: "1.11.0" })), ["warning listing-differs"]);
  deepStrictEqual(kinds(market({}, { version: "1.9.0" })), ["note listing-differs"]);
});

Deno.test("engines is reported on exactly the releases that refuse the install", () => {
  const releasesOf = (range) =>
    check(sourceOf({ ".claude-plugin/plugin.json": { name: "kit", engines: { "claude-code": range } } }), {
      target: ">=2.1.300",
    }).findings.filter(({ rule }) => rule === "engines-excludes").map((
      { severity, releases },
    ) => [severity, releases[0]]);
  deepStrictEqual(releasesOf(">=2.1.326"), [["error", { from: "2.1.323", to: "2.1.325" }]]);
  deepStrictEqual(releasesOf(">=2.1.310"), []);
  deepStrictEqual(releasesOf("newest")[0][0], "warning");
});
