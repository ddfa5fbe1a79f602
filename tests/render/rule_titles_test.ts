import { deepStrictEqual, ok } from "node:assert";
import { documentRule } from "../../core/render/rule_docs.ts";
import { check, memorySource, RULES, toSarif } from "../../mod.ts";

const rule = RULES.find(({ id }) => id === "agent-matcher-misses");

Deno.test("a rule's page is headed by its title, and still gives its id", () => {
  ok(documentRule(rule).startsWith(`# ${rule.title}\n\nRule \`agent-matcher-misses\``));
});

Deno.test("SARIF gives a rule's title, summary and reason", () => {
  const { rules } = toSarif(check(memorySource(rule.bad), { target: "*" })).runs[0].tool.driver;
  const { shortDescription, fullDescription, help } = rules.find(({ id }) => id === rule.id);
  deepStrictEqual([shortDescription.text, fullDescription.text, help.text], [rule.title, rule.summary, rule.why]);
});
