import { deepStrictEqual, equal, match } from "node:assert/strict";
import { restrictionOn } from "../../core/model/marketplaces/restrictions.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { sessionLines } from "../../core/queries/doctor/doctor.ts";
import { doctorSubjects } from "../../core/queries/doctor/subjects.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../core/source/memory.ts";
import { parseJson } from "../../core/syntax/json.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
import { apply, kit } from "../changes/apply/project.ts";

const releaseOf = (version) => releaseAt(parseTarget(version).to);
const SOURCE = { source: "github", repo: "acme/kit" };
const MANAGED = "/etc/managed-settings.json";
const LOCAL = "/shop/.claude/settings.local.json";
const KIT = kit({ repository: "acme/kit" });
const INSTALLED = {
  "/home/.claude/plugins/known_marketplaces.json": { kit: { source: SOURCE, installLocation: "/kit" } },
  "/home/.claude/plugins/installed_plugins.json": { plugins: { "kit@kit": [{ scope: "user", installPath: "/kit" }] } },
};

/** The lines that are not ok, for `/shop` with the policy applied and then these files written. */
function complaints(extra, options = {}, version = "latest") {
  const files = { ...KIT, "/shop/a": "" };
  apply(files, options);
  for (const [path, value] of Object.entries(extra)) {
    files[path] = typeof value === "string" ? value : JSON.stringify(value);
  }
  const [project, release] = [Entry.open(memorySource(files), "/shop"), releaseOf(version)];
  const session = { home: "/home", managed: "/etc" };
  const subjects = doctorSubjects(project, session, release);
  equal(subjects.length, 1);
  return sessionLines(subjects[0], resolveSession(project, session, release), release)
    .filter(({ status }) => status !== "ok")
    .map(({ status, check, message, details = [], help }) => [status, check, message, ...details, help].join(" "));
}

Deno.test("doctor passes an installed plugin, and fails for each setting that turns its guard or rules off", () => {
  deepStrictEqual(complaints(INSTALLED), []);
  const rows = [
    [{ [LOCAL]: { disableAllHooks: true } }, /^fail hooks .*disableAllHooks in .*local.json/m],
    [{ "/home/.claude/settings.json": { disableAllHooks: true } }, /^fail hooks .*disableAllHooks in \/home/m],
    [{ [MANAGED]: { allowManagedHooksOnly: true } }, /^fail hooks .*allowManagedHooksOnly in \/etc/m],
    [{ [MANAGED]: { allowManagedPermissionRulesOnly: true } }, /^fail settings .*RulesOnly in \/etc.*--scope managed/m],
    [{ [LOCAL]: { enabledPlugins: { "kit@kit": false } } }, /^fail plugin .*disabled in .*local.json/m],
    [{ [MANAGED]: { blockedMarketplaces: [SOURCE] } }, /^fail plugin blockedMarketplaces/m],
    [{ [MANAGED]: { strictKnownMarketplaces: [] } }, /^fail plugin strictKnownMarketplaces/m],
    [{ "/kit/.claude-plugin/plugin.json": { name: "kit", dependencies: ["gone"] } }, /^fail plugin .*does not load/m],
    [{ "/shop/.claude/settings.json": "{" }, /^fail settings .*Repair \/shop\/.claude\/settings.json/m],
  ];
  for (const [files, expected] of rows) match(complaints({ ...INSTALLED, ...files }).join("\n"), expected);
});

Deno.test("The managed-only keys have no effect in a project, nor on a policy in managed settings", () => {
  const only = { allowManagedHooksOnly: true, allowManagedPermissionRulesOnly: true };
  deepStrictEqual(complaints({ ...INSTALLED, [LOCAL]: only }), []);
  const managed = { scope: "managed", managedFolder: "/etc" };
  deepStrictEqual(complaints({ ...INSTALLED, [MANAGED]: only }, managed), []);
  match(complaints({ ...INSTALLED, [MANAGED]: only }, managed, "2.1.98").join("\n"), /^fail hooks/m);
  match(complaints({}, managed, "2.1.81").join("\n"), /^fail settings .*managed-settings.d\/ is not read/m);
});

Deno.test("Without the plugin's files, the record stands in for its policy", () => {
  match(complaints({}).join("\n"), /^note plugin kit is not installed on this machine[^\n]*$/);
  match(complaints({ "/shop/.claude/settings.json": {} })[0], /^fail settings .*permissions.deny lacks Read/);
});

Deno.test("A marketplace is barred by the documented rules of each list", () => {
  const pinned = { ...SOURCE, ref: "v1" };
  const url = { source: "git", url: "git@github.com:Acme/kit.git" };
  const owner = { source: "github", repo: "acme/*" };
  const rows = [
    ["strictKnownMarketplaces", SOURCE, SOURCE, false],
    ["strictKnownMarketplaces", SOURCE, pinned, true],
    ["strictKnownMarketplaces", owner, SOURCE, false],
    ["strictKnownMarketplaces", owner, SOURCE, true, "2.1.219"],
    ["strictKnownMarketplaces", owner, url, true],
    ["strictKnownMarketplaces", { source: "hostPattern", hostPattern: "^github\\.com$" }, url, false],
    ["strictKnownMarketplaces", { source: "pathPattern", pathPattern: "^/opt/" }, {
      source: "directory",
      path: "/opt/a",
    }, false],
    ["allowedMarketplaces", pinned, SOURCE, true],
    ["allowedMarketplaces", pinned, SOURCE, false, "2.1.219"],
    ["blockedMarketplaces", SOURCE, pinned, true],
    ["blockedMarketplaces", pinned, SOURCE, false],
    ["blockedMarketplaces", owner, url, true],
    ["blockedMarketplaces", { source: "github", repo: "acme/other" }, SOURCE, false],
  ];
  for (const [key, entry, source, isBarred, version = "latest"] of rows) {
    const settings = [{ layer: "managed", json: parseJson(JSON.stringify({ [key]: [entry] })) }];
    equal(
      restrictionOn(source, settings, releaseOf(version)) !== undefined,
      isBarred,
      JSON.stringify([key, entry, source]),
    );
  }
});
