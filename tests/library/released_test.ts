import { deepStrictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { buildProgram } from "../../generator/program.ts";
import * as muster from "../../mod.ts";
import { ROOT } from "../support/cli.ts";
import { spellingsOf } from "../support/surface.ts";
import names from "./released/names.json" with { type: "json" };
import * as program from "./released/program.ts";

for (const [name, run] of Object.entries(program)) Deno.test(`a program written for 0.1.0 runs: ${name}`, run);

Deno.test("every export, command, flag, rule id and gate id of 0.1.0 still exists", async () => {
  const present = {
    exports: Object.keys(muster),
    commands: spellingsOf(await buildProgram()),
    rules: muster.RULES.map(({ id }) => id),
    gates: muster.GATES.map(({ id }) => id),
  };
  deepStrictEqual(
    Object.keys(present).flatMap((kind) => names[kind].filter((name) => !present[kind].includes(name))),
    [],
  );
});

Deno.test("a program typed against 0.1.0 compiles", () => {
  const files = ["types.ts", "program.ts"].map((file) => `tests/library/released/${file}`);
  const { status, stderr } = spawnSync(Deno.execPath(), ["check", "--quiet", ...files], {
    cwd: ROOT,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
});
