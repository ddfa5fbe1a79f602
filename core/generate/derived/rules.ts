import { nearest } from "../../base/nearest.ts";
import { matchesStars } from "../../base/stars.ts";
import { code, listed } from "../../base/text.ts";
import { groupBy, itemsOf, valueAt } from "../../base/values.ts";
import { ruleFlaw } from "../../model/permissions/rule_flaws.ts";
import type { RuleText } from "../../model/permissions/written_rules.ts";
import { formatPermissionRule, isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import { formatRanges, type ReleaseRange, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import type { Spec } from "../spec/spec.ts";
import { needsPowerShell, powerShellTwins } from "./twins.ts";

/** What the rules of a spec are lowered for. */
export interface Lowering {
  /** The plugin's name. */
  readonly name: string;
  readonly target: Target;
  /** The agents that a `*` in an agent's name is expanded over. */
  readonly ids: readonly string[];
}

/** One list of permission rules, in the form that a target takes. */
export interface LoweredRules {
  readonly rules: string[];
  /** The exact ids of the agents that the list names. `*` is every agent. */
  readonly agents: string[];
  /** The written rules that give none. `releases` would ignore the whole file for it; without them, it matches no agent. */
  readonly leftOut: readonly { readonly text: string; readonly releases?: readonly ReleaseRange[] }[];
  readonly notes: string[];
}

const TWIN_GAPS = {
  allow: "On Windows these allow rules cover Git Bash alone, since the same text would allow more in PowerShell",
  stop: "On Windows these rules miss the way in which PowerShell spells the same command",
};
const OWN_TWINS = "Add PowerShell(...) rules of your own beside them.";

/** The rules that a spec has in one list: at the top, and under `settings`. */
export function rulesOf(spec: Spec, list: RuleText["list"]): string[] {
  return [...spec[list] ?? [], ...itemsOf(valueAt(spec.settings, "permissions", list)) as string[]];
}

/** The deny rules of a spec, lowered. */
export function lowerDenyRules(spec: Spec, target: Target, ids: readonly string[]): LoweredRules {
  return lowerRules("deny", rulesOf(spec, "deny"), { name: spec.name, target, ids });
}

/**
 * Expands the globs in agent rules, and spells each rule so that the whole target reads the file that holds it. For
 * Windows, the PowerShell twins of the Bash rules follow.
 */
export function lowerRules(list: RuleText["list"], texts: readonly string[], lowering: Lowering): LoweredRules {
  const { target } = lowering;
  const rules = new Set<string>();
  const agents = new Set<string>();
  const notes: string[] = [];
  const leftOut: LoweredRules["leftOut"][number][] = [];
  const narrowed: string[] = [];
  const agentTool = agentToolName(target);
  const literalStars = releasesWithout("Bash(git *)", target);

  for (const text of texts) {
    const rule = parsePermissionRule(text);
    if (rule && isAgentRule(rule)) {
      const { ids, note } = expandAgents(rule.specifier?.trim() ?? "*", lowering);
      if (note) notes.push(`The rule ${code(text)} ${note}`);
      if (ids.length === 0) leftOut.push({ text });
      for (const id of ids) {
        agents.add(id);
        rules.add(formatPermissionRule({ tool: agentTool, specifier: id === "*" ? undefined : id }));
      }
      continue;
    }
    const form = rule?.tool === "Bash" ? bashForm(text, rule.specifier ?? "", literalStars.length === 0) : text;
    const releases = form === undefined
      ? literalStars
      : releasesWhere(target, (release) => ruleFlaw({ list, text: form }, release)?.losesFile === true);
    if (form === undefined || releases.length > 0) leftOut.push({ text, releases });
    else {
      if (form !== text && form.endsWith(":*)") && !text.endsWith(" *)")) narrowed.push(code(form));
      rules.add(form);
    }
  }
  if (needsPowerShell(target)) {
    // An allow rule that was narrowed or left out must not come back whole as its twin.
    const twins = (list === "allow" ? [...rules] : texts).map((text) => ({ text, ...powerShellTwins(list, text) }));
    for (const twin of twins.flatMap(({ rules }) => rules)) rules.add(twin);
    const gaps = twins.filter(({ hasGap }) => hasGap).map(({ text }) => code(text));
    if (gaps.length > 0) notes.push(`${TWIN_GAPS[list === "allow" ? "allow" : "stop"]}: ${listed(gaps)}. ${OWN_TWINS}`);
  }
  const lostOn = groupBy(leftOut.filter(({ releases }) => releases), ({ releases }) => formatRanges(releases!));
  for (const [ranges, group] of lostOn) {
    notes.push(
      `On ${ranges} these ${list} rules can make Claude Code ignore the whole settings file, ` +
        `so they are left out for every release: ${listed(group.map(({ text }) => code(text)))}.`,
    );
  }
  if (narrowed.length > 0) {
    notes.push(
      `On ${formatRanges(literalStars)} a * in a Bash rule can make Claude Code ignore the whole settings file, ` +
        `so these are written instead, and may match whole words only: ${listed(narrowed)}.`,
    );
  }
  return { rules: [...rules], agents: [...agents], leftOut, notes };
}

/** Whether an agent is among the denied ones. */
export function isDenied(id: string, denied: LoweredRules["agents"]): boolean {
  return denied.includes(id) || denied.includes("*");
}

/** The name of the Agent tool that every release of a target knows. */
export function agentToolName(target: Target): "Agent" | "Task" {
  return releasesWithout("Agent", target).length === 0 ? "Agent" : "Task";
}

/** The ids that an agent's name with wildcards stands for, and a predicate that says what is odd about it, if anything. */
export function expandAgents(pattern: string, { name, ids }: Lowering): { ids: string[]; note?: string } {
  if (/^\*+$/.test(pattern)) return { ids: ["*"] };
  if (pattern.includes("*")) {
    const matches = ids.filter((id) => matchesStars(pattern, id));
    return matches.length > 0
      ? { ids: matches }
      : { ids: [], note: "matches no agent of this plugin and no built-in one." };
  }
  // An id that is unknown here may belong to a project or another plugin, so it stays.
  const exact = { ids: [pattern] };
  if (ids.includes(pattern)) return exact;
  const isOwn = pattern.startsWith(`${name}:`);
  const lastPart = pattern.slice(pattern.lastIndexOf(":"));
  const meant = ids.find((id) => id.toLowerCase() === pattern.toLowerCase() || id.endsWith(`:${pattern}`)) ??
    (isOwn ? ids.find((id) => id.endsWith(lastPart)) ?? nearest(pattern, ids) : undefined);
  if (meant) return { ...exact, note: `does not name ${code(meant)}: it needs the exact, full id.` };
  return { ...exact, note: isOwn ? "matches no agent of this plugin." : undefined };
}

/** The releases of a target that do not read a deny rule. */
function releasesWithout(text: string, target: Target): ReleaseRange[] {
  return releasesWhere(target, (release) => ruleFlaw({ list: "deny", text }, release) !== undefined);
}

/** The rule to write for a Bash rule, if it can be written safely. */
function bashForm(text: string, command: string, hasWildcards: boolean): string | undefined {
  // The two mean the same, but some releases ignore a whole settings file for `Bash(*)`.
  if (command.trim() === "*") return "Bash";
  if (hasWildcards || !command.replace(/:\*$/, "").includes("*")) return text;
  const prefix = /^([^*]+)\*$/.exec(command)?.[1].trimEnd();
  return prefix ? `Bash(${prefix}:*)` : undefined;
}
