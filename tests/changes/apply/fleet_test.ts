import { deepStrictEqual, doesNotMatch, equal, match, throws } from "node:assert/strict";
import { surveyProject } from "../../../core/changes/apply/fleet.ts";
import { readPolicy } from "../../../core/changes/apply/policy.ts";
import { planSync } from "../../../core/changes/sync/sync.ts";
import { parseSpec } from "../../../core/generate/spec/parse.ts";
import { Entry } from "../../../core/source/entry.ts";
import { foldersMatching } from "../../../core/source/glob_folders.ts";
import { memorySource } from "../../../core/source/memory.ts";
import { apply, DEPTH, kit, RECORD, SETTINGS } from "./project.ts";

const MANAGED = { scope: "managed", managedFolder: "/etc" };
const DROP_IN = "/etc/managed-settings.d/50-muster-kit.json";

/** The plugin `/kit` with these lines in its spec, synced. */
function kitWith(lines, name = "kit") {
  const files = { [`/${name}/muster.yaml`]: `format: 1\nname: ${name}\n${lines}\n` };
  for (const { path, after } of planSync(memorySource(files), { dir: `/${name}` }).plan.files) files[path] = after;
  return files;
}

function survey(files, withPlugin = false) {
  const source = memorySource(files);
  return surveyProject(source, "/shop", withPlugin ? [readPolicy(Entry.open(source, "/kit"))] : []).plugins;
}

function edit(files, path, change) {
  const value = JSON.parse(files[path] ?? "{}");
  change(value);
  files[path] = JSON.stringify(value);
}

const below = (files, folder) => Object.entries(files).filter(([path]) => path.startsWith(folder));

Deno.test("A new version alone is recorded, but leaves a project up to date", () => {
  const files = kitWith("version: 1.0.0");
  equal(apply(files).upToDate, false);
  Object.assign(files, kitWith("version: 1.1.0"));
  equal(survey(files)[0].version, "1.0.0");
  equal(apply(files).upToDate, true);
  equal(survey(files)[0].version, "1.1.0");
  Object.assign(files, kitWith("version: 1.2.0\ndeny: [WebFetch]"));
  equal(apply(files, {}, 1).upToDate, false);
  deepStrictEqual(survey(files).map(({ version }) => version), ["1.1.0"]);
});

Deno.test("A record without a version opens, and is up to date", () => {
  const files = kit();
  apply(files);
  edit(files, RECORD, (record) => delete record.plugins[0].version);
  deepStrictEqual(survey(files, true), [{
    name: "kit",
    scope: "project",
    version: null,
    status: "ok",
    differences: [],
  }]);
  equal(apply(files).upToDate, true);
});

Deno.test("Each way in which a project departs from what was applied is drift", () => {
  const LOCAL = "/shop/.claude/settings.local.json";
  const rows = [
    [
      (files) =>
        edit(files, SETTINGS, (s) => s.permissions.deny = s.permissions.deny.filter((rule) => rule !== "Read(./a)")),
      /^permissions.deny Read\(.\/a\) was removed$/,
    ],
    [(files) => edit(files, SETTINGS, (s) => s.env[DEPTH] = "secret"), /DEPTH was changed$/],
    [(files) => edit(files, LOCAL, (s) => s.env = { [DEPTH]: "3" }), /DEPTH is overridden in settings.local.json$/],
    [(files) => edit(files, LOCAL, (s) => s.enabledPlugins = { "kit@x": false }), /disabled in settings.local.json$/],
    [(files) => edit(files, SETTINGS, (s) => s.disableAllHooks = true), /^disableAllHooks in settings.json/],
    [(files) => files[SETTINGS] += "// x", /^settings.json is ignored/],
    [(files) => delete files[SETTINGS], /^settings.json is missing/],
    [(files) => files["/shop/CLAUDE.md"] = files["/shop/CLAUDE.md"].replace("\n\n", "\n\nMine.\n"), /block .* edited/],
  ];
  const applied = kit();
  apply(applied, { claudeMd: true });
  equal(survey(applied, true)[0].status, "ok");
  for (const [change, expected] of rows) {
    const files = { ...applied };
    change(files);
    for (const withPlugin of [false, true]) {
      const [{ status, differences }] = survey(files, withPlugin);
      deepStrictEqual([status, differences.length], ["drifted", 1], String(expected));
      match(differences[0], expected);
      doesNotMatch(differences[0], /secret/);
    }
  }
});

Deno.test("With the plugin at hand, a project is also outdated, not applied, or has a value of its own", () => {
  const files = { ...kitWith(""), [SETTINGS]: "{}" };
  equal(survey(files, true)[0].status, "not-applied");
  const own = { ...files, [SETTINGS]: JSON.stringify({ env: { [DEPTH]: "3" } }) };
  apply(own);
  deepStrictEqual(survey(own, true)[0].differences, [`env.${DEPTH} is set differently`]);
  apply(files);
  Object.assign(files, kitWith("deny: [WebFetch]"));
  const [{ status, differences }] = survey(files, true);
  deepStrictEqual([status, differences], ["outdated", ["apply would add permissions.deny WebFetch"]]);
});

Deno.test("The managed scope gives each plugin a drop-in file, and takes it back", () => {
  const own = { "/etc/managed-settings.json": '{ "model": "opus" }' };
  const files = { ...kitWith("target: latest\nmanaged: { model: sonnet }"), ...kitWith("", "other"), ...own };
  const { notes } = apply(files, MANAGED);
  apply(files, { ...MANAGED, plugin: "/other" });
  equal(JSON.parse(files[DROP_IN]).model, "sonnet");
  match(notes.join("\n"), /managed-settings.json sets model differently. 50-muster-kit.json is read later/);
  doesNotMatch(notes.join("\n"), /does not read/);
  equal(below(files, "/etc/managed-settings.d/").length, 2);
  deepStrictEqual(below(files, "/shop/"), []);
  apply(files, { ...MANAGED, remove: true });
  apply(files, { ...MANAGED, remove: true, name: "other" });
  deepStrictEqual(below(files, "/etc/"), Object.entries(own));
});

Deno.test("A note names the releases that do not read drop-in files", () => {
  match(
    apply(kitWith('target: ">=2.1.80"'), MANAGED).notes.join("\n"),
    /2.1.80 to 2.1.81 does not read managed-settings.d/,
  );
});

Deno.test("ref and autoUpdate reach the marketplace's entry, with a note where they have no effect", () => {
  const files = kitWith('target: ">=2.1.139"\nrepository: acme/kit\nref: stable\nautoUpdate: true');
  match(apply(files).notes.join("\n"), /On 2.1.139 autoUpdate in settings has no effect/);
  deepStrictEqual(JSON.parse(files[SETTINGS]).extraKnownMarketplaces, {
    kit: { source: { source: "github", repo: "acme/kit", ref: "stable" }, autoUpdate: true },
  });
  throws(() => parseSpec("name: kit\nref: stable"), /:2: `ref` needs `repository`/);
  throws(() => parseSpec(`name: kit\nrepository: a/b\nref: ${"a".repeat(40)}`), /not a commit/);
  throws(() => parseSpec("name: kit\nrepository: a/b\nref: my branch"), /not the name of a branch/);
});

Deno.test("A glob matches folders only, and neither hidden ones nor packages", () => {
  const paths = ["r/a/x", "r/b/c/x", "r/.d/x", "r/file", "r/b/node_modules/p/x", "[e]/f/x"];
  const start = Entry.open(memorySource(Object.fromEntries(paths.map((path) => [`/${path}`, ""]))), "/r");
  const rows = {
    "*": "/r/a /r/b",
    "*/": "/r/a /r/b",
    "/r/{a,z}": "/r/a",
    "../r/*/c": "/r/b/c",
    ".*": "/r/.d",
    "**": "/r /r/a /r/b /r/b/c",
    "/[e]/*": "/[e]/f",
  };
  for (const [glob, expected] of Object.entries(rows)) {
    equal(foldersMatching(start, glob).map(({ path }) => path).join(" "), expected, glob);
  }
});
