import { deepStrictEqual, match, strictEqual } from "node:assert";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith, MUSTER, muster } from "../support/cli.ts";
import { followsEveryChange, watching } from "../support/watch.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const FIXABLE = '{ "name": "kit", "keywords": "review" }';

Deno.test("--watch follows every kind of change, and ends on Ctrl-C", () => followsEveryChange(MUSTER));

Deno.test("--watch follows a folder that takes the place of another, as in a checkout", async () => {
  const agent = (tools) => `---\nname: a\ndescription: Works.\ntools: ${tools}\n---\nWork.\n`;
  const plugin = (tools) => folderWith({ [MANIFEST]: { name: "kit" }, "agents/sub/a.md": agent(tools) });
  const root = plugin("Read");
  const watch = watching(MUSTER, folderWith(), [root]);
  try {
    await watch.until((files) => files?.length === 0);
    for (const folder of ["/agents", ""]) {
      const next = plugin("Raed");
      await sleep(300);
      fs.renameSync(root + folder, `${folderWith()}/old`);
      fs.renameSync(next + folder, root + folder);
      await watch.until((files) => files.length === 1);
      fs.writeFileSync(`${root}/agents/sub/a.md`, agent("Read"));
      await watch.until((files) => files.length === 0);
    }
  } finally {
    await watch.stop();
  }
});

Deno.test("--watch FILE follows its baseline, and a muster.yaml that appears above its plugin", async () => {
  const root = folderWith({ [`kit/${MANIFEST}`]: FIXABLE });
  const args = [`kit/${MANIFEST}`, "--target", "2.1.240", "--baseline", "known.json"];
  fs.writeFileSync(`${root}/known.json`, "");
  muster(["check", ...args, "--update-baseline", "--ignore", "kit/**"], { cwd: root });
  const empty = fs.readFileSync(`${root}/known.json`);
  const watch = watching(MUSTER, root, args);
  try {
    await watch.until((files) => files?.length === 1);
    muster(["check", ...args, "--update-baseline"], { cwd: root });
    await watch.until((files) => files.length === 0);
    fs.writeFileSync(`${root}/known.json`, empty);
    await watch.until((files) => files.length === 1);
    fs.writeFileSync(`${root}/muster.yaml`, "rules: { plugin-lost: off }\n");
    await watch.until((files) => files.length === 0);
  } finally {
    await watch.stop();
  }
});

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
