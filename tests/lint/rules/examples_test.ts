import { deepStrictEqual, notDeepStrictEqual, ok } from "node:assert";
import { exampleOptions } from "../../../core/lint/rule.ts";
import { runRules } from "../../../core/lint/run_rules.ts";
import { check, memorySource, RELEASES, renderFindings, RULES } from "../../../mod.ts";
import { brought, followAdvice } from "../../support/advice.ts";
import { matchSnapshot } from "../../support/snapshot.ts";

// The newest release is left out of the snapshots, so that adding one to the tables changes none.
const stable = (text) => text.replaceAll(RELEASES.at(-1), "NEWEST");

for (const rule of RULES) {
  const options = exampleOptions(rule);
  const reportOf = (files, target) => {
    const report = check(memorySource(files), { target, ...options });
    return { ...report, findings: report.findings.filter((finding) => finding.rule === rule.id) };
  };

  Deno.test(`${rule.id} reports its bad example`, () => {
    const report = reportOf(rule.bad, "*");
    notDeepStrictEqual(report.findings, []);
    ok(report.findings.some(({ severity }) => severity === rule.severity), `no finding is a ${rule.severity}`);
    matchSnapshot(`rules/${rule.id}.txt`, stable(`${renderFindings(report, { verbose: true })}\n`));
  });

  Deno.test(`${rule.id} passes its good example, in which no rule finds an error`, () => {
    deepStrictEqual(reportOf(rule.good, ">=2.1.85").findings, []);
    deepStrictEqual(check(memorySource(rule.good)).findings.filter(({ severity }) => severity === "error"), []);
  });

  Deno.test(`${rule.id} gives advice that clears the finding and brings no other`, () => {
    for (const target of ["*", "latest"]) {
      const { faults } = followAdvice(
        memorySource(rule.bad),
        { target, ...options },
        (found) => found.rule === rule.id,
      );
      deepStrictEqual(faults, [], `on ${target}`);
    }
    const [bad, good] = [rule.bad, rule.good].map((files) =>
      runRules(memorySource(files), { target: ">=2.1.85", ...options }).rawFindings
    );
    deepStrictEqual(brought(bad, good.filter(({ severity }) => severity !== "note")), [], "in the good example");
  });

  Deno.test(`${rule.id} holds on the release inside each boundary, and not on the one outside`, () => {
    for (const { file, line, message, releases } of reportOf(rule.bad, "*").findings) {
      const holdsOn = (version) =>
        reportOf(rule.bad, version).findings.some((other) =>
          other.file === file && other.line === line && other.message === message
        );
      for (const { from, to } of releases) {
        const outside = [RELEASES[RELEASES.indexOf(from) - 1], RELEASES[RELEASES.indexOf(to) + 1]].filter(Boolean);
        deepStrictEqual([[from, to].filter(holdsOn), outside.filter(holdsOn)], [[from, to], []], message);
      }
    }
  });
}
