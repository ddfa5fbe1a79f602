import { releaseAt } from "../../core/tables/releases/release.ts";
import { AGENTS } from "./agents.ts";
import { compare, type Comparison, type Disagreement } from "./compare.ts";
import { shrink } from "./shrink.ts";
import type { Loader, Subject } from "./subject.ts";

/** A disagreement with the text of its file. */
export interface Found extends Omit<Disagreement, "index"> {
  readonly text?: string;
}

const BATCH = 850;

/** Compares the resolver with a release on any number of files. Indexes count from the first of them. */
export async function trial(
  version: string,
  texts: readonly string[],
  load: Loader,
  subject: Subject = AGENTS,
): Promise<Comparison> {
  const total = { agreed: 0, hidden: 0, disagreements: [] as Disagreement[] };
  for (let start = 0; start < texts.length; start += BATCH) {
    const batch = texts.slice(start, start + BATCH);
    const { agreed, hidden, disagreements } = compare(
      subject,
      subject.predict(batch, releaseAt(version, { headless: true })),
      await load(version, batch),
    );
    total.agreed += agreed;
    total.hidden += hidden;
    for (const each of disagreements) {
      total.disagreements.push({ ...each, index: each.index === undefined ? undefined : start + each.index });
    }
  }
  return total;
}

/** Each disagreement on the least text that still disagrees in the same place and aspect. */
export async function shrunken(
  version: string,
  found: readonly Found[],
  load: Loader,
  subject: Subject = AGENTS,
): Promise<Found[]> {
  const known = found.filter(({ text }) => text !== undefined);
  const results = new Map<string, Found>();
  const texts = await shrink(known.map(({ text }) => text!), async (candidates) => {
    const { disagreements } = await trial(version, candidates.map(({ text }) => text), load, subject);
    return candidates.map(({ origin, text }, at) => {
      const { place, aspect } = known[origin];
      const same = disagreements.find((each) => each.index === at && each.place === place && each.aspect === aspect);
      // Candidates that lost their slot share an id, so the agent that was seen may come from another of them.
      if (!same || same.observed && subject.traced(same.observed.id).index !== at) return false;
      results.set(`${origin} ${text}`, { ...same, text });
      return true;
    });
  });
  return found.map((each) => results.get(`${known.indexOf(each)} ${texts[known.indexOf(each)]}`) ?? each);
}
