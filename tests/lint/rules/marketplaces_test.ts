import { deepStrictEqual, match } from "node:assert";
import { agent, hook, markdown } from "../../../core/lint/rules/_examples.ts";
import { check, fix } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const MARKETPLACE = ".claude-plugin/marketplace.json";
const MANIFEST = "kit/.claude-plugin/plugin.json";
const URL = "https://git.example.com/kit.git";

const market = (plugins, head = {}) => ({
  [MARKETPLACE]: { name: "team", owner: { name: "Platform" }, plugins, ...head },
});
const bare = (entry, files = {}) => ({
  ...market([{ name: "kit", source: "./kit", ...entry }]),
  "kit/README.md": "",
  ...files,
});
const listing = (entry, files = {}) => bare(entry, { [MANIFEST]: { name: "kit" }, ...files });
const kinds = (files, target = undefined) => found(files, { target }).map((line) => line.split(" ", 2).join(" "));
const skill = (...more) => markdown("description: Tidies the changelog.", ...more);

/** The files after every fix, which must leave no finding. */
function fixed(files) {
  const result = fix(sourceOf(files), { unsafe: true, target: "2.1.358" });
  deepStrictEqual(result.report.findings, []);
  return Object.fromEntries(Object.entries(result.files).map(([path, text]) => [path, JSON.parse(text)]));
}

Deno.test("an agent that an entry lists is found and checked, and agents/ still loads", () => {
  const files = bare({ strict: false, agents: ["./roles/a.md"] }, {
    "kit/roles/a.md": agent("a"),
    "kit/agents/b.md": agent("b"),
    "kit/skills/one/SKILL.md": skill("context: fork", "agent: kit:a"),
    "kit/skills/two/SKILL.md": skill("context: fork", "agent: kit:b"),
  });
  deepStrictEqual(kinds(files), []);
  match(found({ ...files, "kit/roles/a.md": agent("a", "permissionMode: plan") }).join(), /ignored kit\/roles\/a\.md/);
  deepStrictEqual(found(bare({ agents: ["./roles/gone.md"] })).map((line) => line.split(":")[0]), [
    `error agent-skipped ${MARKETPLACE}`,
  ]);
});

Deno.test("entries that share a folder are plugins of their own, and a fault in a shared file is reported once", () => {
  const entries = ["one", "two"].map((name) => ({ name, source: "./", strict: false, skills: [`./skills/${name}`] }));
  const files = { ...market(entries), "skills/one/SKILL.md": skill(), "skills/two/SKILL.md": skill() };
  deepStrictEqual([kinds(files), check(sourceOf(files)).checked.plugins], [[], 2]);
  deepStrictEqual(kinds({ ...files, "agents/a.md": agent("a", "permissionMode: plan") }).length, 1);
});

Deno.test("strict: false conflicts with any plugin.json, once the entry names a component", () => {
  const files = { "kit/extra/tidy/SKILL.md": skill() };
  const conflict = listing({ strict: false, skills: ["./extra/tidy"] }, files);
  for (const target of ["2.1.62", "2.1.358"]) deepStrictEqual(kinds(conflict, target), ["error strict-conflict"]);
  deepStrictEqual(fixed(conflict)[MARKETPLACE].plugins, [{ name: "kit", source: "./kit", skills: ["./extra/tidy"] }]);
  deepStrictEqual(kinds(listing({ strict: false })), []);
  deepStrictEqual(kinds(bare({ strict: false, skills: ["./extra/tidy"] }, files)), []);
});

Deno.test("hooks and servers in an entry are reported only where something is lost", () => {
  const own = { "kit/hooks/hooks.json": { hooks: hook("Stop", "echo own") } };
  const servers = { mcpServers: { db: { command: "db-server" } } };
  for (
    const [files, lost] of [
      [listing({ hooks: hook("Stop", "echo entry") }, own), 1],
      [listing({ hooks: hook("SessionEnd", "echo entry") }, own), 0],
      [bare({ hooks: hook("SessionEnd", "echo entry") }, own), 1],
      [bare({ hooks: hook("Stop", "echo own") }, own), 0],
      [bare({ hooks: "./hooks/hooks.json" }, own), 0],
      [bare({ hooks: "./more.json" }, { "kit/more.json": { hooks: hook("Stop", "echo") } }), 1],
      [listing(servers), 1],
      [bare(servers), 0],
      [listing(servers, { "kit/.mcp.json": servers }), 0],
      [listing({ mcpServers: "./.mcp.json" }, { "kit/.mcp.json": servers }), 0],
    ]
  ) deepStrictEqual(kinds(files), lost ? ["error entry-component-lost"] : [], JSON.stringify(files));
});

Deno.test("a malformed source loses the marketplace, then only its entry, and is mended where its meaning is plain", () => {
  for (
    const [source, meant] of [
      [{ type: "git", url: URL, path: "." }, { source: "url", url: URL }],
      [{ source: "git", url: URL, ref: "v1" }, { source: "url", url: URL, ref: "v1" }],
      [{ source: "git_subdir", url: URL, path: "./kit" }, { source: "git-subdir", url: URL, path: "kit" }],
      [{ type: "github", repo: "team/kit" }, { source: "github", repo: "team/kit" }],
      [{ type: "npm", package: "kit" }, { source: "npm", package: "kit" }],
      [{ source: "local", path: "kit" }, "./kit"],
      [URL, { source: "url", url: URL }],
      [{ source: "github", url: URL }],
      [{ source: "github", repo: "team/kit", sha: "abc1234" }],
      [{ source: "git-subdir", url: URL }],
      [{ source: "archive", url: "http://example.com/kit.zip" }],
      [undefined],
    ]
  ) {
    const files = listing({ source });
    deepStrictEqual([kinds(files, "2.1.112"), kinds(files)], [["error marketplace-refused"], ["error listing-lost"]]);
    if (meant) deepStrictEqual(fixed(files)[MARKETPLACE].plugins[0].source, meant);
  }
});

Deno.test("git-subdir is an error only before it came, and a type that Muster does not know is a warning", () => {
  const files = listing({ source: { source: "git-subdir", url: URL, path: "kit" } });
  deepStrictEqual([kinds(files, "2.1.62"), kinds(files, "2.1.69")], [["error marketplace-refused"], []]);
  deepStrictEqual(kinds(listing({ source: { source: "oci", image: "kit" } })), ["warning listing-lost"]);
});

Deno.test("a value that plugin.json would refuse loses an entry too, and is mended there", () => {
  const files = listing({ author: "Platform", tags: "a, b", strict: "true" });
  deepStrictEqual(kinds(files), Array(3).fill("error listing-lost"));
  deepStrictEqual(fixed(files)[MARKETPLACE].plugins, [
    { name: "kit", source: "./kit", author: { name: "Platform" }, tags: ["a", "b"], strict: true },
  ]);
});

Deno.test("a reserved name is no error for an owner at Anthropic, and a name that looks official is one", () => {
  const named = (name, email) => kinds(market([], { name, owner: { name: "Platform", email } }));
  deepStrictEqual(named("anthropic-agent-skills", "platform@anthropic.com"), []);
  deepStrictEqual(named("anthropic-agent-skills", "platform@anthropic.com.example"), ["error marketplace-refused"]);
  deepStrictEqual([named("claude-plugins"), named("acme-claude-plugins")], [["error marketplace-refused"], []]);
});

Deno.test("a component inside .claude-plugin/ is reported unless the manifest names it", () => {
  const files = { "kit/.claude-plugin/hooks/hooks.json": { hooks: hook("Stop", "echo") } };
  deepStrictEqual(kinds(listing({}, files)), ["error component-misplaced"]);
  deepStrictEqual(
    kinds(listing({}, { ...files, [MANIFEST]: { name: "kit", hooks: "./.claude-plugin/hooks/hooks.json" } })),
    [],
  );
  deepStrictEqual(kinds(bare({}, { "kit/plugin.json": { name: "kit" } })), ["warning component-misplaced"]);
});

Deno.test("a misspelled key is mended, and a key of another tool is left alone", () => {
  const withKeys = (keys) => listing({}, { [MANIFEST]: { name: "kit", ...keys }, "kit/a.md": agent("a") });
  deepStrictEqual(fixed(withKeys({ Agent: ["./a.md"] }))[MANIFEST], { name: "kit", agents: ["./a.md"] });
  deepStrictEqual(kinds(withKeys({ scripts: {}, rules: [], books: [] })), []);
});

Deno.test("an entry whose source is the folder of skills itself is reported, until it lists them", () => {
  const of = (entry) =>
    kinds({ ...market([{ name: "kit", source: "./all", ...entry }]), "all/tidy/SKILL.md": skill() });
  deepStrictEqual(of({}), ["warning listing-lost"]);
  deepStrictEqual(of({ skills: ["./tidy"] }), []);
});

Deno.test("a missing path in `skills` or `commands` is reported once, with the path from the plugin's folder", () => {
  const files = { ".git/HEAD": "", "kit/more/tidy/SKILL.md": skill(), "kit/more/ship.md": skill() };
  for (const [key, path] of [["skills", "more/tidy"], ["commands", "more/ship.md"]]) {
    const { findings } = check(sourceOf(listing({ [key]: [`./kit/${path}`] }, files)), "latest");
    deepStrictEqual(findings.map(({ severity, rule }) => `${severity} ${rule}`), ["error plugin-path-wrong"]);
    match(findings[0].help, new RegExp(`^write \`\\./${path}\``));
    deepStrictEqual(kinds(listing({ [key]: [`./${path}`] }, files), "latest"), []);
  }
});
