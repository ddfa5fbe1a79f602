import { deepStrictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./support/cli.ts";
import { sourcesIn, withoutComments } from "./support/sources.ts";

const LAYERS = "base tables syntax source guard model generate workspace lint queries changes render".split(" ");

/** What each file imports, types included, by path from the repository's root. */
function importsOf(sources) {
  return new Map(sources.map(([file, text]) => [
    file,
    [...withoutComments(text).matchAll(/(?:from |import ?\(?)"(\.[^"]*\.ts)"/g)]
      .map(([, to]) => path.posix.join(file, "..", to)),
  ]));
}

function edges(graph, isWrong) {
  return [...graph].flatMap(([from, all]) => all.filter((to) => isWrong(from, to)).map((to) => `${from} -> ${to}`));
}

const layerOf = (file) => LAYERS.indexOf(file.split("/")[1]);
const againstOrder = (graph) => edges(graph, (from, to) => layerOf(to) > layerOf(from));

function circles(graph) {
  const [found, done] = [[], new Set()];
  function visit(file, trail) {
    if (trail.includes(file)) return found.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (done.has(file)) return;
    done.add(file);
    for (const next of graph.get(file) ?? []) visit(next, [...trail, file]);
  }
  for (const file of graph.keys()) visit(file, []);
  return found;
}

Deno.test("core/ holds the layers and nothing else, and the architecture page lists them in order", () => {
  deepStrictEqual(fs.readdirSync(path.join(ROOT, "core")).sort(), LAYERS.toSorted());
  const page = fs.readFileSync(path.join(ROOT, "docs/architecture.md"), "utf8");
  deepStrictEqual([...page.matchAll(/^\| `core\/(\w+)\/`/gm)].map(([, layer]) => layer), LAYERS);
});

Deno.test("a layer imports only from those before it", () => {
  deepStrictEqual(againstOrder(importsOf(sourcesIn("core"))), []);
  const upwards = importsOf([["core/model/a.ts", 'import type { Rule } from "../lint/rule.ts";']]);
  deepStrictEqual(againstOrder(upwards), ["core/model/a.ts -> core/lint/rule.ts"]);
});

Deno.test("the command line reaches each layer through its entry file, and nothing else does", () => {
  const isEntry = (file) => /^core\/(\w+|queries\/editor)\/mod\.ts$/.test(file);
  deepStrictEqual(edges(importsOf(sourcesIn("generator")), (_, to) => to.startsWith("core/") && !isEntry(to)), []);
  deepStrictEqual(edges(importsOf(sourcesIn("core", "library", "runtime")), (_, to) => isEntry(to)), []);
});

Deno.test("no files import each other in a circle", () => {
  deepStrictEqual(circles(importsOf(sourcesIn("core", "library", "library", "generator", "runtime", "tools"))), []);
  const pair = importsOf([["a.ts", 'import { b } from "./b.ts";'], ["b.ts", 'export * from "./a.ts";']]);
  deepStrictEqual(circles(pair), ["a.ts -> b.ts -> a.ts"]);
});

/** The files directly in generator/ and its commands/ that load a file of some kind as soon as they are loaded. */
function entriesThatLoad(kind) {
  const onlyEager = (text) => text.replace(/^(?:import|export) type [^;]*;|\bimport\("[^"]*"\)/gm, "");
  const graph = importsOf(sourcesIn("core", "generator").map(([file, text]) => [file, onlyEager(text)]));
  return [...graph.keys()].filter((file) => /^generator\/(commands\/)?[\w-]+\.ts$/.test(file)).filter((entry) => {
    const loaded = new Set([entry]);
    for (const file of loaded) graph.get(file)?.forEach((next) => loaded.add(next));
    return [...loaded].some((file) => kind.test(file));
  });
}

Deno.test("only lsp loads the language server and the editor's queries", () => {
  deepStrictEqual(entriesThatLoad(/^(generator\/lsp|core\/queries\/editor)\//), ["generator/commands/lsp.ts"]);
});

Deno.test("check loads the watcher only for --watch, and on-edit the rules only for a file that may have findings", () => {
  deepStrictEqual(entriesThatLoad(/check_watch/), ["generator/check_watch.ts"]);
  const loadRules = entriesThatLoad(/^core\/lint\/rules\//);
  deepStrictEqual(["check", "on-edit"].map((name) => loadRules.includes(`generator/commands/${name}.ts`)), [
    true,
    false,
  ]);
});
