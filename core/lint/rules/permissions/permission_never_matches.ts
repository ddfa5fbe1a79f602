import { code } from "../../../base/text.ts";
import { ruleFix } from "../../../model/permissions/flaw.ts";
import { type PatternGap, patternGap } from "../../../model/permissions/pattern_gaps.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Rule } from "../../rule.ts";
import { hasRule, withPermissions } from "./_permissions.ts";
import { decidesAlone, isInEffect, type PolicyFile, policyFiles, type PolicyRule } from "./_policies.ts";
import { samplesOf } from "./_samples.ts";

export const permissionNeverMatches: Rule<PolicyFile> = {
  id: "permission-never-matches",
  title: "Permission rule that no call matches",
  severity: "warning",
  summary: "A valid rule that no call matches: a domain with a path or port, or an allow rule with a mistaken pattern.",
  why: "A `WebFetch` rule is compared with the host name alone, and a Bash allow rule with each command of a list or " +
    "pipeline on its own. An allow rule that matches nothing only costs a prompt, so it gets a note, and none in " +
    "`settings.local.json`, where Claude Code writes such rules itself. Other patterns in deny and ask rules are " +
    "left to `permission-pattern-ineffective`.",
  bad: withPermissions({ deny: ["WebFetch(domain:example.com/admin)"], allow: ["Bash(npm:run *)"] }),
  good: withPermissions({ deny: ["WebFetch(domain:example.com)"], allow: ["Bash(npm run *)"] }),
  subjects: policyFiles,
  *check({ file, rules }, release) {
    for (const rule of rules) {
      const { list, text, from } = rule;
      if (list === "allow" && from.layer === "local") continue;
      const gap = domainGap(rule, release) ??
        (list === "allow" ? patternGap(rule, release) ?? listGap(rule, release) : undefined);
      if (!gap || !isInEffect(rule, release) || (gap.meant && hasRule(from.json, { list, text: gap.meant }))) continue;
      yield {
        file,
        extent: rule.extent(),
        message: `The ${list} rule ${code(text)} does not match the calls that it names: ${gap.reason}`,
        help: gap.help,
        severity: list === "allow" ? "note" : "warning",
        fix: ruleFix(rule, gap),
      };
    }
  },
};

function domainGap(rule: PolicyRule, release: Release): PatternGap | undefined {
  const host = rule.tool === "WebFetch" ? /^domain:\s*([\w.-]+)[/:]/.exec(rule.specifier ?? "")?.[1] : undefined;
  if (host === undefined || matchesSome(rule, release)) return undefined;
  const meant = `WebFetch(domain:${host})`;
  const help = `write ${code(meant)}, which covers the whole host`;
  return { reason: "it is compared with the host name, which has no path or port", meant, help };
}

function listGap(rule: PolicyRule, release: Release): PatternGap | undefined {
  const isList = rule.tool === "Bash" && /^[^'"]* (?:&&|\|\|?) /.test(rule.specifier ?? "");
  if (!isList || !rule.specifier!.includes("*") || matchesSome(rule, release)) return undefined;
  return {
    reason: "an allow rule with `*` is compared with each command of a list or pipeline on its own",
    help: "write a rule for each of the commands",
  };
}

function matchesSome(rule: PolicyRule, release: Release): boolean {
  return samplesOf(rule).some((call) => decidesAlone(rule, call, release));
}
