import { code } from "../../base/text.ts";
import { matchesWildcard } from "../../syntax/wildcard.ts";
import { isMcpTool } from "../../tables/tools.ts";
import { FORMER_SITES, OTHER_SITES, PREAPPROVED_SITES } from "../../tables/preapproved_sites.ts";
import type { Session } from "../session/session.ts";
import { isUserOnly } from "../skills/fields.ts";
import { skillField } from "../skills/skill.ts";
import { spawnedId } from "./caller.ts";
import { pathOfCall, type ToolCall } from "./call.ts";
import { decideCommand } from "./decide_command.ts";
import { decidePowerShell } from "./decide_powershell.ts";
import { decideRead, decideWrite, pathRule, shown } from "./file_access.ts";
import { parameterOf } from "./parameters.ts";
import { isForWholeTool } from "./policy.ts";
import type { SessionRule } from "./session_rules.ts";
import { allows, asks, type Circumstances, firstRule, ruled, unknown, type Verdict } from "./verdict.ts";
import { windowsOddity } from "./windows_paths.ts";
import type { WrittenRule } from "./written_rules.ts";

/** Tools that the documentation lists as needing no permission. */
const FREE_TOOLS =
  /^(?:Agent|TodoWrite|Task(?:Create|Get|List|Output|Stop|Update)|ToolSearch|LSP|Cron\w+|\w+McpResources?Tool)$/;

/** What a tool's own check makes of a call, before the mode and the rules for the whole tool have their say. */
export function decideByTool(call: ToolCall, session: Session, at: Circumstances): Verdict {
  const { tool, argument = "" } = call;
  const path = pathOfCall(call, at);
  if (tool === "Bash") return decideCommand(call, at);
  if (tool === "PowerShell") return decidePowerShell(call, at);
  const oddity = path !== undefined && windowsOddity(argument, at);
  if (oddity) return oddity;
  if (path !== undefined) return /^(?:Read|Glob|Grep)$/.test(tool) ? decideRead(path, at) : decideEdit(tool, path, at);
  if (tool === "WebFetch") return decideFetch(new URL(argument), at);
  if (tool === "Skill") return decideSkill(argument.replace(/^\/|\s.*/gs, ""), session, at);
  if (tool === "Agent") {
    const rule = patternRule(
      "deny",
      tool,
      at,
      (id) => id === argument || id === spawnedId(argument, session, at.release),
    );
    return ruled(rule, code(argument)) ?? allows("starting an agent needs no rule");
  }
  if (FREE_TOOLS.test(tool)) return allows(`${tool} needs no rule`);
  if (isMcpTool(tool) || tool === "WebSearch") return asks(`no allow rule matches ${code(tool)}`);
  return { decision: "unknown", reason: `Muster has not observed how a call of ${tool} is decided` };
}

function decideEdit(tool: string, path: string, at: Circumstances): Verdict {
  const verdict = decideWrite(path, at);
  if (verdict.decision === "deny" || tool === "NotebookEdit") return verdict;
  const rule = pathRule("deny", "Read", path, at) ??
    firstRule(at, "deny", (policy) => policy.forTool("Read").filter(isForWholeTool));
  return rule && at.has(tool === "Edit" ? "readDenyStopsEdit" : "readDenyStopsWrite")
    ? ruled(rule, shown(path, at))!
    : verdict;
}

function decideFetch({ hostname, pathname }: URL, at: Circumstances): Verdict {
  const matches = (specifier: string): boolean => {
    if (specifier === `domain:${hostname}`) return true;
    const [pattern, host] = [specifier, `domain:${hostname}`].map((text) => text.toLowerCase().replace(/\.$/, ""));
    return matchesWildcard(pattern, host) && matchesDomain(pattern.slice(7), host.slice(7)) &&
      at.has("domainWildcards");
  };
  const verdict = hostVerdict(hostname, at, matches);
  const isPreapproved = FORMER_SITES.includes(hostname)
    ? at.has("formerSitesPreapproved")
    : PREAPPROVED_SITES.some((site) => `${hostname}${pathname}/`.startsWith(`${site}/`));
  if (isPreapproved && !(verdict && at.has("rulesBeforePreapproved"))) {
    return allows(`${code(hostname)} is a preapproved documentation site`);
  }
  const mayBePreapproved = /^(?:docs?|dev|developer|learn)\.|js\.(?:org|com|io)$|lang\.org$/.test(hostname) &&
    !OTHER_SITES.includes(hostname) && !/(?:^|\.)(?:example|test|internal|local|corp)(?:\.|$)/.test(hostname);
  return verdict ??
    (mayBePreapproved
      ? unknown(`no rule matches ${code(hostname)}, and Muster has not observed whether it is a preapproved site`)
      : asks(`no allow rule matches ${code(hostname)}`));
}

/** Only a leading `*.` or a lone `*` reaches across dots. */
function matchesDomain(pattern: string, host: string): boolean {
  const [wanted, labels] = [pattern.split("."), host.split(".")];
  const isOpen = wanted[0] === "*";
  if (isOpen ? labels.length < wanted.length : labels.length !== wanted.length) return false;
  return wanted.every((label, index) => matchesWildcard(label, labels[labels.length - wanted.length + index]));
}

function decideSkill(name: string, session: Session, at: Circumstances): Verdict {
  const matches = (specifier: string): boolean => {
    const pattern = specifier.replace(/^\//, "");
    if (pattern === name) return true;
    return /[: ]\*$/.test(pattern) && name.startsWith(pattern.slice(0, -2)) &&
      (pattern.endsWith(":*") || at.has("skillSpaceWildcard"));
  };
  const skill = session.skills().loaded.find(({ id }) => id === name);
  const denial = ruled(patternRule("deny", "Skill", at, matches), code(name));
  if (denial) return denial;
  if (skill && isUserOnly(skill, at.release)) {
    return { decision: "deny", reason: "the skill has `disable-model-invocation`, so only a person can invoke it" };
  }
  const allowance = ruled(patternRule("allow", "Skill", at, matches), code(name));
  if (allowance) return allowance;
  if (!skill) return unknown(`no file of the session defines the skill ${code(name)}`);
  const field = ["allowed-tools", "hooks"].find((key) => skillField(skill, key, at.release) !== undefined);
  return !field && at.has("plainSkillAllowed")
    ? allows("a skill that grants no tools and has no hooks needs no rule")
    : asks(`no allow rule matches ${code(name)}${field ? `, which has ${code(field)}` : ""}`);
}

function hostVerdict(host: string, at: Circumstances, matches: (specifier: string) => boolean): Verdict | undefined {
  const first = (list: WrittenRule["list"]): SessionRule | undefined =>
    firstRule(
      at,
      list,
      (policy) => policy.forHost(host).filter((rule) => rule.list === list && matches(rule.specifier!)),
    );
  return ruled(first("deny") ?? first("ask") ?? first("allow"), code(host));
}

function patternRule(
  list: WrittenRule["list"],
  tool: string,
  at: Circumstances,
  matches: (specifier: string) => boolean,
): SessionRule | undefined {
  return firstRule(
    at,
    list,
    (policy) =>
      policy.forTool(tool).filter((rule) =>
        rule.list === list && !isForWholeTool(rule) && !parameterOf(rule) && matches(rule.specifier!)
      ),
  );
}
