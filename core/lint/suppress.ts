import { UsageError } from "../base/errors.ts";
import { nearest } from "../base/nearest.ts";
import { once } from "../base/once.ts";
import { displayPath } from "../base/path.ts";
import { code } from "../base/text.ts";
import { type RuleLevels, SPEC_FILE } from "../generate/spec/spec.ts";
import type { Entry } from "../source/entry.ts";
import { ignoresOf } from "../workspace/ignore.ts";
import { RULES } from "./rules/mod.ts";

/** What a caller can switch off, besides what the files do. */
export interface SuppressionOptions {
  /** Rule ids. `RULE:GLOB` switches a rule off for some files only. */
  readonly disable?: readonly string[];
  /** Globs of the paths to leave out. */
  readonly ignore?: readonly string[];
  /** The folder from which those globs start. Default: the checked folder. */
  readonly globsFrom?: string;
}

/** Which findings people have asked not to see. */
export interface Suppressions {
  isIgnored(entry: Entry): boolean;
  /** The level that was set for a rule in a file, if any. */
  levelOf(rule: string, file: Entry): RuleLevels[string] | undefined;
  /** About names that are not rules. Grows as files are asked about. */
  readonly notes: ReadonlySet<string>;
}

const COMMENT = /^\uFEFF?[ \t]*(?:#|\/\/|<!--)[ \t]*muster-disable:?[ \t]+(\w[\w, -]*)/gm;

const namedInComments = once((file: Entry) =>
  [...file.text?.matchAll(COMMENT) ?? []].flatMap(([, list]) => list.split(" --")[0].match(/\w+(?:-\w+)*/g) ?? [])
);

/** Gathers what flags, `muster.yaml` files and comments switch off. The nearer to a file, the stronger; flags win. */
export function suppressionsOf(root: Entry, options: SuppressionOptions): Suppressions {
  const { disable = [], ignore = [], globsFrom = root.path } = options;
  const start = root.at(globsFrom);
  const disabled = disable.map((text) => {
    const [rule, glob] = text.split(/:(.*)/s);
    const fault = unknownRule(rule);
    if (fault) throw new UsageError(`cannot switch off ${fault}`);
    return { rule, glob };
  });
  const notes = new Set<string>();
  function noteUnknown(rules: readonly string[], file: Entry): void {
    for (const fault of rules.flatMap((rule) => unknownRule(rule) ?? [])) {
      notes.add(`${displayPath(root.path, file.path)} names ${fault}`);
    }
  }

  const { isIgnored, configsFor, covers } = ignoresOf(root, ignore, start);
  const noteUnknownIn = once((folder: Entry) => {
    for (const { folder: above, config } of configsFor(folder)) {
      noteUnknown([config.rules, ...Object.values(config.overrides)].flatMap(Object.keys), above.at(SPEC_FILE));
    }
  });

  const commentedOff = once((file: Entry) => {
    const rules = namedInComments(file);
    noteUnknown(rules, file);
    return rules;
  });

  return {
    notes,
    isIgnored(entry) {
      const folder = entry.parent ?? entry;
      if (configsFor(folder).at(-1)?.folder === folder) noteUnknownIn(folder);
      return isIgnored(entry);
    },
    levelOf(rule, file) {
      if (disabled.some((off) => off.rule === rule && (off.glob === undefined || covers(off.glob, start, file)))) {
        return "off";
      }
      if (commentedOff(file).includes(rule)) return "off";
      const home = file.isFolder ? file : file.parent!;
      noteUnknownIn(home);
      return configsFor(home).flatMap(({ folder, config }) => [
        config.rules,
        ...Object.entries(config.overrides).filter(([glob]) => covers(glob, folder, file)).map(([, levels]) => levels),
      ]).findLast((levels) => Object.hasOwn(levels, rule))?.[rule];
    },
  };
}

/** Says that an id is not a rule, and which was meant, if so. */
export function unknownRule(id: string): string | undefined {
  const ids = RULES.map((rule) => rule.id);
  if (ids.includes(id)) return undefined;
  const meant = nearest(id, ids);
  return `${code(id)}, which is not a rule${meant ? `; did you mean ${code(meant)}?` : ". `muster rules` lists them."}`;
}
