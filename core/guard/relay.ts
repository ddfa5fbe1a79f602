import type { Call } from "./event.ts";
import { lineHashes, type LinePrint, linesFoundIn } from "./fingerprint.ts";
import { foldAgentType } from "./fold.ts";
import type { CompletedAgent } from "./history.ts";
import type { Objection } from "./objection.ts";
import type { GuardOptions } from "./options.ts";

const SWITCH_OFF = "The user can switch this check off by starting Claude Code with AGENT_RELAY_GUARD_DISABLE=1.";

/** Objects to a prompt that holds much of a completed agent's report. */
export function pastedReport(
  { prompt }: Call,
  agents: readonly CompletedAgent[],
  { name, echoRatio, echoMinLines }: GuardOptions,
): Objection | undefined {
  const lines = agents.flatMap(({ reports }) => reports.filter(({ length }) => length >= echoMinLines).flat());
  if (lines.length === 0) return undefined;
  const found = linesFoundIn(prompt, lines);
  const countFound = (lines: readonly LinePrint[]) => lines.filter((line) => found.has(line)).length;
  for (const agent of agents) {
    for (const report of agent.reports) {
      // Lines that the agent only echoed are the caller's own words, so they alone never refuse a call.
      const own = report.filter(([line]) => !agent.given.has(line));
      const [pasted, ownPasted] = [countFound(report), countFound(own)];
      if (ownPasted < echoMinLines || ownPasted / own.length < echoRatio || pasted / report.length < echoRatio) {
        continue;
      }
      return {
        answer: "deny",
        check: "pasted-report",
        reason: `The ${name} plugin refused this call: it contains ${pasted} of the ${report.length} lines of the ` +
          `report from ${describeAgent(agent)}. Do not forward a whole report. Call again with only the conclusions ` +
          `and file paths that the next step needs, in your own words. ${SWITCH_OFF}`,
      };
    }
  }
}

/** Objects to a prompt that a completed agent already had. `type` is that of the agent it goes to, if known. */
export function repeatedPrompt(
  { prompt }: Call,
  type: string | undefined,
  agents: readonly CompletedAgent[],
  { name, similarity, minLines }: GuardOptions,
): Objection | undefined {
  if (agents.length === 0) return undefined;
  const lines = new Set(lineHashes(prompt));
  if (lines.size < minLines) return undefined;
  const alike = agents.filter(({ prompt = [] }) => prompt.length >= minLines && jaccard(lines, prompt) > similarity);
  const folded = type && foldAgentType(type);
  const sameType = alike.findLast((agent) => agent.type && foldAgentType(agent.type) === folded);
  // A second review after a fix, even where the first round went to several roles.
  if (sameType && sameType !== agents.at(-1)) return undefined;
  const agent = sameType ?? alike.at(-1);
  if (!agent) return undefined;
  return {
    answer: "ask",
    check: "repeated-prompt",
    reason: `The ${name} plugin paused this call: its lines are ${Math.round(jaccard(lines, agent.prompt!) * 100)}% ` +
      `the same as the prompt of ${describeAgent(agent)}, which has already completed. Use that result. If more is ` +
      `needed, call again with a prompt that says only what is still open, with the conclusions and file paths that ` +
      `it needs. ${SWITCH_OFF}`,
  };
}

function jaccard(lines: ReadonlySet<number>, others: readonly number[]): number {
  const shared = others.filter((line) => lines.has(line)).length;
  return shared / (lines.size + others.length - shared);
}

function describeAgent({ id, type }: CompletedAgent): string {
  return type ? `${type} (agent ${id})` : `agent ${id}`;
}
