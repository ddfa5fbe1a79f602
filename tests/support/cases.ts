import { deepStrictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../core/source/memory.ts";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { ROOT } from "./cli.ts";

export function readCase(name) {
  return JSON.parse(fs.readFileSync(path.join(ROOT, "conformance/cases", `${name}.json`), "utf8"));
}

/** The case's files as the sandbox lays them out, with `/case` as the entry. `extra` adds what the case makes itself. */
export function caseFolder(spec, extra = {}) {
  const files = Object.entries(spec.files ?? {}).map(([name, body]) => {
    const text = typeof body === "string" ? body : JSON.stringify(body, null, 2);
    return [name, { text, executable: text.startsWith("#!") }];
  });
  if (spec.git !== false) files.push(["project/.git/HEAD", ""]);
  const all = [...files, ...Object.entries(extra)].map(([name, file]) => [`/case/${name}`, file]);
  return Entry.open(memorySource(Object.fromEntries(all)), "/case");
}

/** The session that a case starts, as options for the resolver. */
export function caseSession(spec, args = spec.args ?? []) {
  const values = (flag) => args.filter((_, index) => args[index - 1] === flag);
  const settings = values("--settings").at(-1);
  return {
    cwd: `/case/${spec.cwd ?? "project"}`,
    home: "/case/home",
    managed: "/case/managed",
    pluginDirs: values("--plugin-dir"),
    addDirs: values("--add-dir"),
    agents: values("--agents").map((json) => JSON.parse(json)).at(-1),
    agent: values("--agent").at(-1),
    settings,
    env: spec.env ?? {},
  };
}

/** Where and how a case runs its release. */
export function caseSetting({ platform, gitBash, terminal }) {
  const machine = platform !== "windows" ? "linux" : gitBash ? "windows-git-bash" : "windows-powershell";
  return { machine, headless: !terminal };
}

/**
 * Tests that `predict(release, version)` gives the recorded value on every release of every `seen` range.
 * `prepare(spec)` returns `predict`; `recorded` picks the part of the value that can be predicted.
 */
export function replay(name, prepare, recorded = (value) => value) {
  Deno.test(`the resolver gives what ${name} recorded, on every release`, () => {
    const spec = readCase(name);
    const predict = prepare(spec);
    for (const { from, to, value } of spec.seen) {
      for (const version of RELEASES.slice(RELEASES.indexOf(from), RELEASES.indexOf(to) + 1)) {
        deepStrictEqual({ version, value: predict(releaseAt(version, caseSetting(spec)), version) }, {
          version,
          value: recorded(value),
        });
      }
    }
  });
}
