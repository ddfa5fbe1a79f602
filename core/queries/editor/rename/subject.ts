import type { RuleRun } from "../../../lint/run_rules.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import { everyRelease } from "../../../tables/releases/spans.ts";
import { type Context, contextOf } from "../context.ts";
import { nameToken } from "../names/definition.ts";
import type { Use } from "../navigation.ts";
import { unescaped } from "../outline.ts";
import type { Term } from "../terms.ts";

/** An agent that the checked files define. */
export interface Subject {
  readonly term: Term;
  /** Of its own file. */
  readonly context: Context;
  readonly name: string;
  /** What its id has before the name, such as `kit:review:`. */
  readonly prefix: string;
  /** Whether its frontmatter has the name. */
  readonly isNamed: boolean;
  /** Whether some release of the target takes the name from the file's. */
  readonly isNamedByFile: boolean;
}

/** The agent that a name stands for, if it is one that can be renamed. */
export function subjectOf(use: Use | undefined, run: RuleRun): Subject | undefined {
  const [term, other] = use?.terms ?? [];
  if (term?.kind !== "agent" || !term.definition || other && other.definition?.file !== term.definition.file) return;
  const context = contextOf(run, term.definition.file);
  const { file, plugin, target } = context;
  const ends = (name: string): boolean => term.name === name || !!plugin && term.name.endsWith(`:${name}`);
  const token = nameToken(file);
  const [written, stem] = [token && unescaped(token.text.trim(), token), file.name.replace(/\.md$/, "")];
  const isNamed = !!written && ends(written);
  const name = isNamed ? written : stem;
  if (!ends(name)) return undefined;
  const isNamedByFile = !!plugin && name === stem &&
    !everyRelease(target, (release) => frontmatterOf(file, release).fields.get("name") === name);
  return { term, context, name, prefix: term.name.slice(0, -name.length), isNamed, isNamedByFile };
}
