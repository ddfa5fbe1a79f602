import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import { check, memorySource, parseSpec, planAdoption, planSync } from "../../mod.ts";
import { apply, SETTINGS, shop } from "../changes/apply/project.ts";

const AGENTS = { "/kit/agents/research/scout.md": "---\ndescription: Looks things up.\ntools: Read\n---\nLook.\n" };

/** The files of a plugin whose spec has these lines, after a sync. */
function synced(lines, others = {}) {
  const files = { ...AGENTS, ...others, "/kit/muster.yaml": `format: 1\nname: kit\n${lines}\n` };
  const { plan, plugins: [{ notes }] } = planSync(memorySource(files), { dir: "/kit" });
  for (const { path, after } of plan.files) {
    if (after === null) delete files[path];
    else files[path] = after;
  }
  return { files, notes: notes.join("\n"), json: (path) => JSON.parse(files[`/kit/${path}`]) };
}

const findingsOf = ({ files }, rule) =>
  check(memorySource(files), { dir: "/kit" }).findings.filter((finding) => finding.rule === rule)
    .map(({ file, line, severity }) => `${severity} ${file}:${line}`);

Deno.test("ask and allow are lowered to the target as deny is", () => {
  const rules = "ask: [Bash(git push *), Bash(git * --force)]\nallow: [Bash(*), Agent(kit:research:*)]";
  deepStrictEqual(synced(rules).json("settings/project.json").permissions, {
    deny: [],
    ask: ["Bash(git push *)", "Bash(git * --force)"],
    allow: ["Bash", "Agent(kit:research:scout)"],
  });
  const old = synced(`target: ">=2.0.60"\n${rules}`);
  deepStrictEqual(old.json("settings/project.json").permissions, {
    deny: [],
    ask: ["Bash(git push:*)"],
    allow: ["Bash", "Task(kit:research:scout)"],
  });
  match(old.notes, /these ask rules .* left out for every release: `Bash\(git \* --force\)`/);
  deepStrictEqual(old.json("hooks/guard.json").deniedAgents, []);
  throws(() => parseSpec("name: kit\nallow:\n  - git push"), /:3: .*not a permission rule/);
});

Deno.test("settings go into both files and managed into one, where its values win and its lists add up", () => {
  const { json } = synced(`deny: [WebFetch]
settings: { model: sonnet, permissions: { defaultMode: plan, deny: ["Agent(kit:*)"] } }
managed: { model: opus, allowManagedHooksOnly: true, permissions: { deny: [WebFetch, "Bash(*)"] } }`);
  const [project, managed] = ["project", "managed"].map((name) => json(`settings/${name}.json`));
  const deny = ["WebFetch", "Agent(kit:research:scout)"];
  deepStrictEqual([project.model, project.allowManagedHooksOnly], ["sonnet", undefined]);
  deepStrictEqual(project.permissions, { deny, defaultMode: "plan" });
  deepStrictEqual([managed.model, managed.allowManagedHooksOnly], ["opus", true]);
  deepStrictEqual(managed.permissions, { deny: [...deny, "Bash"], defaultMode: "plan" });
  deepStrictEqual(json("hooks/guard.json").deniedAgents, ["kit:research:scout"]);
});

Deno.test("a setting that would cost a release the whole file is left out, and reported at its line", () => {
  const plugin = synced("deny: [WebFetch]\nsettings:\n  model: sonnet\n  permissions:\n    defaultMode: careful");
  const { permissions, model } = plugin.json("settings/project.json");
  deepStrictEqual([permissions, model], [{ deny: ["WebFetch"] }, "sonnet"]);
  match(plugin.notes, /`permissions.defaultMode` is left out/);
  deepStrictEqual(findingsOf(plugin, "spec-left-out"), ["warning muster.yaml:7"]);
});

Deno.test("a finding on a derived rule points at the list that holds it", () => {
  const plugin = synced("allow:\n  - Write(docs/**)\ndeny:\n  - Write(docs/**)");
  deepStrictEqual(findingsOf(plugin, "path-rule-unused").sort(), ["error muster.yaml:6", "warning muster.yaml:4"]);
});

Deno.test("a finding on a derived hook points at its handler, however YAML spells the command", () => {
  const group = (command) => `    - hooks:\n        - type: command\n          command: ${command}`;
  const commands = ['"sh \\"${CLAUDE_PLUGIN_ROOT}/a.sh\\""', `'sh "\${CLAUDE_PLUGIN_ROOT}/b.sh" # last'`];
  const plugin = synced(`hooks:\n  SessionStart:\n${commands.map(group).join("\n")}`);
  deepStrictEqual(findingsOf(plugin, "hook-script-missing"), ["warning muster.yaml:7", "warning muster.yaml:10"]);
});

Deno.test("servers go into .mcp.json without their agents, and the file goes when they do", () => {
  const plugin = synced(`mcp:
  my.tracker: { type: http, url: "https://tracker.example/mcp", agents: ["kit:research:*", "kit:gone:*"] }
  open: { command: serve }`);
  deepStrictEqual(plugin.json(".mcp.json").mcpServers, {
    "my.tracker": { type: "http", url: "https://tracker.example/mcp" },
    open: { command: "serve" },
  });
  deepStrictEqual(plugin.json("hooks/guard.json").servers.map(({ toolPrefix }) => toolPrefix), [
    "mcp__plugin_kit_my_tracker__",
  ]);
  match(plugin.notes, /`kit:gone:\*` matches no agent/);
  strictEqual(synced("", plugin.files).files["/kit/.mcp.json"], undefined);
});

Deno.test("apply merges a whole policy beside a project's own, and takes back exactly that", () => {
  const own = `{\n\t"permissions": { "allow": ["Bash(ls)", "Bash(make *)"] },
\t"sandbox": { "network": { "allowedDomains": ["a.example"] } },\n\t"statusLine": { "type": "command", "command": "mine" }\n}\n`;
  const { files } = synced(
    `allow: [Bash(make *), Bash(npm test), Bash(npm ci)]\nask: [Bash(git push *)]\nmanaged: { allowManagedHooksOnly: true }
settings:
  sandbox: { enabled: true, network: { allowedDomains: [b.example] } }
  statusLine: { type: command, command: ours, padding: 1 }`,
    { [SETTINGS]: own },
  );
  apply(files);
  const { env: _, ...merged } = JSON.parse(files[SETTINGS]);
  deepStrictEqual(merged, {
    permissions: { allow: ["Bash(ls)", "Bash(make *)", "Bash(npm test)", "Bash(npm ci)"], ask: ["Bash(git push *)"] },
    sandbox: { network: { allowedDomains: ["a.example", "b.example"] }, enabled: true },
    statusLine: { type: "command", command: "mine" },
  });
  apply(files, { remove: true });
  deepStrictEqual(shop(files), { [SETTINGS]: own });
});

Deno.test("apply can take back more rules than a settings file's limit would let a record hold", () => {
  const { files } = synced(`allow:\n${Array.from({ length: 4500 }, (_, n) => `- Bash(t${n})`).join("\n")}`, {
    [SETTINGS]: "{}\n",
  });
  apply(files);
  strictEqual(JSON.parse(files[SETTINGS]).permissions.allow.length, 4500);
  apply(files, { remove: true });
  deepStrictEqual(shop(files), { [SETTINGS]: "{}\n" });
});

Deno.test("adopt copies a project's policy into the spec, but not what names the project's own files", () => {
  const { spec, notes } = planAdoption(memorySource({
    ".claude/settings.json": JSON.stringify({
      model: "sonnet",
      env: { CI: "1" },
      permissions: {
        allow: ["Bash(make *)"],
        ask: ["WebFetch"],
        deny: ["Read(.env)", "Agent(own)"],
        defaultMode: "plan",
      },
      hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] },
    }),
    "managed-settings.json": '{ "model": "sonnet", "allowManagedHooksOnly": true }',
  }));
  const { allow, ask, deny, env, settings, managed } = spec;
  deepStrictEqual({ allow, ask, deny, env, settings, managed }, {
    allow: ["Bash(make *)"],
    ask: ["WebFetch"],
    deny: ["Read(.env)"],
    env: { CI: "1" },
    settings: { model: "sonnet", permissions: { defaultMode: "plan" } },
    managed: { allowManagedHooksOnly: true },
  });
  match(notes.join("\n"), /stay in .claude\/settings.json alone: `Agent\(own\)` and `hooks`/);
});

Deno.test("adopt takes over a plugin's .mcp.json only when the spec can hold all of it", () => {
  const db = { command: "serve", args: ["${CLAUDE_PLUGIN_ROOT}/db"] };
  const adopted = (content) =>
    planAdoption(
      memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit" }', ".mcp.json": JSON.stringify(content) }),
    );
  for (const content of [{ db }, { mcpServers: { db } }]) {
    const { spec, files } = adopted(content);
    deepStrictEqual([spec.mcp, JSON.parse(files[".mcp.json"])], [{ db }, { mcpServers: { db } }]);
  }
  for (const content of [{ mcpServers: { db }, note: "ours" }, { db: { ...db, agents: [] } }]) {
    const { spec, files } = adopted(content);
    deepStrictEqual([spec.mcp, files[".mcp.json"]], [undefined, undefined]);
  }
});

Deno.test("a slip in a server's agents does not open it to everyone", () => {
  throws(() => parseSpec("name: kit\nmcp:\n  db: { command: serve, agent: [main] }"), /:3: .*did you mean `agents`/);
  throws(
    () => parseSpec("name: kit\nmcp:\n  db:\n    command: serve\n    agents:\n"),
    /:5: .*must be a list, not empty/,
  );
  strictEqual(parseSpec("name: kit\nmcp:\n  db: { command: serve, args: [a] }").mcp.db.agents, undefined);
});

Deno.test("apply writes an empty list that allows nothing, and lets no exception weaken a project's own rule", () => {
  const own = '{\n  "permissions": {\n    "deny": [\n      "Read(keys/prod.json)"\n    ]\n  }\n}\n';
  const { files } = synced('deny: [Read(keys/*), "Read(!keys/*.json)"]\nsettings: { allowedHttpHookUrls: [] }', {
    [SETTINGS]: own,
  });
  apply(files);
  const { permissions, allowedHttpHookUrls } = JSON.parse(files[SETTINGS]);
  deepStrictEqual([permissions.deny, allowedHttpHookUrls], [[
    "Read(keys/*)",
    "Read(!keys/*.json)",
    "Read(keys/prod.json)",
  ], []]);
  apply(files, { remove: true });
  deepStrictEqual(shop(files), { [SETTINGS]: own });
});
