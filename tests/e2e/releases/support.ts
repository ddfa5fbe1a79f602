import { scaffold } from "../../../core/generate/scaffold.ts";
import { parseSpec } from "../../../core/generate/spec/parse.ts";
import { parseTarget } from "../../../core/tables/releases/target.ts";
import { RELEASES } from "../../../mod.ts";

const { releases } = parseTarget(parseSpec(scaffold({ name: "kit" }).files["muster.yaml"]).target);

export const NEWEST = RELEASES.at(-1);

/** The ends of a fresh plugin's target, and a release in which only the guard keeps subagents from nesting. */
export const SAMPLE = [releases[0], "2.1.181", NEWEST];
