import { MODEL_FAMILIES } from "../../../model/agents/fields.ts";
import { fixed, one, type Slot, type Term } from "../terms.ts";

/** A slot for a model. Providers name models freely, so only aliases are offered. */
export function modelSlot(
  aliases: readonly string[] = MODEL_FAMILIES,
  more = (_: string): Partial<Term> => ({}),
): Slot {
  return {
    read: one(fixed(aliases.map((name) => ({
      name,
      kind: "model",
      what: MODEL_FAMILIES.includes(name)
        ? "An alias for the current model of this family."
        : "The main conversation's model.",
      page: "model-config",
      isUndated: true,
      ...more(name),
    })))),
  };
}
