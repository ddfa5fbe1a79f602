import { doesNotMatch, equal, ok } from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { folderWith } from "../../support/cli.ts";
import { assertMainJob, freshClone, run, succeed } from "./support.ts";

const clone = freshClone();
const DENO_DIR = folderWith();

Deno.test("A fresh clone runs on an empty cache, without the package's build tools or a node_modules", () => {
  const env = { DENO_DIR };
  const { code, stderr } = run(Deno.execPath(), ["run", "-A", "generator", "init"], { cwd: clone, env });
  equal(code, 0, stderr);
  ok(fs.existsSync(path.join(clone, "team-kit/hooks/guard.mjs")));
  doesNotMatch(stderr, /esbuild|typescript/);
  equal(succeed("git", ["status", "--porcelain", "--ignored"], { cwd: clone }), "!! team-kit/\n");
});

Deno.test("deno install gives a muster that does its main job", () => {
  const root = folderWith();
  const env = { DENO_DIR, PATH: [path.dirname(Deno.execPath()), "/usr/bin", "/bin"].join(path.delimiter) };
  const install = ["install", "-g", "-A", "--root", root, "--name", "muster", "--config", "deno.json"];
  succeed(Deno.execPath(), [...install, "generator/main.ts"], { cwd: clone, env });
  assertMainJob(path.join(root, "bin/muster"), env);
});
