import { equal, throws } from "node:assert/strict";
import { workflowText } from "../../core/generate/workflow.ts";
import { parseDocument } from "../../core/syntax/yaml.ts";

const stepOf = (options) => parseDocument(workflowText(options)).toJS().jobs.check.steps.at(-1);

Deno.test("workflowText() keeps the action and the folder as text", () => {
  for (const action of ["acme/muster@v1.2.0", "acme/tools/vendor/muster@release/1", "acme/.github@0a1b2c3"]) {
    equal(stepOf({ action, dir: "." }).uses, action);
  }
  for (const dir of [".", "tools/kit", "1.0", "true", 'a: "b" #c', "{{action}}", "a\nb"]) {
    equal(stepOf({ action: "acme/muster@v1", dir }).with.dir, dir);
  }
  equal(stepOf({ action: "acme/muster@v1", dir: "" }).with.dir, ".");
});

Deno.test("workflowText() refuses what is not OWNER/REPO@REF", () => {
  for (const action of ["", "muster@v1", "acme/muster", "acme/muster@", "acme/..@v1", "acme/muster@v1\nrun: x"]) {
    throws(() => workflowText({ action, dir: "." }), /UsageError.*OWNER\/REPO@REF/);
  }
});

Deno.test("workflowText() refuses a folder outside the repository, or one that GitHub would evaluate", () => {
  for (const dir of ["../x", "a/../../x", "/x", "${{ github.token }}"]) {
    throws(() => workflowText({ action: "acme/muster@v1", dir }), /UsageError: cannot write a workflow for the folder/);
  }
});
