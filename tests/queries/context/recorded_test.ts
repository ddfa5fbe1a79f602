import { deepStrictEqual } from "node:assert";
import { isWithin, relative } from "../../../core/base/path.ts";
import { instructionsOf } from "../../../core/model/instructions/instructions.ts";
import { pathsMatcher } from "../../../core/model/instructions/paths.ts";
import { resolveSession } from "../../../core/model/session/session.ts";
import { RELEASES } from "../../../core/tables/releases/list.ts";
import { releaseAt } from "../../../core/tables/releases/release.ts";
import { recordedAt } from "../../../tools/conformance/cases.ts";
import { caseFolder, caseSession, readCase, replay } from "../../support/cases.ts";

const marksIn = (files) => files.flatMap(({ text }) => [...text.matchAll(/MARK_(\w+)/g)].map(([, mark]) => mark));
const textOf = (files) => files.map(({ text }) => text).join("\n");

/** Gives what the main conversation, or the subagent with this id, is told in a case. */
function told(spec, extra) {
  const [folder, session] = [caseFolder(spec, extra), caseSession(spec)];
  return (release, id) => {
    const agent = id && resolveSession(folder, session, release).agents.find((agent) => agent.id === id);
    return instructionsOf(folder, session, release, agent);
  };
}

function broughtByRead(spec, later) {
  const read = spec.script[0].replies[0].input.file_path;
  return later.filter(({ trigger: { folder, paths } }) =>
    isWithin(folder.path, read) && (!paths || pathsMatcher(paths)(relative(folder.path, read)))
  );
}

/** The files that a case's own script writes before its session. */
function madeFiles(spec) {
  const files = {};
  const fs = { mkdirSync() {}, writeFileSync: (path, text) => files[relative("/case", path)] = text };
  new Function("require", spec.files["make.cjs"].replace(/^#!.*/, ""))(() => fs);
  return files;
}

replay("context/load-order", (spec) => {
  const instructions = told(spec);
  return (release) => {
    const { files, later } = instructions(release);
    return { start: marksIn(files).join(" "), afterRead: marksIn(broughtByRead(spec, later)).sort() };
  };
});

replay("context/instruction-forms", (spec) => {
  const instructions = told(spec);
  return (release) => {
    const { files, later } = instructions(release);
    return { start: marksIn(files).sort(), afterRead: marksIn(broughtByRead(spec, later)).sort() };
  };
});

replay("context/imports", (spec) => {
  const instructions = told(spec);
  return (release) => marksIn(instructions(release).files).join(" ");
});

replay("context/import-extensions", (spec) => {
  const instructions = told(spec);
  return (release) => instructions(release).omitted.map(({ file }) => file.name.split(".")[1]);
});

replay("context/agents-md-fallback", (spec) => {
  const sessions = Object.entries({
    alone: told(spec),
    withLocal: told(spec, { "project/CLAUDE.local.md": "MARK_local" }),
    withClaudeMd: told(spec, { "project/CLAUDE.md": "MARK_claude" }),
  });
  return (release) => Object.fromEntries(sessions.map(([key, of]) => [key, marksIn(of(release).files).join(" ")]));
});

replay("context/subagent-instructions", (spec) => {
  const instructions = told(spec);
  const ids = [
    ["main"],
    ...spec.script[0].replies[0].map(({ input }) => [input.prompt.slice(1, -1), input.subagent_type]),
  ];
  return (release) =>
    Object.fromEntries(ids.map(([key, id]) => [key, marksIn(instructions(release, id).files).join(" ")]));
});

replay("context/memory-cut", (spec) => {
  const instructions = told(spec, madeFiles(spec));
  return (release) => {
    const found = (id, pattern) => textOf(instructions(release, id).files).match(pattern) ?? [];
    return {
      lines: found("lines", /^L\d{3}\|~{4}$/gm).length,
      exact: found("exact", /L\d{3}\|~{244}/g).length,
      over: found("over", /L\d{3}\|~{244}/g).length,
      wide: found("wide", /L\d{3}\|あ{244}/g).length,
      oneLine: found("oneline", /~{99,}/)[0]?.length ?? 0,
      header: found("header", /^L\d{3}\|~{4}$/gm).length,
      autoWide: found(undefined, /A\d{3}\|い{244}/g).length,
    };
  };
});

Deno.test("the resolver gives what context/size-cap recorded, on every release that made a request", () => {
  const spec = readCase("context/size-cap");
  const instructions = told(spec, madeFiles(spec));
  for (const version of RELEASES.filter((version) => Array.isArray(recordedAt(spec, version)?.value))) {
    const marks = instructions(releaseAt(version)).files.map(({ text }) => /^MARK_(\w+)/.exec(text)[1]);
    deepStrictEqual({ version, marks }, { version, marks: recordedAt(spec, version).value });
  }
});
