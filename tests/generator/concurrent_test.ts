import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { planApply } from "../../core/changes/apply/plan.ts";
import { changesNothing } from "../../core/changes/plan.ts";
import { planSync } from "../../core/changes/sync/sync.ts";
import { disk } from "../../generator/disk.ts";
import { kit } from "../changes/apply/project.ts";
import { folderWith, muster, ROOT } from "../support/cli.ts";

/** Starts the CLI, and waits until it has paused at that call. */
function paused(args, cwd, at, on) {
  const launch = [
    "run",
    "-A",
    "--config",
    path.join(ROOT, "deno.json"),
    path.join(ROOT, "tests/support/paused_cli.ts"),
  ];
  const env = { ...process.env, PAUSE_AT: at, PAUSE_ON: on };
  const child = spawn(Deno.execPath(), [...launch, ...args], { cwd, env });
  let stderr = "";
  child.stderr.on("data", (data) => stderr += data);
  const ended = once(child, "close").then(([code, signal]) => ({ code, signal, stderr }));
  return Promise.race([once(child.stdout, "data"), ended]).then(() => ({ child, ended }));
}

function leftovers(folder) {
  return fs.readdirSync(folder, { recursive: true }).filter((name) => name.includes(".muster-"));
}

Deno.test("twenty processes that write to one project together all take effect", async () => {
  const names = Array.from({ length: 10 }, (_, index) => `k${index}`);
  const root = folderWith(Object.assign(
    { "shop/CLAUDE.md": "# Ours\n" },
    kit({}, "shop/kit"),
    ...names.map((name) => kit({ name, deny: [`Read(./${name})`] }, name)),
  ));
  const commands = names.flatMap((name, index) => [
    ["apply", "shop", name, "--claude-md"],
    index % 2 ? ["add", "agent", name, "shop/kit"] : ["add", "hook", "Stop", "shop/kit", "--name", name],
  ]);
  // Each has made its plan, from the same files, when it first looks for a lock.
  const runs = await Promise.all(commands.map((args) => paused(args, root, "existsSync", ".muster-lock")));
  for (const { child } of runs) child.stdin.end("\n");
  for (const { code, stderr } of await Promise.all(runs.map(({ ended }) => ended))) strictEqual(code, 0, stderr);

  const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
  for (const [index, name] of names.entries()) {
    ok(read("shop/.claude/settings.json").includes(`Read(./${name})`), name);
    ok(read("shop/CLAUDE.md").includes(`muster:begin ${name} `), name);
    ok(changesNothing(planApply(disk, { project: `${root}/shop`, plugin: `${root}/${name}` }).plan), name);
    ok(index % 2 ? read(`shop/kit/agents/${name}.md`) : read("shop/kit/hooks/hooks.json").includes(`/${name}.mjs`));
  }
  ok(changesNothing(planSync(disk, { dir: `${root}/shop/kit` }).plan));
  deepStrictEqual(leftovers(root), []);
});

for (const signal of ["SIGKILL", "SIGINT"]) {
  Deno.test(`${signal} ends a run in mid-write, and its lock does not block the next`, {
    ignore: Deno.build.os === "windows",
  }, async () => {
    const root = folderWith({ "shop/README.md": "", ...kit({}, "kit") });
    const { child, ended } = await paused(["apply", "shop", "kit"], root, "renameSync", "settings.json");
    process.kill(child.pid, signal);
    strictEqual((await ended).signal, signal);
    ok(leftovers(root).includes("shop/.muster-lock"));
    strictEqual(muster(["apply", "shop", "kit"], { cwd: root }).code, 0);
    ok(fs.readFileSync(`${root}/shop/.claude/settings.json`, "utf8").includes("Read(./a)"));
    deepStrictEqual(leftovers(root), []);
  });
}
