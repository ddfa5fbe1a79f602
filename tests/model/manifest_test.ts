import { deepStrictEqual, match, strictEqual } from "node:assert";
import { loadPlugins } from "../../core/model/plugins/load.ts";
import { manifestFlaws, readManifest } from "../../core/model/plugins/manifest.ts";
import { pluginAt } from "../../core/model/plugins/plugin.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../core/source/memory.ts";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

function foldersOf(spec) {
  const root = caseFolder(spec);
  return caseSession(spec).pluginDirs.map((path) => root.at(path));
}

function dropped(folders, release) {
  return loadPlugins(folders.map(pluginAt), [], release).notLoaded.map(({ plugin }) => plugin.folder);
}

function droppedNames(spec) {
  const folders = foldersOf(spec);
  return (release) => dropped(folders, release).map((folder) => folder.name);
}

function plugin(manifest) {
  const text = typeof manifest === "string" ? manifest : JSON.stringify({ name: "kit", ...manifest });
  return Entry.open(memorySource({ "/folder/.claude-plugin/plugin.json": text }), "/folder");
}

replay("plugins/manifest-tolerance", droppedNames);
replay("plugins/manifest-names", droppedNames);

// For a while `control@market` was not met by a `control` from a folder. Installed from `market` it is met, and the
// files do not say how it will arrive, so the resolver lets it load.
replay("plugins/manifest-shapes", (spec) => {
  const predict = droppedNames(spec);
  return (release) => predict(release).filter((name) => name !== "needs-present-market");
}, (names) => names.filter((name) => name !== "needs-present-market"));

replay("plugins/engines-load", (spec) => {
  const folders = foldersOf(spec);
  return (release) => folders.filter((folder) => !manifestFlaws(folder, release).length).map(({ name }) => `${name}:a`);
});

Deno.test("a flaw points at the text at fault and says what is wrong with it", () => {
  for (
    const [manifest, excerpt, reason] of [
      [{ author: "me" }, '"me"', "`author` is a string, not an object"],
      [{ author: {} }, "{", "`author.name` is missing"],
      [{ keywords: ["a", 1] }, "1", "an item of `keywords` is a number, not a string"],
      [{ agents: ["./a.md", "b.md"] }, '"b.md"', "the path `b.md` in `agents` does not start with `./`"],
      [{ agents: ["./agents"] }, '"./agents"', "the path `./agents` in `agents` does not end in `.md`"],
      [{ displayName: "Kit" }, '"displayName"', "the key `displayName` is not one that this release knows"],
      [{ constructor: 1 }, '"constructor"', "the key `constructor` is not one that this release knows"],
      ['{"name":"kit",}', ",", "the file has a trailing comma"],
      ['\uFEFF{"name":"kit"}', "\uFEFF", "the file starts with a byte order mark"],
      ["{}", "{", "`name` is missing"],
      ["[]", "[]", "the manifest is an array, not an object"],
    ]
  ) {
    const folder = plugin(manifest);
    const found = manifestFlaws(folder, releaseAt("2.1.62"))
      .map(({ extent, reason }) => [readManifest(folder).json.text.slice(extent.start, extent.end), reason]);
    deepStrictEqual(found, [[excerpt, reason]]);
  }
});

Deno.test("help names the first release that works, or the key that was meant", () => {
  const help = (manifest) => manifestFlaws(plugin(manifest), releaseAt("2.1.62"))[0].help;
  match(help({ displayName: "Kit" }), /target 2\.1\.76 /);
  match(help({ category: "review" }), /target 2\.1\.72 /);
  match(help({ author: "me" }), /target 2\.1\.326 /);
  match(help({ licence: "MIT" }), /`license`/);
});

Deno.test("a sound manifest reads no gate, so one answer covers every release", () => {
  const release = releaseAt("2.1.62");
  const folder = plugin({ version: "1.0.0", author: { name: "a" }, hooks: "./h.json", skills: ["./s"] });
  deepStrictEqual(manifestFlaws(folder, release), []);
  deepStrictEqual(release.reach, { start: 0, end: RELEASES.length, assumed: false });
});

Deno.test("a plugin is named by its manifest, else by its folder", () => {
  strictEqual(readManifest(plugin({})).name, "kit");
  strictEqual(readManifest(plugin("{")).name, "folder");
  strictEqual(readManifest(plugin({}).at("/bare")).name, "bare");
});
