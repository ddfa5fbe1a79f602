import { deepStrictEqual } from "node:assert";
import { RELEASES } from "../../../core/tables/releases/list.ts";
import { recordedAt, selectCases } from "../../../tools/conformance/cases.ts";
import { observeSteadily } from "../../../tools/conformance/observe.ts";

const NEWEST = RELEASES.at(-1);

for (const { name, spec } of selectCases(["windows/without-git-bash"])) {
  Deno.test(`${NEWEST} for Windows does what ${name} recorded`, async () => {
    const { value } = recordedAt(spec, NEWEST);
    deepStrictEqual(await observeSteadily(spec, NEWEST, [value]), value);
  });
}
