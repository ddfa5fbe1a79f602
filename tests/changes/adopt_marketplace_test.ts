import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import {
  check,
  inventory,
  memorySource,
  overlay,
  planAdoption,
  planApply,
  planMarketplaceAdoption,
  planSync,
  scaffold,
} from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";

const MARKET = ".claude-plugin/marketplace.json";
const AGENT = "---\nname: a\ndescription: Does a job.\n---\nDo it.\n";
const hooksOn = (event) => ({ [event]: [{ hooks: [{ type: "command", command: "true" }] }] });
const market = (...plugins) => JSON.stringify({ name: "m", owner: { name: "o" }, plugins }, null, 2);
const local = (name, more = {}) => ({ name, source: `./${name}`, ...more });
const after = (source, { plan }) =>
  overlay(source, Object.fromEntries(plan.files.map((file) => [file.path, file.after])));

const FILES = {
  [MARKET]: market(
    local("broken"),
    local("one"),
    local("two"),
    { name: "one", source: "./one/" },
    { name: "far", source: { source: "github", repo: "acme/far" } },
    local("gone"),
  ),
  "broken/.claude-plugin/plugin.json": '{ "name": "broken", }',
  "one/agents/a.md": AGENT,
  "two/.claude-plugin/plugin.json": '{ "name": "two" }',
  "two/commands/doctor.md": "---\ndescription: Ours.\n---\nGo.\n",
  "two/hooks/hooks.json": JSON.stringify({ hooks: hooksOn("Stop") }),
  "two/.mcp.json": '{ "mcpServers": { "db": { "command": "db" } } }',
};

Deno.test("a marketplace is adopted entry by entry, and with no guard a session gets what it got", () => {
  const source = memorySource(FILES);
  const adoption = planMarketplaceAdoption(source, { guard: false });
  const statuses = ({ plugins }) => plugins.map(({ status }) => status).join(" ");
  strictEqual(statuses(adoption), "refused adopted adopted skipped skipped refused");
  match(adoption.plugins[5].reason, /marketplace.json:\d+: this `source` names no folder/);
  const adopted = after(source, adoption);
  const loaded = (source) => inventory(source, ">=2.1.85", { pluginDirs: ["/one", "/two"] });
  deepStrictEqual(loaded(adopted), loaded(source));
  deepStrictEqual(adoption.plan.files.filter(({ path }) => /guard|doctor|delegation|one\/hooks/.test(path)), []);
  strictEqual(statuses(planMarketplaceAdoption(adopted, { only: ["two"] })), "unchanged");
  throws(() => planMarketplaceAdoption(source, { only: ["twoo"] }), /did you mean `two`/);
});

Deno.test("an entry whose source is outside the marketplace is not written to", () => {
  const source = memorySource({ [`m/${MARKET}`]: market({ name: "a", source: "../a" }), "a/agents/a.md": AGENT });
  const { plugins: [{ reason }], plan } = planMarketplaceAdoption(source, { dir: "/m" });
  match(reason, /leads outside/);
  deepStrictEqual(plan.files, []);
});

Deno.test("adopt refuses where an entry would install something else afterwards", () => {
  const adopt = (entry, files = {}, guard = true) =>
    planAdoption(memorySource({ [MARKET]: market(local("kit", entry)), "kit/agents/a.md": AGENT, ...files }), {
      dir: "/kit",
      guard,
    });
  throws(() => adopt({ strict: false, agents: ["./agents/a.md"] }), /remove `strict`/);
  throws(() => adopt({ mcpServers: { db: { command: "db" } } }), /move the servers into its .mcp.json/);
  const own = { "kit/hooks/hooks.json": JSON.stringify({ hooks: hooksOn("Stop") }) };
  throws(() => adopt({ hooks: hooksOn("SessionEnd") }, own, false), /`Stop` would start to run/);
  throws(() => adopt({ hooks: hooksOn("SessionStart") }), /would replace the guard's/);
  for (const entry of [{ hooks: hooksOn("SessionStart") }, { agents: ["./agents/a.md"] }, { strict: false }]) {
    ok(adopt(entry, {}, false).files[".claude-plugin/plugin.json"]);
  }
});

Deno.test("switching the guard off removes its files, and reports what it alone enforced", () => {
  const { files } = scaffold({ name: "kit", deny: ["Agent(Explore)"] });
  const text = files["muster.yaml"].replace(/^guard:.*\n/m, "$&  enabled: false\n")
    .replace("mcp: {}", "mcp: { db: { command: db, agents: [main] } }");
  const source = memorySource({ ...files, "muster.yaml": text });
  const [{ remove, notes, files: synced }] = planSync(source).plugins;
  deepStrictEqual(remove.toSorted(), Object.keys(files).filter((path) => /^(hooks|commands)\//.test(path)).sort());
  for (
    const lost of [/pasted reports/, /denied only where/, /can call `plugin:kit:db`/, /depth limit of 1 is ignored/]
  ) {
    match(notes.join("\n"), lost);
  }
  const kept = Object.entries({ ...files, "muster.yaml": text, ...synced }).filter(([path]) => !remove.includes(path));
  const unguarded = memorySource({ ...Object.fromEntries(kept), "app/a.txt": "" });
  const warnings = check(unguarded).findings.filter(({ severity }) => severity !== "note");
  match(warnings.map(({ message }) => message).join("\n"), /^Every agent can call the MCP server `db`[^\n]*$/);
  const { plan } = planApply(unguarded, { plugin: "/", project: "/app", claudeMd: true });
  match(plan.files.find(({ path }) => path.endsWith("CLAUDE.md")).after, /kit:review:security/);
});

Deno.test("the command prints a line for each plugin, goes on after a refusal, and doctor takes the result", () => {
  const cwd = folderWith(FILES);
  const { code, stdout } = muster(["adopt", "--no-guard"], { cwd });
  strictEqual(code, 1);
  match(
    stdout,
    /^refused +broken +broken\/.claude-plugin\/plugin.json:1: [^]*^adopted +two[^]*2 adopted, 2 skipped, 2 refused/m,
  );
  const again = JSON.parse(muster(["adopt", "--only", "two", "--format", "json"], { cwd }).stdout);
  deepStrictEqual([again.ok, again.written, again.summary.unchanged, again.plugins[0].folder], [true, false, 1, "two"]);
  const { lines } = JSON.parse(muster(["doctor", "two", "--home", cwd, "--format", "json"], { cwd }).stdout);
  deepStrictEqual(lines.filter(({ check }) => /self-test|runtime/.test(check)).map(({ status }) => status), ["note"]);
});
