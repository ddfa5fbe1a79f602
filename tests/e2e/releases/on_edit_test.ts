import { execFileSync } from "node:child_process";
import { runOnRelease } from "../../../generator/harness/run.ts";
import { ROOT } from "../../support/cli.ts";
import { assertModelHearsOfItsEdits } from "../../support/on_edit.ts";
import { SAMPLE } from "./support.ts";

execFileSync(Deno.execPath(), ["task", "-q", "package"], { cwd: ROOT, stdio: "ignore" });

for (const version of SAMPLE) {
  Deno.test(`on ${version} the model is sent the findings of the files that it edits`, () =>
    assertModelHearsOfItsEdits((setup) => runOnRelease(version, setup)));
}
