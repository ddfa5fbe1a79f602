import { once } from "../../base/once.ts";
import { clip, listed } from "../../base/text.ts";
import { isDenied } from "../../generate/derived/rules.ts";
import type { Agent } from "../../model/agents/agent.ts";
import { pluginAgents } from "../../model/agents/plugin_agents.ts";
import { effectiveSpawnability } from "../../model/permissions/deny_rules.ts";
import type { Surroundings } from "../../model/session/effective/context.ts";
import { effectivePlacement } from "../../model/session/effective/placement.ts";
import type { Entry } from "../../source/entry.ts";
import type { Release } from "../../tables/releases/release.ts";
import { passes } from "../../tables/releases/spans.ts";
import { type AgentExpectation, checkModel, checkTools, expectationOf } from "./agent_expectation.ts";
import type { RunRecord } from "./run.ts";
import { predictSession, sessionOf, type Subject } from "./subject.ts";
import { MAIN, requestOf, spawn, type Trial, type Verdict, verdict } from "./trial.ts";

/** Well below the cap that some releases put on the subagents of one session. */
const SPAWNS_A_SESSION = 40;

/** One agent to start. */
interface Start {
  readonly id: string;
  readonly denied: boolean;
  readonly spawnable: boolean;
  readonly expectation: AgentExpectation;
}

/** The files that give an agent on some release of the target, each with its newest id. */
const promisedFiles = once(({ plugin, target }: Subject) =>
  new Map<Entry, string>(
    [...passes(target, (release) => pluginAgents(plugin, release).agents)].flatMap(({ value }) => value)
      .map(({ file, id }) => [file!, id]),
  )
);

/** Lists the agents, and starts each one to see its tools and model, or that it is denied. */
export function agentTrials(subject: Subject, release: Release): Trial[] {
  const { plugin, denied } = subject;
  const session = predictSession(subject, subject.policy, release);
  const loading = new Map(pluginAgents(plugin, release).agents.map(({ file, id }) => [file, id]));
  const promised = [...promisedFiles(subject)].map(([file, id]) => loading.get(file) ?? id);
  const own = session.agents.filter(({ scope }) => scope === "plugin");
  const main = own.find(({ id }) => id === session.main?.id);
  const mainExpectation = main && expectationOf(main, session, "main", release);
  const starts = session.agents
    .filter(({ id, scope }) => scope === "plugin" ? id !== main?.id : isDenied(id, denied.agents))
    .map((agent) => startOf(agent, subject, session, release));
  const ids = own.map(({ id }) => id);

  const batches = Array.from(
    { length: Math.ceil(starts.length / SPAWNS_A_SESSION) || 1 },
    (_, index) => starts.slice(index * SPAWNS_A_SESSION, (index + 1) * SPAWNS_A_SESSION),
  );
  return batches.map((batch, position) => ({
    predicted: { ids, mainExpectation, batch },
    sessions: [sessionOf(subject, subject.policy, batch.map(({ id }, index) => spawn(id, markOf(index))), {
      script: batch.map((_, index) => ({ when: markOf(index), replies: ["done"] })),
    })],
    evaluate: ([record]) => [
      ...position === 0 ? checkIds(subject, promised, ids, record) : [],
      ...position === 0 && mainExpectation
        ? [checkTools(main.id, mainExpectation, requestOf(record, MAIN)!, record)]
        : [],
      ...batch.flatMap((start, index) => checkStart(start, index, record)),
    ],
  }));
}

function markOf(index: number): string {
  return `@muster-agent-${index};`;
}

function startOf(agent: Agent, { denied }: Subject, session: Surroundings, release: Release): Start {
  return {
    id: agent.id,
    denied: isDenied(agent.id, denied.agents),
    spawnable: effectiveSpawnability(agent, session, release).value,
    expectation: expectationOf(agent, session, effectivePlacement(agent, session, release).value, release),
  };
}

function checkIds({ plugin }: Subject, promised: string[], predicted: string[], { init }: RunRecord): Verdict[] {
  const loaded = init!.agents!.map(String).filter((id) => id.startsWith(`${plugin.name}:`));
  const isLost = !init!.plugins?.some(({ name }) => name === plugin.name) && loaded.length === 0;
  const unexpected = loaded.filter((id) => !promised.includes(id));
  return [
    ...[...new Set(promised)].map((id) =>
      verdict("ids", `${id} loads`, {
        broken: !loaded.includes(id) && (isLost ? "the whole plugin failed to load" : "it did not load"),
        mispredicted: !predicted.includes(id) && "it loads, although Muster predicted that it would not",
      })
    ),
    verdict("ids", `${plugin.name} has no other agent`, {
      mispredicted: unexpected.length > 0 && `it also has ${listed(unexpected)}`,
    }),
  ];
}

function checkStart({ id, denied, spawnable, expectation }: Start, index: number, record: RunRecord): Verdict[] {
  const request = requestOf(record, markOf(index));
  if (denied) return [verdict("deny", `${id} cannot be started`, { broken: request && "it ran" })];
  const promise = `${id} starts`;
  if (!expectation.starts) {
    return [verdict("tools", promise, {
      broken: !request && "it does not, because none of its `tools` is available to it",
      mispredicted: "it does, although Muster predicted that it would not",
    })];
  }
  if (!request) {
    return [verdict("tools", promise, {
      untried: !spawnable && "the settings or the main agent's `tools` do not let it be started",
      broken: `the call was refused: ${clip(requestOf(record, MAIN)?.results[index]?.text ?? "no answer", 300)}`,
    })];
  }
  return [
    ...spawnable
      ? []
      : [verdict("tools", promise, { mispredicted: "it does, although Muster predicted that it would not" })],
    checkTools(id, expectation, request, record),
    checkModel(id, expectation, request),
  ];
}
