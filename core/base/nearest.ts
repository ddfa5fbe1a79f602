import { distance } from "fastest-levenshtein";

/** The known name that `name` is most likely a slip for, if any is close enough to suggest. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let limit = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= limit) continue;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < limit && edits < name.length) [best, limit] = [candidate, edits];
  }
  return best;
}
