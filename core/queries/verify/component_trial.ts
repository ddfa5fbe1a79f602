import type { Release } from "../../tables/releases/release.ts";
import { hookChecks } from "./hook_checks.ts";
import { serverChecks, skillChecks } from "./listing_checks.ts";
import { PROBE_FILES, probePolicy } from "./probe_agent.ts";
import { styleChecks } from "./style_checks.ts";
import { predictSession, sessionOf, type Subject } from "./subject.ts";
import type { Checks, Trial } from "./trial.ts";
import { allowingCalls } from "./windows_session.ts";

/** Tests skills, commands, MCP servers and hooks in one session. Each output style after the first needs one more. */
export function componentTrials(subject: Subject, release: Release): Trial[] {
  // A call that a rule refuses would reach no hook.
  const { permissions: _rules, ...policy } = probePolicy(subject);
  const session = predictSession(subject, policy, release);
  const styles = styleChecks(subject, session);
  const shared = [skillChecks, serverChecks, hookChecks].flatMap((checks) => checks(subject, session, release));
  return [[...shared, ...styles.slice(0, 1)], ...styles.slice(1).map((style) => [style])]
    .filter((group) => group.length > 0).map((group) => inOneSession(subject, policy, group, release));
}

function inOneSession(subject: Subject, policy: Subject["policy"], group: readonly Checks[], release: Release): Trial {
  const settings = Object.assign({}, policy, ...group.map(({ settings }) => settings));
  const files = Object.assign({}, PROBE_FILES, ...group.map(({ files }) => files));
  const calls = group.flatMap(({ calls = [] }) => calls);
  return {
    predicted: group.map(({ predicted }) => predicted),
    sessions: [sessionOf(subject, settings, calls, { files, args: allowingCalls(release) })],
    evaluate: ([record]) => group.flatMap(({ evaluate }) => evaluate(record)),
  };
}
