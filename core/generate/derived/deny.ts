import { nearest } from "../../base/nearest.ts";
import { code, listed } from "../../base/text.ts";
import { ruleFlaw } from "../../model/permissions/rule_flaws.ts";
import { formatPermissionRule, isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import { formatRanges, type ReleaseRange, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import type { Spec } from "../spec/spec.ts";

/** A spec's deny rules in the form that its target takes. */
export interface Denials {
  readonly rules: string[];
  /** The exact ids of the denied agents. `*` is every agent. */
  readonly agents: string[];
  readonly notes: string[];
}

/** Expands the globs in agent rules over `ids`, and spells each rule so that the whole target reads it. */
export function lowerDenyRules(spec: Spec, target: Target, ids: readonly string[]): Denials {
  const rules = new Set<string>();
  const agents = new Set<string>();
  const notes: string[] = [];
  const leftOut: string[] = [];
  const narrowed: string[] = [];
  const agentTool = agentToolName(target);
  const literalStars = releasesWithout("Bash(git *)", target);

  for (const text of spec.deny) {
    const rule = parsePermissionRule(text);
    if (rule && isAgentRule(rule)) {
      const { denied, note } = expand(rule.specifier?.trim() ?? "*", spec.name, ids);
      if (note) notes.push(`The rule ${code(text)} ${note}`);
      for (const id of denied) {
        agents.add(id);
        rules.add(formatPermissionRule({ tool: agentTool, specifier: id === "*" ? undefined : id }));
      }
      continue;
    }
    const forms = rule?.tool === "Bash" ? bashForms(text, rule.specifier ?? "", literalStars.length === 0) : [text];
    if (forms.length === 0) leftOut.push(code(text));
    else if (forms[0] !== text && forms[0].endsWith(":*)") && !text.endsWith(" *)")) narrowed.push(code(forms[0]));
    for (const form of forms) rules.add(form);
  }
  const reason = `On ${
    formatRanges(literalStars)
  } a * in a Bash rule can make Claude Code ignore the whole settings file, so`;
  if (leftOut.length > 0) notes.push(`${reason} these are left out for every release: ${listed(leftOut)}.`);
  if (narrowed.length > 0) {
    notes.push(`${reason} these are written instead, and may match whole words only: ${listed(narrowed)}.`);
  }
  return { rules: [...rules], agents: [...agents], notes };
}

/** Whether an agent is among the denied ones. */
export function isDenied(id: string, denied: Denials["agents"]): boolean {
  return denied.includes(id) || denied.includes("*");
}

/** The name of the Agent tool that every release of a target knows. */
export function agentToolName(target: Target): "Agent" | "Task" {
  return releasesWithout("Agent", target).length === 0 ? "Agent" : "Task";
}

/** The releases of a target that do not read a deny rule. */
function releasesWithout(text: string, target: Target): ReleaseRange[] {
  return releasesWhere(target, (release) => ruleFlaw({ list: "deny", text }, release) !== undefined);
}

/** The rules to write for one Bash rule: none, if it cannot be written safely. */
function bashForms(text: string, command: string, hasWildcards: boolean): string[] {
  // The two mean the same, but some releases ignore a whole settings file for `Bash(*)`.
  if (command.trim() === "*") return ["Bash"];
  if (hasWildcards || !command.replace(/:\*$/, "").includes("*")) return [text];
  const prefix = /^([^*]+)\*$/.exec(command)?.[1].trimEnd();
  return prefix ? [`Bash(${prefix}:*)`] : [];
}

function expand(pattern: string, plugin: string, ids: readonly string[]): { denied: string[]; note?: string } {
  if (/^\*+$/.test(pattern)) return { denied: ["*"] };
  if (pattern.includes("*")) {
    const denied = ids.filter((id) => matchesGlob(pattern, id));
    if (denied.length > 0) return { denied };
    return { denied, note: "matches no agent of this plugin and no built-in one, so it denies nothing." };
  }
  // An id that is unknown here may belong to a project or another plugin, so its rule stays.
  const denied = [pattern];
  if (ids.includes(pattern)) return { denied };
  const isOwn = pattern.startsWith(`${plugin}:`);
  const lastPart = pattern.slice(pattern.lastIndexOf(":"));
  const meant = ids.find((id) => id.toLowerCase() === pattern.toLowerCase() || id.endsWith(`:${pattern}`)) ??
    (isOwn ? ids.find((id) => id.endsWith(lastPart)) ?? nearest(pattern, ids) : undefined);
  if (meant) return { denied, note: `does not name ${code(meant)}: a rule needs the exact, full id.` };
  return { denied, note: isOwn ? "matches no agent of this plugin." : undefined };
}

// Not a RegExp, where many stars would take exponential time.
function matchesGlob(pattern: string, text: string): boolean {
  const [first, ...inner] = pattern.split("*");
  const last = inner.pop() ?? "";
  let position = first.length;
  for (const part of inner) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && position <= text.length - last.length;
}
