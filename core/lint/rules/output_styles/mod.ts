import type { Rule } from "../../rule.ts";
import { outputStyleFieldIgnored } from "./output_style_field_ignored.ts";
import { outputStyleSkipped } from "./output_style_skipped.ts";
import { outputStyleUnknown } from "./output_style_unknown.ts";

/** The rules about output styles. */
export const OUTPUT_STYLE_RULES: readonly Rule[] = [
  outputStyleFieldIgnored,
  outputStyleSkipped,
  outputStyleUnknown,
];
