import { deepStrictEqual } from "node:assert";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { rangeTest, versionsIn } from "../../core/tables/releases/semver.ts";

Deno.test("versionsIn gives the releases that a test of each one gives", () => {
  const versions = ["1", "2", "2.1", "2.0.12", "2.1.85", "2.1.99", "2.1.100-beta", RELEASES.at(-1), "3.0.0"];
  const single = versions.flatMap((version) => ["", "=", "<", "<=", ">", ">=", "^", "~"].map((sign) => sign + version));
  const pairs = [">=2.1.85 <2.1.200", ">2.1.200 <2.1.85", "2.0.30 - 2.1", "<2.0.20 || >2.1.300", "=2.1.85 >2.1.85"];
  for (const range of [...single, ...pairs, "*", "", "2.x"]) {
    deepStrictEqual(versionsIn(range, RELEASES), RELEASES.filter(rangeTest(range)), range);
  }
});
