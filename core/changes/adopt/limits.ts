import { code, listed } from "../../base/text.ts";
import { valueAt } from "../../base/values.ts";
import type { Spec } from "../../generate/spec/spec.ts";
import { type AgentFile, loadAll } from "../../model/agents/agent.ts";
import { offers } from "../../model/agents/fields.ts";
import { CONCURRENCY_VARIABLE, defaultConcurrency, defaultDepth, DEPTH_VARIABLE } from "../../tables/gates/limits.ts";
import { passes } from "../../tables/releases/spans.ts";
import { parseTarget } from "../../tables/releases/target.ts";

/** Limits that stop nothing that runs today, with the reasons. `settings` is the project's, if there is one. */
export function limitsFor(
  files: readonly AgentFile[],
  settings?: unknown,
): { limits: Spec["limits"]; notes: string[] } {
  const [{ value: today }] = passes(parseTarget("latest"), (release) => ({
    depth: release.read(defaultDepth),
    concurrent: release.read(defaultConcurrency),
    delegators: loadAll(files, release).agents.filter((agent) => offers(agent, "Agent")).map(({ id }) => code(id)),
  }));
  const stated = (variable: string): number | undefined => {
    const value = Number(valueAt(settings, "env", variable));
    return Number.isSafeInteger(value) && value >= 1 ? value : undefined;
  };
  const [depth, concurrent] = [stated(DEPTH_VARIABLE), stated(CONCURRENCY_VARIABLE)];
  const limits = { depth: depth ?? today.depth, concurrent: concurrent ?? today.concurrent ?? highestConcurrency() };
  const { delegators } = today;
  const named = delegators.length > 3 ? [...delegators.slice(0, 2), `${delegators.length - 2} more`] : delegators;
  const why = named.length > 0
    ? `${listed(named)} can start subagents, which a depth of 1 would prevent`
    : "no agent here starts subagents, but the limit also applies to built-in agents and those of other plugins";
  const source = (own?: number) => own ? "the project's own setting" : "the newest release's default";
  return {
    limits,
    notes: [
      `limits.depth is ${limits.depth}, ${source(depth)}${depth ? "" : `: ${why}`}.`,
      `limits.concurrent is ${limits.concurrent}, ${
        source(concurrent)
      }, so as many subagents can run concurrently as before.`,
    ],
  };
}

function highestConcurrency(): number {
  return Math.max(...defaultConcurrency.history.map(({ value }) => value ?? 1));
}
