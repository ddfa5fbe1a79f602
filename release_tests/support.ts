import { RELEASES } from "../mod.ts";
import { parseTarget } from "../core/releases/target.ts";
import { scaffold } from "../core/scaffold/scaffold.ts";
import { parseSpec } from "../core/spec/parse.ts";

const { releases } = parseTarget(parseSpec(scaffold({ name: "kit" }).files["muster.yaml"]).target);

export const NEWEST = RELEASES.at(-1);

/** The ends of a fresh plugin's target, and a release in which only the guard keeps subagents from nesting. */
export const SAMPLE = [releases[0], "2.1.181", NEWEST];
