// Random histories on a real disk. Each is run in two projects: in one, every write fails once.
import { deepStrictEqual, ok } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/base/errors.ts";
import { addAgent } from "../../core/changes/add/agent.ts";
import { addHook } from "../../core/changes/add/hook.ts";
import { addSkill } from "../../core/changes/add/skill.ts";
import { planAdoption } from "../../core/changes/adopt/adopt.ts";
import { planApply } from "../../core/changes/apply/plan.ts";
import { fix } from "../../core/changes/fix.ts";
import { planInit } from "../../core/changes/init.ts";
import { planChange, planSync } from "../../core/changes/sync/sync.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";
import { withPlan } from "../../generator/write.ts";
import { WriteError } from "../../generator/write_error.ts";
import { folderWith } from "../support/cli.ts";
import { property } from "./support.ts";

const target = parseTarget("latest");
const adding = (add, named) => (source, { kit: dir, mark }) =>
  planChange(source, add(source, named ?? mark, { dir, name: mark }).files, { dir });
const applying = (options) => (source, { project, kit, scope }) =>
  planApply(source, { project, plugin: kit, scope, ...options });

const COMMANDS = {
  init: (source, { project, kit }) =>
    planInit(source, { dir: kit, cwd: project, name: "kit", target, marketplace: true, marketplaceName: "shop" }),
  adopt: (source, { project }) => planAdoption(source, { dir: project, into: "kit", move: true, target }),
  addAgent: adding(addAgent),
  addSkill: adding(addSkill),
  addHook: adding(addHook, "Stop"),
  sync: (source, { kit }) => planSync(source, { dir: kit }),
  apply: applying({ claudeMd: true }),
  remove: applying({ remove: true }),
  fix: (source, { project }) => fix(source, { dir: project, target, unsafe: true }),
};

const inJson = (change) => (text, mark) => {
  const value = JSON.parse(text || "{}");
  change(value, mark);
  return JSON.stringify(value, null, 4);
};

/** Each gives a file, and its text with a new mark in it. The text is `undefined` when there is no such file. */
const EDITS = {
  comment: ["kit/muster.yaml", (text, mark) => text && `${text}# ${mark}\n`],
  rule: ["kit/muster.yaml", (text, mark) => text?.replace(/^deny:\n/m, `$&  - Read(./${mark})\n`)],
  delegation: ["kit/delegation.md", (text, mark) => text && `${text}\nAsk ${mark}.\n`],
  derived: ["kit/hooks/guard.sh", (text, mark) => text && `${text}# ${mark}\n`],
  ownRule: [
    ".claude/settings.json",
    inJson((value, mark) => ((value.permissions ??= {}).deny ??= []).push(`Read(${mark})`)),
  ],
  ownVariable: [".claude/settings.local.json", inJson((value, mark) => (value.env ??= {})[mark] = "1")],
  instructions: ["CLAUDE.md", (text = "", mark) => `${text}\n${mark}\n`],
  block: ["CLAUDE.md", (text, mark) => text?.replace("<!-- muster:end", `${mark}\n$&`)],
  agent: [
    ".claude/agents/MARK.md",
    (_, mark) => `---\nname: a${mark.length}${mark}\ndescription: Helps.\n---\n${mark}\n`,
  ],
  brokenAgent: [
    ".claude/agents/MARK.md",
    (_, mark) => `---\nname: b${mark}\ndescription: Use when: asked\nand more\ninitialPrompt: ${mark}\n---\nGo.\n`,
  ],
};

function filesOf(project) {
  const names = fs.readdirSync(project, { recursive: true }).filter((name) =>
    fs.statSync(`${project}/${name}`).isFile()
  );
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(`${project}/${name}`, "utf8")]));
}

/** How a command ends when only so many of its writes succeed. */
function run(makePlan, writes = Infinity) {
  const { renameSync, unlinkSync } = fs;
  const counted = (real) => (...args) => {
    const isUsers = !path.basename(args.at(-1)).startsWith(".muster-");
    if (isUsers && writes-- <= 0) throw Object.assign(new Error("ENOSPC: no space left"), { code: "ENOSPC" });
    return real(...args);
  };
  Object.assign(fs, { renameSync: counted(renameSync), unlinkSync: counted(unlinkSync) });
  try {
    return withPlan(makePlan, { list: () => {}, accepts: ({ blocked }) => !blocked }).blocked ? "blocked" : "done";
  } catch (error) {
    if (error instanceof WriteError && writes < 0) return "failed";
    if (error instanceof UsageError) return "refused";
    throw error;
  } finally {
    Object.assign(fs, { renameSync, unlinkSync });
  }
}

function history(random) {
  const step = () => random.pick(Object.keys(random.chance(0.4) ? EDITS : COMMANDS));
  const steps = ["agent", random.pick(["init", "adopt"]), ...Array.from({ length: 14 }, step)];
  return steps.map((name) => ({ name, scope: random.pick(["project", "project", "local"]) }));
}

property("with a failure at each write nothing is lost, and running again finishes the job", 6, history, (steps) => {
  const [smooth, rough] = [1, 2].map(() => `${folderWith({ "shop/.git/HEAD": "" })}/shop`);
  const marks = [];
  function requireMarks(step) {
    // A copy in a derived file or in what apply wrote would hide the loss of the original.
    const own = Object.entries(filesOf(rough)).filter(([name]) => !/^kit\/settings|applied|guard\.json/.test(name));
    for (const { mark, home } of marks) {
      ok(own.some(([name, text]) => name.endsWith(home) && text.includes(mark)), `${step} lost ${mark} in ${home}`);
    }
  }

  for (const [index, { name, scope }] of steps.entries()) {
    const mark = `m${index}x`;
    if (name in EDITS) {
      const [place, edit] = [EDITS[name][0].replace("MARK", mark), EDITS[name][1]];
      const text = edit(filesOf(smooth)[place], mark);
      if (!text?.includes(mark)) continue;
      for (const project of [smooth, rough]) {
        fs.mkdirSync(path.dirname(`${project}/${place}`), { recursive: true });
        fs.writeFileSync(`${project}/${place}`, text);
      }
      marks.push({ mark, home: path.basename(place) });
      continue;
    }
    const commandIn = (project) => (source) => COMMANDS[name](source, { project, kit: `${project}/kit`, mark, scope });
    const expected = run(commandIn(smooth));
    // Each run gets one write further than the last.
    let outcome = run(commandIn(rough), 0);
    for (let runs = 0; outcome === "failed" && runs < 100; runs++) {
      requireMarks(name);
      outcome = run(commandIn(rough), 1);
    }
    requireMarks(name);
    deepStrictEqual([name, outcome, filesOf(rough)], [name, expected, filesOf(smooth)]);
  }
});
