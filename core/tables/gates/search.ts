import type { Gate } from "./gate.ts";
import { GATES } from "./mod.ts";

/**
 * The gates whose id, summary, history, evidence or variants hold every word of a text, in any case. A version finds the gates
 * that change in that release, on any platform.
 *
 * ```ts
 * import { ok } from "node:assert";
 *
 * ok(searchGates("depth 2.1.219").some(({ id }) => id === "spawn.defaultDepth"));
 * ```
 */
export function searchGates(text = ""): Gate[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return GATES.filter((gate) => {
    const { id, summary, variants = {} } = gate;
    const all = [gate, ...Object.values(variants)];
    const facts = all.flatMap((
      { history, evidence },
    ) => [...Object.values(evidence), ...history.map(({ value }) => value)]);
    const prose = [id, summary, ...Object.keys(variants), ...facts].join(" ").toLowerCase();
    const changesIn = (version: string): boolean =>
      all.some(({ history }) => history.slice(1).some(({ since }) => since === version));
    return words.every((word) =>
      /^v?\d+\.\d+\.\d+$/.test(word) ? changesIn(word.replace("v", "")) : prose.includes(word)
    );
  });
}
