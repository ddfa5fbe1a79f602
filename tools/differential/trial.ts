import type { Told } from "../../core/model/agents/listing.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { runOnRelease } from "../../generator/harness/run.ts";
import { setupFor, traced } from "./batch.ts";
import { compare, type Comparison, type Disagreement } from "./compare.ts";
import { predict, toldIn } from "./outcome.ts";
import { shrink } from "./shrink.ts";

/** Gives the agents that a release loads from a batch of files. */
export type Loader = (version: string, texts: readonly string[]) => Promise<readonly Told[]>;

/** A disagreement with the text of its file. */
export interface Found extends Omit<Disagreement, "index"> {
  readonly text?: string;
}

const BATCH = 850;

/** Asks a real release. */
export async function loadOnRelease(version: string, texts: readonly string[]): Promise<Told[]> {
  return toldIn(await runOnRelease(version, setupFor(texts)));
}

/** Compares the resolver with a release on any number of files. Indexes count from the first of them. */
export async function trial(version: string, texts: readonly string[], load: Loader): Promise<Comparison> {
  const total = { agreed: 0, hidden: 0, disagreements: [] as Disagreement[] };
  for (let start = 0; start < texts.length; start += BATCH) {
    const batch = texts.slice(start, start + BATCH);
    const { agreed, hidden, disagreements } = compare(predict(batch, releaseAt(version)), await load(version, batch));
    total.agreed += agreed;
    total.hidden += hidden;
    for (const each of disagreements) {
      total.disagreements.push({ ...each, index: each.index === undefined ? undefined : start + each.index });
    }
  }
  return total;
}

/** Each disagreement on the least text that still disagrees in the same place and aspect. */
export async function shrunken(version: string, found: readonly Found[], load: Loader): Promise<Found[]> {
  const known = found.filter(({ text }) => text !== undefined);
  const results = new Map<string, Found>();
  const texts = await shrink(known.map(({ text }) => text!), async (candidates) => {
    const { disagreements } = await trial(version, candidates.map(({ text }) => text), load);
    return candidates.map(({ origin, text }, at) => {
      const { place, aspect } = known[origin];
      const same = disagreements.find((each) => each.index === at && each.place === place && each.aspect === aspect);
      // Candidates that lost their slot share an id, so the agent that was seen may come from another of them.
      if (!same || same.observed && traced(same.observed.id).index !== at) return false;
      results.set(`${origin} ${text}`, { ...same, text });
      return true;
    });
  });
  return found.map((each) => results.get(`${known.indexOf(each)} ${texts[known.indexOf(each)]}`) ?? each);
}
