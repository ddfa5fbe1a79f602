import { SPEC_FILE } from "../generate/spec/spec.ts";
import type { Entry } from "../source/entry.ts";
import { rangesOf } from "../tables/releases/spans.ts";
import { parseTarget } from "../tables/releases/target.ts";
import { configFault } from "../workspace/stated_target.ts";
import type { RawFinding } from "./evaluate.ts";
import { specInvalid, specProblem } from "./rules/spec/spec_invalid.ts";

/** The mistake in a folder's own `muster.yaml`, at which `check` stops, as a finding for an editor to show. */
export function ownSpecFinding(folder: Entry): RawFinding | undefined {
  return configFault(folder) && {
    ...specProblem(folder.at(SPEC_FILE)),
    help: "correct it; until then `muster check` and `muster sync` stop here",
    rule: specInvalid.id,
    severity: specInvalid.severity,
    releases: rangesOf(parseTarget("*")),
  };
}
