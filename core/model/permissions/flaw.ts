import { type Fix, replace } from "../../base/edit.ts";
import { code } from "../../base/text.ts";
import type { RuleEntry } from "./written_rules.ts";

/** Why a release does not read a permission rule as it was meant. */
export interface RuleFlaw {
  /** `too-new`: a later release reads it. `unused-path`: no release looks at a path on this tool. */
  readonly kind: "malformed" | "too-new" | "unused-path";
  /** The release ignores the whole settings file for it, unless that is managed settings and the release spares those. */
  readonly losesFile?: boolean;
  /** A clause, such as `it has empty parentheses`. */
  readonly reason: string;
  readonly help: string;
  /** The rule to write in its place. */
  readonly meant?: string;
  /** `meant` means exactly the same on the newest release. */
  readonly isSame?: boolean;
}

/** The flaw of a malformed rule. Without `meant`, `help` says what to write. */
export function malformed(reason: string, meant?: string, help = "write `Tool` or `Tool(pattern)`"): RuleFlaw {
  return { kind: "malformed", reason, meant, help: meant ? `write ${code(meant)}` : help };
}

/** The edit that writes the rule that was meant. A fix never grants what was not granted. */
export function ruleFix({ list, extent }: RuleEntry, { meant, isSame = false }: Partial<RuleFlaw>): Fix | undefined {
  if (meant === undefined || (list === "allow" && !isSame)) return undefined;
  return { safe: isSame, edits: [replace(extent(), JSON.stringify(meant))] };
}
