import { deepStrictEqual, match, strictEqual } from "node:assert";
import { PLAIN } from "../../core/base/palette.ts";
import { evaluator } from "../../core/lint/evaluate.ts";
import { renderGates } from "../../core/render/gates.ts";
import { otherPlatformLines, partByPlatform } from "../../core/render/other_platforms.ts";
import { documented, observed } from "../../core/tables/gates/gate.ts";
import { formatOccurrence } from "../../core/tables/releases/by_platform.ts";
import { readMachine } from "../../core/tables/releases/release.ts";
import { flattened, spans } from "../../core/tables/releases/spans.ts";
import { gateAt, GATES, parseTarget, PLATFORMS, searchGates } from "../../mod.ts";

const since = (version) => ({ history: [{ since: "2.0.12", value: false }, { since: version, value: true }] });
const ALWAYS = { history: [{ since: "2.0.12", value: true }] };
const NEVER = { history: [{ since: "2.0.12", value: false }] };
const targetOn = (platforms) => parseTarget("2.1.100 - 2.1.300", { platforms });

/** Where a rule reports whose fault holds wherever a gate does. */
function reported(gate, platforms) {
  const file = { path: "/a" };
  const check = (_, release) => release.read(gate) ? [{ file, message: "Lost", help: "" }] : [];
  const rule = { id: "r", severity: "warning", subjects: () => [{ file }], check };
  return evaluator({}, () => targetOn(platforms))(rule).findings.map(formatOccurrence);
}

Deno.test("a finding has the right releases for each platform, and names platforms only where they matter", () => {
  const onWindows = { ...NEVER, variants: { windows: ALWAYS } };
  const rows = [
    [onWindows, PLATFORMS, ["2.1.100 to 2.1.300 (Windows)"]],
    [onWindows, ["windows"], ["2.1.100 to 2.1.300 (Windows)"]],
    [onWindows, ["linux", "macos"], []],
    [onWindows, undefined, []],
    [{ ...ALWAYS, variants: { windows: ALWAYS } }, PLATFORMS, ["2.1.100 to 2.1.300"]],
    [{ ...ALWAYS, variants: { windows: ALWAYS } }, ["windows"], ["2.1.100 to 2.1.300"]],
    [{ ...ALWAYS, variants: { windows: NEVER } }, ["windows"], []],
    [{ ...ALWAYS, variants: { windows: NEVER } }, ["linux", "macos"], ["2.1.100 to 2.1.300"]],
    [{ ...ALWAYS, variants: { windows: NEVER } }, PLATFORMS, ["2.1.100 to 2.1.300 (Linux and macOS)"]],
    [{ ...NEVER, variants: { "windows-powershell": ALWAYS } }, ["windows"], [
      "2.1.120 to 2.1.300 (Windows without Git Bash)",
    ]],
    [{ ...since("2.1.217"), variants: { windows: since("2.1.200") } }, PLATFORMS, [
      "2.1.217 to 2.1.300 (Linux and macOS)",
      "2.1.200 to 2.1.300 (Windows)",
    ]],
  ];
  for (const [gate, platforms, expected] of rows) deepStrictEqual(reported(gate, platforms), expected);
});

Deno.test("a report gives the first platform in whole spans, and each difference from it once", () => {
  const found = spans(targetOn(PLATFORMS), (release) => ({
    age: release.read(since("2.1.217")),
    shell: readMachine(release).startsWith("windows") && release.read(since("2.1.110")) ? "two" : "one",
  })).map(flattened);
  const parts = partByPlatform(found, (span, base) => span.shell === base.shell ? [] : [span.shell]);
  deepStrictEqual(parts.main, [
    { from: "2.1.100", to: "2.1.216", age: false, shell: "one" },
    { from: "2.1.217", to: "2.1.300", age: true, shell: "one" },
  ]);
  deepStrictEqual(otherPlatformLines(parts, PLAIN).filter(Boolean), [
    "What differs from Linux",
    "2.1.110 to 2.1.300 (Windows)",
    "two",
    "Windows facts come from the Windows build under Wine.",
  ]);
});

Deno.test("a gate is shown with its variants, where each was seen, and why one is only documented", () => {
  const variants = {
    windows: { ...NEVER, evidence: observed("w", "wine") },
    macos: { ...NEVER, evidence: documented("setup", "there is no Mac to run it on") },
    headless: { ...NEVER, evidence: observed("h") },
  };
  const text = renderGates([{ id: "g", summary: "", ...ALWAYS, evidence: observed("t", "terminal"), variants }]);
  match(
    text,
    /yes\n {2}observed: .*t.json \(at a terminal on Linux\)\nOn Windows:\n.* no\n.*w.json .*under Wine/,
  );
  match(text, /On macOS:\n.*\n {2}documented: .*setup\n {2}Not observed: there is no Mac to run it on\./);
  match(text, /claude -p\):\n.*\n {2}observed: .*\(headless on Linux\)/);
});

Deno.test("every variant is read by gateAt and found by searchGates", () => {
  const machineOf = { windows: "windows-git-bash", headless: "linux" };
  for (const gate of GATES) {
    for (const [name, { history }] of Object.entries(gate.variants ?? {})) {
      if (name === "windows" && gate.variants["windows-git-bash"]) continue;
      const setting = { machine: machineOf[name] ?? name, headless: name === "headless" };
      for (const { since, value } of history) deepStrictEqual(gateAt(gate.id, since, setting), value, gate.id);
      const words = [name, ...history.slice(1).map(({ since }) => since)].join(" ");
      strictEqual(searchGates(words).includes(gate), true, `${gate.id} is not found by ${words}`);
    }
  }
});
