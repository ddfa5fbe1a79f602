import { applyEdits } from "../base/edit.ts";
import { relative } from "../base/path.ts";
import { groupBy } from "../base/values.ts";
import { reportOf } from "../lint/check.ts";
import type { Report } from "../lint/finding.ts";
import { compatible, obstacle } from "../lint/fixes.ts";
import { type CheckOptions, runRules } from "../lint/run_rules.ts";
import type { Entry } from "../source/entry.ts";
import { overlay } from "../source/overlay.ts";
import { realPath } from "../source/real_path.ts";
import type { Source } from "../source/source.ts";
import { type Planned, planOf } from "./plan.ts";

/** Options for {@link fix}. */
export interface FixOptions extends CheckOptions {
  /** Also make the edits that change behaviour, by making a plugin, agent, hook or restriction take effect. Default: `false`. */
  readonly unsafe?: boolean;
}

/** What {@link fix} made of the files. */
export interface FixResult {
  /** The new text of each file that changes, by its path from the checked folder. */
  readonly files: Readonly<Record<string, string>>;
  /** How many fixes were made. */
  readonly fixed: number;
  /** Why a file that has a fix is left as it is, a sentence each. */
  readonly notes?: readonly string[];
  /** What is left. */
  readonly report: Report;
}

// One fix can uncover another fault, as when a file first becomes JSON.
const MAX_ROUNDS = 100;

/**
 * Makes every fix, and those that they uncover. Nothing is written.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { memorySource } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit", "keywords": "review" }' });
 * const { files } = fix(source, { target: ">=2.1.85" });
 * strictEqual(files[".claude-plugin/plugin.json"], '{ "name": "kit", "keywords": ["review"] }');
 * ```
 */
export function fix(
  source: Source,
  options: FixOptions = {},
  mayEdit: (file: Entry) => boolean = () => true,
): FixResult & Planned {
  const texts = new Map<string, string>();
  // By real path, with the entry that first read the file.
  const edits = new Map<string, { file: Entry; text: string }>();
  let fixed = 0;
  for (let round = 0;; round++) {
    const run = runRules(overlay(source, texts), options);
    const { root } = run.workspace;
    const offered = run.rawFindings.filter(({ fix, file }) => fix && (fix.safe || options.unsafe) && mayEdit(file));
    const wanted = offered.filter(({ file }) => !obstacle(file, run.workspace));
    if (wanted.length === 0 || round === MAX_ROUNDS) {
      const files = Object.fromEntries(
        [...edits.values()].map(({ file, text }) => [relative(root.path, file.path), text]),
      );
      const notes = [...new Set(offered.map(({ file }) => file))].flatMap((file) => {
        const reason = obstacle(file, run.workspace);
        return reason ? [`${relative(root.path, file.path)} is not fixed, because ${reason}.`] : [];
      });
      return { plan: planOf([...edits.values()]), files, fixed, notes, report: reportOf(run) };
    }
    for (const [real, rawFindings] of groupBy(wanted, ({ file }) => realPath(file))) {
      const fixes = compatible(rawFindings);
      const text = applyEdits(rawFindings[0].file.text!, fixes.flat());
      for (const { file } of rawFindings) texts.set(file.path, text);
      edits.set(real, { file: edits.get(real)?.file ?? rawFindings[0].file, text });
      fixed += fixes.length;
    }
  }
}
