import { basename } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { type CommandPattern, parseCommandPattern } from "../../syntax/command_rule.ts";
import type { SimpleCommand } from "../../syntax/shell_call.ts";
import type { Release } from "../../tables/releases/release.ts";
import { toolOf } from "../../tables/tools.ts";
import type { Session } from "../session/session.ts";
import { givenSettings, type SettingsLayer } from "../settings/files.ts";
import { pathOfCall, type ToolCall } from "./call.ts";
import { commandRule } from "./command_rules.ts";
import { type CallDecision, type Caller, circumstancesOf } from "./decide.ts";
import { shellOf } from "./decide_command.ts";
import { powerShellOf } from "./decide_powershell.ts";
import { effectiveDenyRules } from "./deny_rules.ts";
import { anchorOf, covers } from "./file_access.ts";
import { parameterOf } from "./parameters.ts";
import { patternGap } from "./pattern_gaps.ts";
import { isForWholeTool, policyOf } from "./policy.ts";
import { nameOf, patternsOf, powerShellRule, powerShellRules } from "./powershell_rules.ts";
import { ruleFlaw } from "./rule_flaws.ts";
import type { SessionRule } from "./session_rules.ts";
import type { Circumstances } from "./verdict.ts";
import type { WrittenRule } from "./written_rules.ts";

/** A rule that looks as if it applied to a call, with the reason why it does not decide it. */
export interface Unapplied {
  readonly rule: SessionRule;
  /** A clause. */
  readonly reason: string;
}

/** A rule that bears on a call. `mismatch` says why it does not match; without one, it does. */
type Candidate = readonly [rule: WrittenRule, mismatch?: string];

/** The rules that would have led to another decision on a call, had they applied. */
export function unappliedRules(
  call: ToolCall,
  decided: CallDecision,
  session: Session,
  caller: Caller,
  release: Release,
): Unapplied[] {
  const at = circumstancesOf(session, caller, release);
  const isAmong = (layers: readonly SettingsLayer[], { layer, file }: SettingsLayer): boolean =>
    layers.some((other) => other.layer === layer && other.file === file);
  const matters = ({ list }: WrittenRule): boolean =>
    list !== decided.decision && !(list === "ask" && decided.decision === "deny") && list !== decided.rule?.list;
  return givenSettings(session.cwd, session.options, release).flatMap((from) => {
    const candidates = new Map(candidatesIn(from, call, session, at).toReversed().map(([rule, why]) => [rule, why]));
    return [...candidates].toReversed().filter(([rule]) => matters(rule)).flatMap(([rule, mismatch]) => {
      const reason = ruleFlaw(rule, release)?.reason ??
        (mismatch && (patternGap(rule, release)?.reason ?? mismatch)) ??
        (!isAmong(session.settings, from)
          ? "Claude Code ignores this settings file; `muster check` says why"
          : !isAmong(at.settings, from)
          ? "managed settings have `allowManagedPermissionRulesOnly`"
          : overruled(rule, decided));
      return reason ? [{ rule: { ...rule, from }, reason }] : [];
    });
  });
}

function overruled({ list }: WrittenRule, { decision, rule }: CallDecision): string | undefined {
  if (list !== "allow") return "these releases do not apply it to a call of this form";
  if (decision === "unknown") return undefined;
  return rule ? `${rule.list} rules come before allow rules` : "it matches, but does not cover the whole call";
}

function candidatesIn(from: SettingsLayer, call: ToolCall, session: Session, at: Circumstances): Candidate[] {
  const { tool, argument = "" } = call;
  const named = policyOf(from.json).forTool(tool);
  const whole = named.filter(isForWholeTool).map((rule): Candidate => [rule]);
  const patterned = named.filter((rule) => !isForWholeTool(rule) && !parameterOf(rule));
  const path = pathOfCall(call, at);
  if (path !== undefined) return [...whole, ...pathCandidates(from, tool, path, at)];
  if (tool === "Bash") {
    return [
      ...whole,
      ...shellOf(call).commands.flatMap((part) => commandCandidates(from, part, at)),
    ];
  }
  if (tool === "PowerShell") return [...whole, ...powerShellCandidates(from, call, at)];
  if (tool === "WebFetch") return [...whole, ...patterned.flatMap((rule) => domainCandidates(rule, new URL(argument)))];
  const agent = tool === "Agent" && session.agents.find(({ id }) => id === argument);
  const verdicts = agent ? effectiveDenyRules(agent, session, at.release).filter(({ blocks }) => !blocks) : [];
  return [
    ...whole,
    ...patterned.flatMap((rule): Candidate[] => {
      const why = verdicts.find((verdict) => verdict.rule === rule.text)?.reason;
      return why ? [[rule, why]] : rule.specifier === argument ? [[rule]] : [];
    }),
  ];
}

function commandCandidates(from: SettingsLayer, command: SimpleCommand, at: Circumstances): Candidate[] {
  const policy = policyOf(from.json);
  const given = command.words.flatMap(({ value }) => value.split(/\s+/));
  const related = new Set([
    ...policy.forCommand(command.text),
    ...given.flatMap((word) => policy.forProgram(basename(word))),
  ]);
  const alone = { ...at, settings: [from] };
  return [...related].flatMap((pattern): Candidate[] => {
    const { rule } = pattern;
    if (policy.forCommand(command.text).includes(pattern)) return [[rule]];
    const wanted = pattern.pieces.join(" ").split(/\s+/).filter(Boolean);
    const hasAll = wanted.every((word) => given.some((other) => other.startsWith(word) || basename(other) === word));
    if (!hasAll || /^(?:echo|printf|grep|rg|which)$/.test(given[0])) return [];
    const matching = commandRule(rule.list, command, alone);
    return matching ? (matching.text === rule.text ? [[rule]] : []) : [[rule, howItMatches(pattern)]];
  });
}

/** The rules that match a command, those that have its words, and the Bash rules that would have matched it. */
function powerShellCandidates(from: SettingsLayer, call: ToolCall, at: Circumstances): Candidate[] {
  const policy = policyOf(from.json);
  const alone = { ...at, settings: [from] };
  return (powerShellOf(call)?.commands ?? []).flatMap((command) => {
    const given = [nameOf(command), ...command.words.map(({ value }) => value.toLowerCase())];
    const own = powerShellRules(policy).flatMap((rule): Candidate[] => {
      const matching = powerShellRule(rule.list, command, alone)?.rule;
      if (matching) return matching.text === rule.text ? [[rule]] : [];
      const wanted = patternsOf(rule)[1].pieces.join(" ").split(" ").filter(Boolean);
      const hasAll = wanted.every((word) => given.some((other) => other.startsWith(word)));
      return hasAll ? [[rule, howItMatches(parseCommandPattern(rule.specifier!))]] : [];
    });
    const ofBash = [
      ...policy.forTool("Bash").filter(isForWholeTool),
      ...policy.forCommand(command.text).map(({ rule }) => rule),
    ];
    return [
      ...own,
      ...ofBash.filter(({ tool }) => tool === "Bash").map((
        rule,
      ): Candidate => [rule, "a `Bash` rule does not apply to PowerShell"]),
    ];
  });
}

function howItMatches({ kind, pieces }: CommandPattern): string {
  if (kind === "exact") return `it matches only the exact command ${code(pieces[0])}`;
  if (kind === "prefix") return `it matches only a command that starts with ${code(pieces[0])} as whole words`;
  if (pieces.length === 2 && pieces[1] === "") return `it matches only a command that starts with ${code(pieces[0])}`;
  return "the command's text does not have the pattern's parts in that order and spacing";
}

function pathCandidates(from: SettingsLayer, tool: string, path: string, at: Circumstances): Candidate[] {
  const isRead = ["Read", "Glob", "Grep"].includes(tool);
  return policyOf(from.json).forPath(path).flatMap((pattern): Candidate[] => {
    const { rule, anchor, line, fragments, isException } = pattern;
    const isForReads = ["Read", "Glob", "Grep"].includes(toolOf(rule.tool));
    if (isException || (isRead ? !isForReads : isForReads && rule.list !== "deny")) return [];
    if (covers(pattern, from, path, at)) return [[rule]];
    // Would it match if it could start anywhere?
    const anywhere = {
      ...pattern,
      anchor: "root" as const,
      isBareFolder: false,
      line: `**/${line.replace(/^(?:\.\.)?\//, "")}`,
    };
    if (!fragments.some(Boolean) || !covers(anywhere, from, path, at)) return [];
    const start = code(anchorOf(pattern, from, at));
    return [[
      rule,
      anchor === "settings"
        ? `a single \`/\` stands for ${start}; an absolute path starts with \`//\``
        : `its pattern starts from ${start}`,
    ]];
  });
}

function domainCandidates(rule: WrittenRule, { hostname }: URL): Candidate[] {
  const domain = rule.specifier!.replace(/^domain:/, "");
  if (domain === hostname) return [[rule]];
  if (domain === `*.${hostname}`) return [[rule, "`*.` matches subdomains, but not the domain itself"]];
  if (domain.startsWith("*.") && hostname.endsWith(domain.slice(1))) return [[rule]];
  return hostname.endsWith(`.${domain}`) ? [[rule, "a domain does not cover its subdomains"]] : [];
}
