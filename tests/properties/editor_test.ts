import { ok } from "node:assert";
import { UsageError } from "../../core/base/errors.ts";
import { runRules } from "../../core/lint/run_rules.ts";
import * as editor from "../../core/queries/editor/mod.ts";
import { renderHover } from "../../core/render/hover.ts";
import { sourceOf } from "../support/findings.ts";
import { EXAMPLES, mutated, property } from "./support.ts";

const PLUGIN = {
  "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
  "kit/agents/a.md": "---\nname: a\ndescription: A.\ntools: [Read, Agent(kit:a)]\n---\nAsk kit:a.\n",
  "kit/muster.yaml": 'name: kit\nmain: kit:a\ndeny:\n  - "Agent(kit:*)"\nmcp:\n  db: { command: a, agents: [kit:a] }\n',
  "kit/muster.test.yaml": "tests:\n  - as: a\n    deny: [Agent(kit:a)]\n",
};

function brokenFile(random) {
  const files = { ...PLUGIN, ...random.pick(EXAMPLES) };
  const path = random.pick(
    Object.keys(files).filter((path) => typeof files[path] === "string" && path !== "muster.yaml"),
  );
  const whole = mutated(files[path].slice(0, 2000), random);
  const text = random.chance(0.3) ? whole.slice(0, random.between(0, whole.length)) : whole;
  const offsets = Array.from({ length: 12 }, () => random.between(0, text.length));
  return { files: { ...files, [path]: text }, path, offsets: [-1, 0, text.length, text.length + 5, ...offsets] };
}

const isIn = ({ text }, { start, end }) => 0 <= start && start <= end && end <= (text ?? "").length;

property("no editor query throws, and every extent lies in its file", 50, brokenFile, ({ files, path, offsets }) => {
  const run = runRules(sourceOf(files), { target: "2.1.358" });
  const file = run.workspace.root.at(path);
  for (const offset of offsets) {
    for (const { extent } of editor.completionsAt(run, file, offset)) {
      ok(isIn(file, extent) && extent.start <= offset && offset <= extent.end, `at ${offset}`);
      ok(!/\n/.test(file.text.slice(extent.start, extent.end)), `at ${offset}`);
    }
    const hover = editor.hoverAt(run, file, offset);
    ok(!hover || isIn(file, hover.extent) && renderHover(hover), `at ${offset}`);
    for (const place of [...editor.definitionsAt(run, file, offset), ...editor.referencesAt(run, file, offset)]) {
      ok(isIn(place.file, place.extent), `at ${offset}`);
    }
    if (!editor.renameTargetAt(run, file, offset)) continue;
    try {
      for (const { file: edited, edits } of editor.renameAt(run, file, offset, "fresh").edits) {
        const sorted = edits.toSorted((a, b) => a.start - b.start);
        ok(sorted.every((edit, at) => isIn(edited, edit) && edit.start >= (sorted[at - 1]?.end ?? 0)), `at ${offset}`);
      }
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
  }
});
