import { unsafeFix } from "../../../base/edit.ts";
import { once } from "../../../base/once.ts";
import { code, listed } from "../../../base/text.ts";
import { parameterOf } from "../../../model/permissions/parameters.ts";
import { patternGap } from "../../../model/permissions/pattern_gaps.ts";
import { bashRuleWildcards } from "../../../tables/gates/permissions.ts";
import { perRelease } from "../../../tables/releases/release.ts";
import type { Rule } from "../../rule.ts";
import { addAfter, withPermissions } from "./_permissions.ts";
import {
  bashCall,
  couldAllow,
  decideIn,
  isInEffect,
  type PolicyFile,
  policyFiles,
  type PolicyRule,
} from "./_policies.ts";
import { respellingsOf } from "./_respellings.ts";
import { ruledCommand } from "./_ruled_command.ts";

const allow = ["Bash(rm:*)"];

export const permissionSidestepped: Rule<PolicyFile> = {
  id: "permission-sidestepped",
  title: "Rule that another spelling of the command gets past",
  severity: "warning",
  summary: "A deny or ask rule for a command that is allowed when it is written in another ordinary way.",
  why: "A Bash rule matches the text of a command. With the flag further on, in its short or long form or combined " +
    "with another, or with an option before the subcommand, the same command no longer matches: `Bash(git push --force*)` misses `git push origin main --force`. " +
    "It is reported only " +
    "where the settings then let it run with no prompt. The settings files of one project or plugin count together. " +
    "Most gaps can only be closed by a rule with `*` inside it, which the oldest releases reject, so those releases are left out.",
  bad: withPermissions({ allow, deny: ["Bash(rm -rf:*)"] }),
  good: withPermissions({
    allow,
    deny: ["-rf", "-fr", "-Rf", "-r -f", "-f -r", "--recursive --force"].map((flags) => `Bash(rm ${flags}:*)`),
  }),
  subjects: policyFiles,
  *check({ file, rules }, release) {
    // One call often gets past several rules, and is closed once for all of them.
    const [advised, closed] = [new Set<string>(), new Set<string>()];
    for (const rule of rules) {
      if (rule.list === "allow" || rule.tool !== "Bash") continue;
      const slips = slipsPast(rule, release).filter(({ command, closing }) =>
        !closed.has(command) && !closing.every((text) => advised.has(text))
      );
      for (const { command } of slips) closed.add(command);
      if (slips.length === 0) continue;
      const closing = [...new Set(slips.flatMap(({ closing }) => closing))].filter((text) => !advised.has(text));
      for (const text of closing) advised.add(text);
      const [{ command, because }] = slips;
      yield {
        file,
        extent: rule.extent(),
        message: `The ${rule.list} rule ${code(rule.text)} does not match ${code(command)}, ` +
          `which runs with no prompt: ${because}`,
        help: `add ${listed(closing.map(code))} to ${code(rule.list)}`,
        fix: unsafeFix(addAfter(file, rule, closing)),
      };
    }
  },
};

const commandOf = once((rule: PolicyRule) =>
  rule.specifier === undefined || parameterOf(rule) || patternGap(rule) ? undefined : ruledCommand(rule.specifier)
);

const callsFor = once((rule: PolicyRule) =>
  respellingsOf(rule.specifier!).map(({ command, patterns }) => ({ call: bashCall(command), patterns }))
);

const slipsPast = perRelease((rule: PolicyRule, release) => {
  const ruled = commandOf(rule);
  // Without wildcards no rule could close the gap.
  if (!ruled || !release.read(bashRuleWildcards)) return [];
  const starts = [ruled.subcommand, ...ruled.known.aliases ?? []].map((word) => `${ruled.program} ${word}`.trim());
  if (!starts.some((start) => couldAllow(rule.policy, start, release)) || !isInEffect(rule, release)) return [];
  return callsFor(rule).flatMap(({ call, patterns }) => {
    const { decision, reason, rule: allowing } = decideIn(rule.policy, call, release);
    if (decision !== "allow") return [];
    const because = allowing ? `${code(allowing.text)} allows it` : reason.replace(code(call.argument!), "it");
    return [{ command: call.argument!, because, closing: patterns.map((pattern) => `Bash(${pattern})`) }];
  });
});
