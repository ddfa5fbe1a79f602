import { unsafeFix } from "../../../base/edit.ts";
import { once } from "../../../base/once.ts";
import { code, listed } from "../../../base/text.ts";
import { groupBy } from "../../../base/values.ts";
import { powerShellTwins } from "../../../generate/derived/twins.ts";
import { patternGap } from "../../../model/permissions/pattern_gaps.ts";
import { parsePermissionRule } from "../../../syntax/permission.ts";
import { matchesWildcard } from "../../../syntax/wildcard.ts";
import { COUNTERPARTS } from "../../../tables/cmdlets.ts";
import { ALIASES } from "../../../tables/powershell_commands.ts";
import type { Rule } from "../../rule.ts";
import { addAfter, denying } from "../permissions/_permissions.ts";
import { isInEffect, type PolicyFile, policyFiles, type PolicyRule, rulesOf } from "../permissions/_policies.ts";
import { mayUsePowerShell } from "./_shell_tools.ts";

const SHOWN = 4;

export const permissionMissesPowerShell: Rule<PolicyFile> = {
  id: "permission-misses-powershell",
  title: "Deny or ask rule covers Bash alone",
  severity: "warning",
  platforms: ["windows"],
  summary: "A deny or ask rule for `Bash` with no rule for the same command in `PowerShell`.",
  why: "On Windows, Claude runs commands with the PowerShell tool: always without Git Bash, and for most accounts " +
    "beside it. A `Bash` rule does not apply to that tool, so the command gets past it. The settings files of one " +
    "project or plugin count together, and each list of a file gets one finding.",
  bad: denying("Bash(npm publish *)"),
  good: denying("Bash(npm publish *)", "PowerShell(npm publish *)"),
  subjects: policyFiles,
  *check({ file, rules }, release) {
    const stopping = rules.filter((rule) => rule.tool === "Bash" && rule.list !== "allow" && !patternGap(rule));
    if (stopping.length === 0 || !mayUsePowerShell(release, stopping[0].policy)) return;
    const written = rulesOf(stopping[0].policy).filter((rule) =>
      rule.tool === "PowerShell" && isInEffect(rule, release)
    );
    const byPattern = groupBy(written, patternOf);
    // Most rules have their exact twin, which saves comparing each with all.
    const hasTwin = (rule: PolicyRule): boolean =>
      [byPattern.get(commandsOf(rule).spellings[0]) ?? [], written]
        .some((twins) => twins.some((twin) => standsFor(twin, rule)));
    const alone = stopping.filter((rule) => isInEffect(rule, release) && !hasTwin(rule));
    for (const [list, missing] of groupBy(alone, ({ list }) => list)) {
      const twins = [...new Set(missing.flatMap(({ text }) => powerShellTwins(list, text).rules))];
      const texts = some(missing.map(({ text }) => text));
      yield {
        file,
        extent: missing[0].extent(),
        message: missing.length === 1
          ? `The ${list} rule ${texts} does not apply to the PowerShell tool`
          : `The ${list} rules ${texts} do not apply to the PowerShell tool`,
        help: `add ${some(twins)} to ${code(list)}`,
        fix: unsafeFix(addAfter(file, missing.at(-1)!, twins)),
      };
    }
  },
};

function some(texts: readonly string[]): string {
  const shown = texts.map(code);
  return listed(shown.length > SHOWN + 1 ? [...shown.slice(0, SHOWN), `${shown.length - SHOWN} more`] : shown);
}

const patternOf = once(({ specifier = "*" }: PolicyRule) => specifier.replace(/:\*$/, " *").toLowerCase());

/** A rule that names an alias covers its cmdlet too. */
const patternsOf = once((
  twin: PolicyRule,
) => [patternOf(twin), patternOf(twin).replace(/^\S+/, (name) => ALIASES.get(name) ?? name)]);

const programOf = (command: string): string => command.split(/[ *]/, 1)[0];

/** A Bash rule's command in PowerShell's spelling and its own, and the cmdlets that do the same. */
const commandsOf = once((rule: PolicyRule) => {
  const [same, ...cmdlets] = powerShellTwins(rule.list, rule.text).rules
    .map((twin) => parsePermissionRule(twin)?.specifier?.toLowerCase() ?? "*");
  // No twin can say `chmod 777`, but a rule of the team's own for `icacls` is meant for it.
  const { hasOwnOperand, cmdlets: own = [] } = COUNTERPARTS[programOf(same)] ?? {};
  return {
    spellings: [same, patternOf(rule)],
    cmdlets: hasOwnOperand ? own.map((name) => name.toLowerCase()) : cmdlets.map(programOf),
  };
});

/** Whether a PowerShell rule is as strict as a Bash rule, and matches its command or names the cmdlet that does the same. */
function standsFor(twin: PolicyRule, rule: PolicyRule): boolean {
  if (twin.list !== "deny" && twin.list !== rule.list) return false;
  const [patterns, { spellings, cmdlets }] = [patternsOf(twin), commandsOf(rule)];
  // A closing ` *` also matches the command with nothing after it.
  const matches = (command: string): boolean =>
    patterns.some((one) => matchesWildcard(one, command) || one === `${command.replace(/\*$/, "")} *`);
  return spellings.some(matches) || cmdlets.includes(programOf(patterns[1]));
}
