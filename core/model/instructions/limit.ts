import type { Gate } from "../../tables/gates/gate.ts";
import type { Release } from "../../tables/releases/release.ts";

/** The limit that an amount is past on a release, if any. An amount that fits on every release reads no gate. */
export function limitPassed(amount: number, gate: Gate<number | null>, release: Release): number | undefined {
  if (gate.history.every(({ value }) => amount <= (value ?? Infinity))) return undefined;
  const limit = release.read(gate) ?? Infinity;
  return amount > limit ? limit : undefined;
}
