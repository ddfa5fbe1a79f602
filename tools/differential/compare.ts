import type { Told } from "../../core/model/agents/listing.ts";
import { type Place, PLACES, traced } from "./batch.ts";
import type { Predicted } from "./outcome.ts";

/** The first thing in which a release and the resolver differ. */
export type Aspect = "loaded" | "id" | "description" | "tools";

/** One file in one place, on which a release did not do what the resolver predicted. */
export interface Disagreement {
  readonly place: Place;
  /** Absent for an agent that no file was predicted to give, and whose id does not show its file. */
  readonly index?: number;
  readonly aspect: Aspect;
  readonly predicted?: Told;
  readonly observed?: Told;
}

/** How a batch came out. Each file counts once for each place. */
export interface Comparison {
  readonly agreed: number;
  /** Project files that share an id with the one that the release kept, so that nothing of them can be seen. */
  readonly hidden: number;
  readonly disagreements: readonly Disagreement[];
}

/** Compares a batch file by file. Every observed agent is accounted for. */
export function compare(predictions: Readonly<Record<Place, readonly Predicted[]>>, told: readonly Told[]): Comparison {
  const disagreements: Disagreement[] = [];
  const unclaimed = new Set(told);
  let [agreed, hidden] = [0, 0];
  for (const place of PLACES) {
    const here = told.filter(({ id }) => traced(id).place === place);
    const byFile = new Map(here.map((agent) => [traced(agent.id).index, agent]));
    const byId = new Map(here.map((agent) => [agent.id, agent]));
    predictions[place].forEach((predicted, index) => {
      const observed = byFile.get(index) ?? (predicted && byId.get(predicted.id));
      if (observed) unclaimed.delete(observed);
      const aspect = difference(predicted, observed);
      if (!aspect) agreed++;
      else if (observed && !byFile.has(index) && predictions[place].some((twin) => !difference(twin, observed))) {
        hidden++;
      } else disagreements.push({ place, index, aspect, predicted: predicted && shown(predicted), observed });
    });
  }
  for (const observed of unclaimed) {
    disagreements.push({ place: traced(observed.id).place, aspect: "loaded", observed });
  }
  return { agreed, hidden, disagreements };
}

function difference(predicted: Predicted, observed: Told | undefined): Aspect | undefined {
  if (!predicted || !observed) return predicted || observed ? "loaded" : undefined;
  if (predicted.id !== observed.id) return "id";
  if (predicted.description !== observed.description) return "description";
  // Later releases leave out of the listing an entry that `disallowedTools` holds too.
  const allowed = predicted.tools?.split(", ").filter((entry) => !predicted.denied.includes(entry)).join(", ") || null;
  return observed.tools === predicted.tools || observed.tools === allowed ? undefined : "tools";
}

function shown({ id, description, tools }: Told): Told {
  return { id, description, tools };
}
