import type { Shown, Subject } from "./subject.ts";

/** One file in one place, on which a release did not do what the resolver predicted. */
export interface Disagreement {
  readonly place: string;
  /** Absent for something that no file was predicted to give, and whose id does not show its file. */
  readonly index?: number;
  /** The first thing in which they differ, such as `loaded` or `description`. */
  readonly aspect: string;
  readonly predicted?: Shown;
  readonly observed?: Shown;
}

/** How a batch came out. Each file counts once for each place. */
export interface Comparison {
  readonly agreed: number;
  /** Project files that share an id with the one that the release kept, so that nothing of them can be seen. */
  readonly hidden: number;
  readonly disagreements: readonly Disagreement[];
}

/** Compares a batch file by file. All that was observed is accounted for. */
export function compare(
  subject: Subject,
  predictions: ReturnType<Subject["predict"]>,
  told: readonly Shown[],
): Comparison {
  const { traced } = subject;
  function difference(predicted: Shown | undefined, observed: Shown | undefined): string | undefined {
    if (!predicted || !observed) return predicted || observed ? "loaded" : undefined;
    return subject.difference(predicted, observed);
  }
  const disagreements: Disagreement[] = [];
  const unclaimed = new Set(told);
  let [agreed, hidden] = [0, 0];
  for (const place of Object.keys(predictions)) {
    const here = told.filter(({ id }) => traced(id).place === place);
    const byFile = new Map(here.map((each) => [traced(each.id).index, each]));
    const byId = new Map(here.map((each) => [each.id, each]));
    predictions[place].forEach((predicted, index) => {
      const observed = byFile.get(index) ?? (predicted && byId.get(predicted.id));
      if (observed) unclaimed.delete(observed);
      const aspect = difference(predicted, observed);
      if (!aspect) agreed++;
      else if (observed && !byFile.has(index) && predictions[place].some((twin) => !difference(twin, observed))) {
        hidden++;
      } else disagreements.push({ place, index, aspect, predicted, observed });
    });
  }
  for (const observed of unclaimed) {
    disagreements.push({ place: traced(observed.id).place, aspect: "loaded", observed });
  }
  return { agreed, hidden, disagreements };
}
