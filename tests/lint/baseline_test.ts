import { deepStrictEqual, ok, strictEqual } from "node:assert";
import fs from "node:fs";
import { baselineText, check, memorySource, readBaseline, RULES, withoutBaseline } from "../../mod.ts";

// A line for each rule of Muster 0.1.0: its bad example, and the baseline that 0.1.0 wrote for that, on every release.
const RELEASED = fs.readFileSync(new URL("released_baselines.jsonl", import.meta.url), "utf8").trim().split("\n")
  .map((line) =>
    JSON.parse(line, (_, value) => value?.repeat && value.times ? value.repeat.repeat(value.times) : value)
  );

Deno.test("a baseline of 0.1.0 accepts its findings, however they are worded now", () => {
  let [entries, accepted] = [0, 0];
  const rejected = RELEASED.flatMap(({ rule, files, baseline }) => {
    const report = check(memorySource(files), { target: "*", history: RULES.find(({ id }) => id === rule).history });
    const rest = withoutBaseline(report, readBaseline(JSON.stringify(baseline)));
    entries += baseline.findings.length;
    accepted += rest.baselined;
    // A rule may since have learnt to find more, or less. No finding may be left while an entry for it goes unused.
    return rest.findings.filter((finding) => {
      const countIn = (list) => list.filter((each) => each.rule === finding.rule && each.file === finding.file).length;
      return countIn(report.findings) - countIn(rest.findings) < countIn(baseline.findings);
    }).map((finding) => `${rule}: ${finding.severity} ${finding.rule} ${finding.file}: ${finding.message}`);
  });
  deepStrictEqual(rejected, []);
  ok(accepted > 0.9 * entries, `${accepted} of ${entries}`);
});

const finding = (message, source = undefined, more = {}) => ({
  rule: "plugin-lost",
  severity: "error",
  file: "a.json",
  message,
  ...source && { excerpt: { text: `  ${source},`, start: 2, end: 2 + source.length } },
  ...more,
});
const left = (text, ...findings) =>
  withoutBaseline({ findings }, readBaseline(text)).findings.map(({ message }) => message);
const ofThisVersion = (...findings) => baselineText({ findings });
const ofAnotherVersion = (...findings) =>
  JSON.stringify({ ...JSON.parse(ofThisVersion(...findings)), muster: "0.0.1" });

Deno.test("a finding with no source text is accepted in new words, but only across versions", () => {
  deepStrictEqual(left(ofAnotherVersion(finding("old")), finding("new")), []);
  deepStrictEqual(left(ofAnotherVersion(finding("old")), finding("new", "now placed")), []);
  deepStrictEqual(left(ofThisVersion(finding("one fault")), finding("another")), ["another"]);
});

Deno.test("an entry accepts one finding, the closest, of its own rule, severity and file", () => {
  const text = ofAnotherVersion(finding("kept"), finding("old", "x"));
  deepStrictEqual(left(text, finding("added", "y"), finding("new", "x"), finding("kept")), ["added"]);
  for (const more of [{ rule: "hooks-lost" }, { severity: "warning" }, { file: "b.json" }]) {
    deepStrictEqual(left(text, finding("kept", undefined, more)), ["kept"]);
  }
});

Deno.test("a report serves as a baseline, source text included", () => {
  const text = JSON.stringify({ findings: [finding("old", "x")] });
  strictEqual(left(text, finding("new", "x")).length, 0);
  strictEqual(left(text, finding("new", "y")).length, 1);
});
