import { code } from "../../../base/text.ts";
import type { Gate } from "../../../tables/gates/gate.ts";
import * as gates from "../../../tables/gates/limits.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { type Reasoned, type Surroundings, variableIn } from "./context.ts";

const DEFAULT_CAP = 200;

/** How many layers of subagents can run below the main conversation. */
export function effectiveDepth(session: Surroundings, release: Release): Reasoned<number> {
  return limit(session, gates.DEPTH_VARIABLE, gates.depthVariable, () => release.read(gates.defaultDepth), release);
}

/** How many subagents can run concurrently; `null` when no limit is known. */
export function effectiveConcurrency(session: Surroundings, release: Release): Reasoned<number | null> {
  const fallback = (): number | null => release.read(gates.defaultConcurrency);
  return limit(session, gates.CONCURRENCY_VARIABLE, gates.concurrencyVariable, fallback, release);
}

/** How many subagents one session can start; `null` when no limit is known. */
export function effectiveSessionCap(session: Surroundings, release: Release): Reasoned<number | null> {
  const fallback = (): number | null => release.read(gates.sessionCapVariable) ? DEFAULT_CAP : null;
  return limit(session, gates.SESSION_CAP_VARIABLE, gates.sessionCapVariable, fallback, release);
}

/** Why the text of a limit's variable does not set the limit, if it does not. */
export function limitFlaw(text: string, honoured: Gate<boolean>, release: Release): "unread" | "invalid" | undefined {
  if (!release.read(honoured)) return "unread";
  return /^\d+$/.test(text) && Number(text) > 0 ? undefined : "invalid";
}

function limit<T>(
  session: Surroundings,
  name: string,
  honoured: Gate<boolean>,
  fallback: () => T,
  release: Release,
): Reasoned<number | T> {
  const text = variableIn(session, name);
  const byDefault = (reason: string): Reasoned<T> => ({ value: fallback(), reason });
  if (text === undefined) return byDefault("the release's default");
  const flaw = limitFlaw(text, honoured, release);
  if (flaw === "unread") return byDefault(`the default, as the release ignores ${name}`);
  if (flaw === "invalid") {
    return byDefault(`the default, as ${name} is ${code(text)} and not a positive whole number`);
  }
  return { value: Number(text), reason: `${name} sets it` };
}
