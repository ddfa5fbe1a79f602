import { fragmentIndex } from "../../../base/fragment_index.ts";
import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import { isForWholeTool } from "../../../model/permissions/policy.ts";
import { RULE_LISTS } from "../../../model/permissions/written_rules.ts";
import { perRelease } from "../../../tables/releases/release.ts";
import { isMcpTool, toolOf } from "../../../tables/tools.ts";
import type { Rule } from "../../rule.ts";
import { withPermissions } from "./_permissions.ts";
import {
  decideIn,
  decidesAlone,
  isInEffect,
  type PolicyFile,
  type PolicyFiles,
  policyFiles,
  type PolicyRule,
  rulesOf,
} from "./_policies.ts";
import { samplesOf } from "./_samples.ts";

export const permissionShadowed: Rule<PolicyFile> = {
  id: "permission-shadowed",
  title: "Permission rule that a stricter one overrides",
  severity: "warning",
  summary: "An allow or ask rule whose every call a deny or ask rule matches too.",
  why: "Deny rules come before ask rules, and those before allow rules, however specific each is and whichever file " +
    "has it. So an allow rule cannot make an exception to a deny or ask rule. A rule in `settings.local.json` that " +
    "overrides one of the team's is a personal choice, and is not reported.",
  bad: withPermissions({ deny: ["Bash(aws *)"], allow: ["Bash(aws s3 ls *)"] }),
  good: withPermissions({ deny: ["Bash(aws s3 rm *)"], allow: ["Bash(aws s3 ls *)"] }),
  subjects: policyFiles,
  *check({ file, rules }, release) {
    for (const rule of rules) {
      const stricter = candidatesFor(rule).length > 0 && overriding(rule, release);
      if (!stricter) continue;
      const place = stricter.from.file === file ? "" : ` in ${stricter.from.file.name}`;
      yield {
        file,
        extent: rule.extent(),
        message: `The ${rule.list} rule ${code(rule.text)} has no effect: the ${stricter.list} rule ` +
          `${code(stricter.text)}${place} matches the same calls, and comes first`,
        help: `remove it, or narrow the ${stricter.list} rule so that it leaves these calls out`,
        // Claude Code adds allow rules to the local file on its own.
        severity: rule.from.layer === "local" ? "note" : "warning",
      };
    }
  },
};

/** Finds the deny and ask rules whose words all occur in a text: only those can cover it. */
const restrictionsIn = once((policy: PolicyFiles) =>
  fragmentIndex(
    rulesOf(policy).filter(({ list }) => list !== "allow"),
    (rule) => spelling(rule).split(/[^\w-]+/),
  )
);

function spelling({ tool, specifier = "" }: PolicyRule): string {
  return `${toolOf(tool)} ${specifier}`;
}

const candidatesFor = once((rule: PolicyRule): PolicyRule[] =>
  rule.list === "deny"
    ? []
    : restrictionsIn(rule.policy)(spelling(rule)).filter((other) =>
      RULE_LISTS.indexOf(other.list) < RULE_LISTS.indexOf(rule.list) &&
      (other.from.layer !== "local" || rule.from.layer === "local") &&
      (isMcpTool(rule.tool) || other.tool.includes("*") || toolOf(other.tool) === toolOf(rule.tool)) &&
      (isForWholeTool(other) || !isForWholeTool(rule))
    ).sort((a, b) => Number(b.from === rule.from) - Number(a.from === rule.from))
);

/** A `!` rule takes paths out of a wildcard's reach, and samples would miss those. */
const hasExceptions = once((policy: PolicyFiles) => rulesOf(policy).some(({ specifier }) => specifier?.[0] === "!"));

const overriding = perRelease((rule: PolicyRule, release): PolicyRule | undefined => {
  // Only some releases match `Bash(make *)` with a bare `make`.
  const samples = samplesOf(rule).filter((call, index) => index < 2 || decidesAlone(rule, call, release));
  const isManyPaths = /^(?:Read|Edit)$/.test(rule.tool) && rule.specifier?.replaceAll("**/", "").includes("*");
  if (samples.length === 0 || (isManyPaths && hasExceptions(rule.policy))) return undefined;
  const stricter = candidatesFor(rule).find((other) =>
    samples.every((call) => decidesAlone(other, call, release)) && isInEffect(other, release)
  );
  const isOverridden = stricter && isInEffect(rule, release) && samples.every((call) => {
    const list = decideIn(rule.policy, call, release).rule?.list;
    return list === "deny" || list === stricter.list;
  });
  return isOverridden ? stricter : undefined;
});
