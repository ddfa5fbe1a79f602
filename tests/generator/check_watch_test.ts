import { deepStrictEqual, match, strictEqual } from "node:assert";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith, MUSTER, muster } from "../support/cli.ts";
import { followsEveryChange, watching } from "../support/watch.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const FIXABLE = '{ "name": "kit", "keywords": "review" }';

Deno.test("--watch follows every kind of change, and ends on Ctrl-C", () => followsEveryChange(MUSTER));

Deno.test("--watch starts on a broken muster.yaml, and fixes a named file once for each save", async () => {
  const root = folderWith({ [MANIFEST]: FIXABLE, "muster.yaml": "target: [\n" });
  const watch = watching(MUSTER, root, [MANIFEST, "--unsafe-fixes"]);
  const fixes = () => watch.output.stderr.match(/Made \d+ fix/g) ?? [];
  try {
    await watch.until((_, stderr) => stderr.includes("Watching"));
    fs.writeFileSync(`${root}/muster.yaml`, 'target: ">=2.1.85"\n');
    await watch.until(() => fixes().length === 1);
    fs.writeFileSync(`${root}/${MANIFEST}`, FIXABLE);
    await watch.until(() => fixes().length === 2);
    await sleep(500);
    deepStrictEqual(fixes(), ["Made 1 fix", "Made 1 fix"]);
    deepStrictEqual(watch.reports().map(({ findings }) => findings.filter(({ fix }) => fix)), [[], []]);
  } finally {
    await watch.stop();
  }
});

Deno.test("--watch ends at once on a mistake in the command line", () => {
  const { code, stderr } = muster(["check", "--watch", "--target", "soon", folderWith({ [MANIFEST]: FIXABLE })]);
  strictEqual(code, 2);
  match(stderr, /cannot read the target "soon"/);
});
