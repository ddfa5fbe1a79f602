import { clip, count } from "../base/text.ts";
import { compareText, groupBy } from "../base/values.ts";
import type { GuardConfig } from "./config.ts";
import type { DoctorLine } from "./doctor_line.ts";
import type { LogEntry } from "./log.ts";
import { type Environment, guardOptions } from "./options.ts";

const SHOWN_TYPES = 12;
const THRESHOLDS = ["ttlSeconds", "echoRatio", "echoMinLines", "similarity", "minLines"] as const;

/** Whether the relay checks refuse anything, and what keeps them from it. */
export function relayLine(config: GuardConfig, environment: Environment): DoctorLine {
  const options = guardOptions(config, environment);
  const defaults = guardOptions(config);
  const details = THRESHOLDS.filter((name) => options[name] !== defaults[name])
    .map((name) => `a variable sets ${name} to ${options[name]}; the self-test uses the default, ${defaults[name]}`);
  if (options.relay === "enforce") {
    return {
      check: "relay",
      status: "ok",
      message: "The checks for pasted reports and repeated prompts are enforced.",
      details,
    };
  }
  const variable = (["AGENT_RELAY_GUARD_DISABLE", "AGENT_RELAY_GUARD_MODE"] as const).find((one) =>
    guardOptions(config, (name) => name === one ? environment(name) : undefined).relay !== config.relay
  );
  const state = options.relay === "off" ? "are off" : "only log what they would refuse";
  return {
    check: "relay",
    status: "note",
    message: `The checks for pasted reports and repeated prompts ${state}, because of ${
      variable ?? "guard.relay in muster.yaml"
    }.`,
    details,
    help: variable
      ? `Unset ${variable} to get the plugin's own mode, ${config.relay}.`
      : `To enforce them, set it to "enforce" and run "muster sync".`,
  };
}

/** Sums up the guard's log, which was read from `folders`. */
export function logLine(entries: readonly LogEntry[], folders: readonly string[]): DoctorLine {
  const sources = folders.map((folder) => `log: ${folder}`);
  if (entries.length === 0) {
    return { check: "log", status: "note", message: "The guard has not logged any call yet.", details: sources };
  }
  const decided = (answer: LogEntry["decision"]) => entries.filter(({ decision }) => decision === answer);
  const [passed, refused, asked] = [decided("pass"), decided("deny"), decided("ask")];
  const first = new Date(entries.reduce((earliest, { time }) => Math.min(earliest, time), Infinity));
  const stopped = Object.entries({
    "refused": refused,
    "needed approval": asked,
    "log mode would have refused": entries.filter(({ would }) => would === "deny"),
    "log mode would have asked for approval": entries.filter(({ would }) => would === "ask"),
  }).filter(([, calls]) => calls.length > 0).map(([label, calls]) => {
    const size = calls.reduce((sum, call) => sum + call.size, 0).toLocaleString("en-US");
    return `${label}: ${count(calls.length, "call")}, ${size} characters (${
      tally(calls, ({ rule }) => rule ?? "other")
    })`;
  });
  return {
    check: "log",
    status: "ok",
    message: `${count(entries.length, "call")} since ${first.toJSON()?.slice(0, 10) ?? "an unknown day"}: ` +
      `${passed.length} allowed, ${refused.length} refused, ${asked.length} needed approval.`,
    details: [`by agent type: ${tally(entries, ({ type, tool }) => type || tool)}`, ...stopped, ...sources],
  };
}

function tally(entries: readonly LogEntry[], keyOf: (entry: LogEntry) => string): string {
  const groups = [...groupBy(entries, keyOf)].sort(([a, as], [b, bs]) => bs.length - as.length || compareText(a, b));
  const shown = groups.slice(0, SHOWN_TYPES).map(([key, group]) => `${clip(key, 80)} ${group.length}`);
  return [...shown, ...groups.length > SHOWN_TYPES ? [`and ${groups.length - SHOWN_TYPES} more`] : []].join(", ");
}
