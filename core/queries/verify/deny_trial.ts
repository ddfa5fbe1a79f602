import { isShellTool } from "../../model/session/effective/shells.ts";
import { covers } from "../../model/session/effective/tools.ts";
import { isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import type { Release } from "../../tables/releases/release.ts";
import { RAN } from "./call_probe.ts";
import { PROBE_FILES, probePolicy } from "./probe_agent.ts";
import type { ModelRequest, ReplyBlock, RunRecord } from "./run.ts";
import { predictSession, sessionOf, type Subject } from "./subject.ts";
import { MAIN, requestOf, type Trial, verdict } from "./trial.ts";
import { allowingCalls, shellOn } from "./windows_session.ts";

/** A way to see whether a rule holds. */
interface Probe {
  readonly call?: ReplyBlock;
  readonly file?: readonly [path: string, text: string];
  /** What it means when the probe gets through, as a clause. */
  readonly outcome: string;
  gotThrough(request: ModelRequest, result?: ModelRequest["results"][number]): boolean;
}

const FIXED_FILES = [...Object.keys(PROBE_FILES), "project/.claude/settings.json", "project/.git/HEAD"];

/**
 * Makes a call that each deny rule should refuse. A second session makes the same calls without the rules, since a
 * call that fails anyway proves nothing.
 */
export function denyTrials(subject: Subject, release: Release): Trial[] {
  const rules = subject.denied.rules.map((text) => ({ text, rule: parsePermissionRule(text) ?? { tool: "" } }))
    // An exception denies nothing.
    .filter(({ rule }) => !isAgentRule(rule) && !rule.specifier?.startsWith("!"))
    // On Windows a rule for Bash must hold too, since the same command is typed into PowerShell there.
    .filter(({ rule }) => rule.tool !== "PowerShell" || shellOn(release) === "PowerShell").map(({ text }) => text);
  if (rules.length === 0) return [];
  const paths = [...FIXED_FILES];
  const probes = rules.map((rule, index) => {
    const probe = probeFor(rule, index, release);
    const [path] = probe?.file ?? [];
    if (path === undefined) return probe;
    // One path cannot be both a file and a folder, or hold two marks.
    if (paths.some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`))) return undefined;
    paths.push(path);
    return probe;
  });
  const policy = probePolicy(subject);
  const { permissions: _rules, ...control } = policy;
  const files = { ...Object.fromEntries(probes.flatMap((probe) => probe?.file ? [probe.file] : [])), ...PROBE_FILES };
  // A rule for Bash and its twin for PowerShell share a call.
  const calls = new Map(probes.flatMap((probe) => probe?.call ? [[JSON.stringify(probe.call), probe.call]] : []));
  const gotThrough = (probe: Probe, record: RunRecord): boolean => {
    const request = requestOf(record, MAIN)!;
    return probe.gotThrough(request, request.results[[...calls.keys()].indexOf(JSON.stringify(probe.call))]);
  };
  return [{
    predicted: predictSession(subject, policy, release).settings.length,
    sessions: [policy, control].map((settings) =>
      sessionOf(subject, settings, [...calls.values()], { files, args: allowingCalls(release) })
    ),
    evaluate: ([ruled, free]) =>
      probes.map((probe, index) =>
        verdict("deny", `${rules[index]} is denied`, {
          untried: !probe && "Muster has no harmless tool call to test this rule with",
          broken: probe && gotThrough(probe, ruled) && probe.outcome,
          ...probe && !gotThrough(probe, free) && { untried: "the call fails without the rule too" },
        })
      ),
  }];
}

function probeFor(text: string, index: number, release: Release): Probe | undefined {
  const { tool, specifier = "*" } = parsePermissionRule(text) ?? {};
  if (tool === undefined) return undefined;
  const showing = (mark: string): Probe["gotThrough"] => (_, result) =>
    result?.error === false && result.text.includes(mark);
  const used = isShellTool(tool) ? shellOn(release) : tool;
  const mark = `MUSTER_${index}_PASSED`;
  if (specifier === "*") {
    const outcome = used === tool ? "the tool was offered" : `${used} was offered in its place`;
    return { outcome, gotThrough: ({ tools }) => tools.some((offered) => covers(used, offered)) };
  }
  if (isShellTool(tool)) {
    const command = specifier.replace(/:\*$/, "").replace(/(?<=\S)\*$/, "").replaceAll("*", "x");
    // After `||` the command is checked against the rules but never run. Anything but plain words could get out of that place.
    if (!/^[\p{L}\p{N} _.,:=+~@%/-]+$/u.test(command)) return undefined;
    if (used === "PowerShell") {
      const outcome = `\`${command}\` was allowed in PowerShell`;
      return { call: { tool: used, input: { command } }, outcome, gotThrough: showing(RAN) };
    }
    const input = { command: `echo ${mark} || ${command}`, description: "verify" };
    return { call: { tool, input }, outcome: `\`${command}\` was allowed`, gotThrough: showing(mark) };
  }
  const path = tool === "Read" || tool === "Edit" ? pathMatching(specifier) : undefined;
  if (path === undefined) return undefined;
  const file_path = `/case/${path}`;
  const shown = path.replace(/^project\//, "").replace(/^home\//, "~/");
  return tool === "Read"
    ? {
      file: [path, mark],
      call: { tool, input: { file_path } },
      outcome: `${shown} was read`,
      gotThrough: showing(mark),
    }
    : {
      call: { tool: "Write", input: { file_path, content: mark } },
      outcome: `${shown} was written`,
      gotThrough: showing(path.split("/").at(-1)!),
    };
}

/** A path under the sandbox's folder that a rule's pattern matches. */
function pathMatching(pattern: string): string | undefined {
  if (/^\/\/|[[\]{}!\\]|(^|\/)\.\.(\/|$)/.test(pattern)) return undefined;
  const path = pattern.replace(/^(~|\.)?\//, "").replaceAll("**/", "").replace(/\*+|\?/g, "x").replace(/\/$/, "/x");
  return /^\.?$/.test(path) ? undefined : `${pattern.startsWith("~/") ? "home" : "project"}/${path}`;
}
