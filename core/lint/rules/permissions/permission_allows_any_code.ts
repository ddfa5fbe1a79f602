import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import type { ToolCall } from "../../../model/permissions/call.ts";
import { isForWholeTool } from "../../../model/permissions/policy.ts";
import { setting } from "../../../model/settings/settings.ts";
import { CODE_RUNNERS } from "../../../tables/everyday_commands.ts";
import type { Rule } from "../../rule.ts";
import { withPermissions } from "./_permissions.ts";
import {
  bashCall,
  decideIn,
  decidesAlone,
  isInEffect,
  type PolicyFile,
  type PolicyFiles,
  policyFiles,
  type PolicyRule,
  rulesOf,
} from "./_policies.ts";

const deny = ["Read(.env)"];

export const permissionAllowsAnyCode: Rule<PolicyFile> = {
  id: "permission-allows-any-code",
  title: "Allow rule that lets any code run",
  severity: "warning",
  summary: "An allow rule for an interpreter or launcher with any arguments, such as `Bash(python *)`.",
  why: "Rules see the command, not what it goes on to do. A model that may run any script can read a denied file or " +
    "start a denied program from one, with no prompt. It is a warning where shared settings have deny or ask rules " +
    "that this undermines and do not turn the sandbox on, and otherwise a note. A rule for all of `Bash` says what " +
    "it grants, so it gets a note at most.",
  bad: withPermissions({ allow: ["Bash(python *)"], deny }),
  good: withPermissions({ allow: ["Bash(python -m pytest *)"], deny }),
  subjects: policyFiles,
  *check({ file, rules }, release) {
    for (const rule of rules) {
      const call = anyCodeFor(rule);
      if (!call || !isInEffect(rule, release) || !decidesAlone(rule, call, release)) continue;
      if (decideIn(rule.policy, call, release).decision !== "allow") continue;
      const undermined = restrictionIn(rule.policy);
      if (isForWholeTool(rule) && !undermined) continue;
      const loss = undermined ? `, and rules such as ${code(undermined.text)} do not see what that code does` : "";
      const isDeliberate = isForWholeTool(rule) || rule.from.layer === "local" || isSandboxed(rule.policy);
      yield {
        file,
        extent: rule.extent(),
        message: `The allow rule ${code(rule.text)} lets any code run with no prompt, as in ${code(call.argument!)}` +
          loss,
        help: "allow only the scripts, modules or packages that the team runs, with a rule for each",
        severity: undermined && !isDeliberate ? "warning" : "note",
      };
    }
  },
};

/** A call that runs arbitrary code, if a rule names an interpreter or launcher and no more. */
const anyCodeFor = once((rule: PolicyRule): ToolCall | undefined => {
  if (rule.list !== "allow" || rule.tool !== "Bash") return undefined;
  const [, folder = "", start = ""] =
    /^(\S*\/)?(.*?)[ :]?(?: ['"])?\*$/.exec(isForWholeTool(rule) ? "python*" : rule.specifier!.slice(0, 200)) ?? [];
  const sample = CODE_RUNNERS.find(([runner]) => runner.test(start))?.[1];
  if (sample === undefined) return undefined;
  const [flag] = sample.split(" ");
  return bashCall(`${folder}${start.endsWith(` ${flag}`) ? start.slice(0, -flag.length - 1) : start} ${sample}`);
});

/** A rule that code could get round. */
const restrictionIn = once((policy: PolicyFiles) =>
  rulesOf(policy).find(({ list, tool, specifier }) =>
    list !== "allow" && /^(?:Bash|Read|Edit|WebFetch)$/.test(tool) && specifier?.[0] !== "!"
  )
);

function isSandboxed(policy: PolicyFiles): boolean {
  return setting(policy, "sandbox", "enabled") === true;
}
