import type { Rule } from "../../rule.ts";
import { derivedDrift } from "./derived_drift.ts";
import { specInvalid } from "./spec_invalid.ts";
import { specLeftOut } from "./spec_left_out.ts";

/** The rules about `muster.yaml` and the files made from it. */
export const SPEC_RULES: readonly Rule[] = [
  derivedDrift,
  specInvalid,
  specLeftOut,
];
