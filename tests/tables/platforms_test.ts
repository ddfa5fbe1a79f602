import { deepStrictEqual, strictEqual } from "node:assert";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { formatWhere, PLATFORMS } from "../../core/tables/releases/platforms.ts";
import { perRelease, readMachine } from "../../core/tables/releases/release.ts";
import { passes, spans } from "../../core/tables/releases/spans.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";

const [a, b, c] = RELEASES.slice(-3);
const values = (...pairs) => ({ history: pairs.map(([since, value]) => ({ since, value })) });
const gate = {
  ...values([a, "usual"]),
  variants: {
    "windows": values([a, "usual"], [b, "windows"]),
    "windows-powershell": values([a, "usual"], [b, "windows"], [c, "alone"]),
    "headless": values([a, "headless"]),
  },
};
const target = (more) => ({ ...parseTarget(`${a} - ${c}`), ...more });
const remembered = perRelease((subject, release) => release.read(subject));

Deno.test("spans name platforms only where they differ, also when the answer is remembered", () => {
  for (const read of [(release) => release.read(gate), (release) => remembered(gate, release)]) {
    deepStrictEqual(spans(target({ platforms: PLATFORMS }), read), [
      { from: a, to: a, value: "usual" },
      { from: b, to: b, platforms: ["linux", "macos"], value: "usual" },
      { from: b, to: b, platforms: ["windows"], value: "windows" },
      { from: c, to: c, platforms: ["linux", "macos"], value: "usual" },
      { from: c, to: c, platforms: ["windows"], gitBash: true, value: "windows" },
      { from: c, to: c, platforms: ["windows"], gitBash: false, value: "alone" },
    ]);
    deepStrictEqual(spans(target({}), read), [{ from: a, to: c, value: "usual" }]);
    deepStrictEqual(spans(target({ headless: true }), read), [{ from: a, to: c, value: "headless" }]);
  }
});

Deno.test("a computation that reads nothing about the machine runs once for all platforms", () => {
  const plain = values([a, 1]);
  strictEqual([...passes(target({ platforms: PLATFORMS }), (release) => release.read(plain))].length, 1);
});

Deno.test("there is no answer for Windows without Git Bash on a release that does not start there", () => {
  deepStrictEqual(spans({ ...parseTarget("2.1.118 - 2.1.121"), platforms: ["windows"] }, readMachine), [
    { from: "2.1.118", to: "2.1.119", value: "windows-git-bash" },
    { from: "2.1.120", to: "2.1.121", platforms: ["windows"], gitBash: true, value: "windows-git-bash" },
    { from: "2.1.120", to: "2.1.121", platforms: ["windows"], gitBash: false, value: "windows-powershell" },
  ]);
});

Deno.test("platforms are worded as a list", () => {
  strictEqual(formatWhere({ platforms: PLATFORMS, gitBash: true }), "Linux, macOS and Windows with Git Bash");
  strictEqual(formatWhere({ platforms: ["windows"], gitBash: false }), "Windows without Git Bash");
  strictEqual(formatWhere({}), "");
});
