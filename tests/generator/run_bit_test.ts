import { deepStrictEqual } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { hasRunBitInIndex } from "../../generator/run_bit.ts";
import { folderWith } from "../support/cli.ts";

Deno.test("the run bit comes from the index of the nearest repository, and a file that git lacks is not blamed", () => {
  const names = ["hooks/runs.sh", "hooks/Plain é.sh", "hooks/new.sh", "inner/plain.sh"];
  const root = folderWith(Object.fromEntries(names.map((name) => [name, "#!/bin/sh\n"])));
  const git = (...args) => execFileSync("git", args, { cwd: root });
  git("init", "-q");
  git("add", "--chmod=+x", names[0]);
  git("add", "--chmod=-x", names[1]);
  git("init", "-q", "inner");
  git("-C", "inner", "add", "--chmod=-x", "plain.sh");
  const asked = [...names, "Hooks/plain É.sh"].map((name) => path.join(root, name));
  const outside = path.join(folderWith({ "a.sh": "" }), "a.sh");
  deepStrictEqual([...asked, outside].map(hasRunBitInIndex), [true, false, true, false, false, true]);
});
