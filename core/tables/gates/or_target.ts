import { currentSince } from "../releases/spans.ts";
import type { Gate } from "./gate.ts";

/** Advice, with the first release that needs no change, if there is one. */
export function orTarget(advice: string, gate: Gate<boolean> | undefined): string {
  return gate ? `${advice}, or target ${currentSince(gate)} and later` : advice;
}
