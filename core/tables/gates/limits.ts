import { type Gate, observed } from "./gate.ts";

/** The variable that limits how deep subagents nest. */
export const DEPTH_VARIABLE = "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH";

/** The variable that limits how many subagents run concurrently. */
export const CONCURRENCY_VARIABLE = "CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS";

/** The variable that limits how many subagents one session starts. */
export const SESSION_CAP_VARIABLE = "CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION";

export const defaultDepth: Gate<number> = {
  id: "spawn.defaultDepth",
  summary: "How many layers of subagents can run when no limit is set. The case stops counting at 6.",
  history: [
    { since: "2.0.12", value: 1 },
    { since: "2.1.172", value: 6 },
    { since: "2.1.181", value: 5 },
    { since: "2.1.217", value: 1 },
    { since: "2.1.219", value: 3 },
  ],
  evidence: observed("runtime/default-spawn-depth"),
};

export const defaultConcurrency: Gate<number | null> = {
  id: "spawn.defaultConcurrency",
  summary: "How many subagents run concurrently when no limit is set; null when all 66 that the case starts ran.",
  history: [{ since: "2.1.216", value: null }, { since: "2.1.217", value: 20 }, { since: "2.1.349", value: 64 }],
  evidence: observed("runtime/default-spawn-limits"),
};

export const depthVariable: Gate<boolean> = {
  id: "spawn.depthVariable",
  summary: `${DEPTH_VARIABLE} limits how deep subagents nest.`,
  history: [{ since: "2.1.216", value: false }, { since: "2.1.217", value: true }],
  evidence: observed("runtime/limit-values"),
};

export const concurrencyVariable: Gate<boolean> = {
  id: "spawn.concurrencyVariable",
  summary: `${CONCURRENCY_VARIABLE} limits how many subagents run concurrently.`,
  history: [{ since: "2.1.216", value: false }, { since: "2.1.217", value: true }],
  evidence: observed("runtime/limit-values"),
};

export const sessionCapVariable: Gate<boolean> = {
  id: "spawn.sessionCapVariable",
  summary: `${SESSION_CAP_VARIABLE} caps the subagents of one session.`,
  history: [{ since: "2.1.198", value: false }, { since: "2.1.212", value: true }, { since: "2.1.224", value: false }],
  evidence: observed("runtime/session-spawn-cap"),
};

export const excessSpawnRefused: Gate<boolean> = {
  id: "spawn.excessRefused",
  summary: "A background spawn beyond the concurrency limit is refused, and not queued.",
  history: [{ since: "2.1.216", value: false }, { since: "2.1.217", value: true }],
  evidence: observed("terminal/concurrency", "terminal"),
  informational: true,
};
