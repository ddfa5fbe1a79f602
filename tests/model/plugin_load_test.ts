import { deepStrictEqual } from "node:assert";
import { resolveSession } from "../../core/model/session/session.ts";
import { Entry } from "../../core/source/entry.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { compat } from "../../mod.ts";
import { caseFolder, caseSession, readCase, replay } from "../support/cases.ts";
import { found, sourceOf } from "../support/findings.ts";

const pluginAgents = (session) => session.agents.map(({ id }) => id).filter((id) => id.includes(":")).sort();

replay("plugins/installed-plugin-flaws", (spec) => {
  const root = caseFolder(spec);
  return (release) => pluginAgents(resolveSession(root, caseSession(spec), release));
});

const statuses = (files, target) =>
  Object.fromEntries(
    compat(sourceOf(files), { target }).groups.filter(({ kind }) => kind === "plugin")
      .map(({ name, rows }) => [name, rows.find(({ kind }) => kind === "plugin").cells[0].status]),
  );

Deno.test("compat and check agree with the release on which plugins load", () => {
  const files = Object.fromEntries(
    Object.entries(readCase("plugins/installed-plugin-flaws").files).filter(([path]) => path.startsWith("m/")),
  );
  deepStrictEqual(statuses(files, "2.1.358"), {
    "sound": "loads",
    "bad manifest": "dropped",
    "bad-hooks": "dropped",
    "needs-sound": "loads",
    "needs-bad-hooks": "dropped",
    "needs-in-turn": "dropped",
    "needs-absent": "loads if its dependencies are installed",
    "circle-a": "loads",
    "circle-b": "loads",
  });
  deepStrictEqual(
    found(files, { rule: "dependency-missing" }).map((line) => line.split("/")[1]),
    ["needs-absent", "needs-bad-hooks", "needs-in-turn"],
  );
});

const manifests = (plugins) =>
  Object.fromEntries(Object.entries(plugins).map(([folder, body]) => [`${folder}/.claude-plugin/plugin.json`, body]));

Deno.test("a dependency is met by a plugin of its name, in whatever form it is written", () => {
  const needing = (...dependencies) => {
    const files = manifests({ a: { name: "a" }, b: { name: "b" }, kit: { name: "kit", dependencies } });
    const options = { pluginDirs: ["a", "b", "kit"] };
    return resolveSession(Entry.open(sourceOf(files)), options, releaseAt("2.1.358")).plugins.map(({ name }) => name);
  };
  deepStrictEqual(needing("a", "b@market", { name: "a" }), ["a", "b", "kit"]);
  deepStrictEqual(needing("a", "gone@market"), ["a", "b"]);
});

Deno.test("a dependency that a marketplace offers from elsewhere is not reported", () => {
  const plugins = [{ name: "base", source: { source: "github", repo: "team/base" } }];
  const files = {
    ...manifests({ kit: { name: "kit", dependencies: ["base"] } }),
    ".claude-plugin/marketplace.json": { name: "team", owner: { name: "Platform" }, plugins },
  };
  deepStrictEqual(found(files), []);
});

Deno.test("a plugin from --plugin-dir takes the place of an installed one of its name, unless it fails to load", () => {
  const spec = readCase("plugins/installed-plugin-flaws");
  const soundFolders = (manifest) => {
    const root = caseFolder(spec, { "own/.claude-plugin/plugin.json": JSON.stringify(manifest) });
    return resolveSession(root, { ...caseSession(spec), pluginDirs: ["/case/own"] }, releaseAt("2.1.358")).plugins
      .filter(({ name }) => name === "sound").map(({ folder }) => folder.path);
  };
  deepStrictEqual(soundFolders({ name: "sound" }), ["/case/own"]);
  deepStrictEqual(soundFolders({ name: "sound", agents: 1 }), ["/case/m/sound"]);
});

Deno.test("a plugin installed for one project does not load in another that enables it", () => {
  const spec = readCase("plugins/installed-plugins");
  const root = caseFolder(spec, { "other/.claude/settings.json": '{ "enabledPlugins": { "here@far": true } }' });
  const loadsIn = (cwd) =>
    resolveSession(root, { ...caseSession(spec), cwd }, releaseAt("2.1.358")).plugins.some(({ name }) =>
      name === "here"
    );
  deepStrictEqual(["/case/project", "/case/other"].map(loadsIn), [true, false]);
});
