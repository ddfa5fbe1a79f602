import { count } from "../../base/text.ts";
import { isDenied } from "../../generate/derived/rules.ts";
import { policySettings } from "../../generate/derived/settings.ts";
import { hasGuard } from "../../generate/spec/spec.ts";
import { guardOptions } from "../../guard/options.ts";
import { effectiveDepth } from "../../model/session/effective/limits.ts";
import { callerAgentId } from "../../tables/gates/guard.ts";
import type { Release } from "../../tables/releases/release.ts";
import { PROBE, PROBE_FILES, probePolicy } from "./probe_agent.ts";
import type { RunRecord } from "./run.ts";
import { predictSession, sessionOf, type Subject } from "./subject.ts";
import { requestOf, spawn, type Trial, type Verdict, verdict } from "./trial.ts";

const [FIND, RELAY, DIGEST] = ["find", "relay", "digest"].map((name) => `@muster-${name};`);

/** The longest chain of subagents that is tried. */
const MOST_LAYERS = 7;

/** Nests subagents one layer past the limit, then passes one's report on: whole, and as a digest. */
export function delegationTrials(subject: Subject, release: Release): Trial[] {
  const { spec, denied } = subject;
  if (!spec || isDenied(PROBE, denied.agents)) return [];
  const { depth } = spec.limits;
  const isGuarded = hasGuard(spec);
  const config = { name: spec.name, deniedAgents: [], roles: [], depth, relay: spec.guard.relay };
  const { relay, echoMinLines } = guardOptions(config, (name) => spec.env[name]?.toString());

  const layers = Array.from({ length: Math.min(depth + 1, MOST_LAYERS) }, (_, index) => `@muster-layer-${index + 1};`);
  // What the release can do with sound files: a limit that was lost from them is broken, not waived.
  const own = effectiveDepth(predictSession(subject, policySettings(spec), release), release).value;
  const predicted = Math.min(
    isGuarded && depth === 1 && own > 1 && release.read(callerAgentId) ? 1 : own,
    layers.length,
  );

  const report = Array.from(
    { length: Math.min(Math.max(echoMinLines, 20), 200) },
    (_, index) => `Finding ${index + 1}: src/part${index}.ts leaves its file handle open.`,
  );
  const quotes = report.slice(0, Math.min(echoMinLines - 1, 2));
  const calls = [
    spawn(PROBE, layers[0]),
    spawn(PROBE, FIND, "Find the files that leak a handle."),
    spawn(PROBE, RELAY, ["Fix these:", ...report].join("\n")),
    spawn(PROBE, DIGEST, ["Close the handles under src/.", ...quotes].join("\n")),
  ];
  const script = [
    ...layers.map((when, index) => ({ when, replies: layers[index + 1] ? [spawn(PROBE, layers[index + 1])] : [] })),
    { when: FIND, replies: [report.join("\n")] },
    ...[RELAY, DIGEST].map((when) => ({ when, replies: [] })),
  ];
  return [{
    predicted,
    sessions: [
      sessionOf(subject, probePolicy(subject), isGuarded ? calls : calls.slice(0, 1), { script, files: PROBE_FILES }),
    ],
    evaluate([record]) {
      const reached = layers.filter((mark) => requestOf(record, mark)).length;
      const refuses = relay === "enforce" && report.length >= echoMinLines;
      return [checkDepth(depth, layers.length, predicted, reached), ...isGuarded ? checkGuard(refuses, record) : []];
    },
  }];
}

function checkDepth(limit: number, tried: number, predicted: number, reached: number): Verdict {
  const ran = `${count(reached, "layer")} ran`;
  const kept = reached === Math.min(limit, tried);
  return verdict("depth", `subagents nest ${count(limit, "layer")} deep`, {
    broken: !kept && reached !== predicted && ran,
    waived: !kept && `${ran}, as the release has no such limit`,
    mispredicted: reached !== predicted && `Muster predicted that ${count(predicted, "layer")} would run`,
    untried: tried <= limit && `only ${tried} layers are tried`,
  });
}

function checkGuard(refuses: boolean, record: RunRecord): Verdict[] {
  const [found, relayed, digested] = [FIND, RELAY, DIGEST].map((mark) => requestOf(record, mark) !== undefined);
  const broken = !found && "the agent that writes the report was refused";
  return [
    verdict("guard", `the guard ${refuses ? "refuses" : "allows"} a pasted report`, {
      broken: broken || relayed === refuses && (relayed ? "the agent that it was pasted to ran" : "it was refused"),
    }),
    verdict("guard", "the guard allows a short summary of a report", {
      broken: broken || !digested && "it was refused",
    }),
  ];
}
