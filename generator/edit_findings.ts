// What `on-edit` tells the model. It is loaded only for a file that may have findings.
import { displayPath } from "../core/base/mod.ts";
import { isNamedIn, ownSpecFinding, runRules, toFinding, unlessEmpty } from "../core/lint/mod.ts";
import { renderForModel } from "../core/render/mod.ts";
import type { Entry } from "../core/source/mod.ts";
import { disk } from "./disk.ts";
import { thisMachine } from "./installed.ts";

/** The errors and warnings of a file that is judged in `folder`, as text, or `undefined` when it has none. */
export function findingsForModel(file: Entry, folder: Entry, cwd: string): string | undefined {
  const scope = { dir: folder.path, only: [file] };
  const stop = ownSpecFinding(folder);
  const all = stop ? [stop] : unlessEmpty(scope, () => runRules(disk, { ...thisMachine, dir: scope.dir }))?.rawFindings;
  const isNamed = isNamedIn(scope);
  // A mistake that keeps every file from being checked is told for each.
  const findings = all?.filter((raw) => raw === stop || raw.severity !== "note" && isNamed(raw.file))
    .map((raw) => ({ ...toFinding(raw, folder), file: displayPath(cwd, raw.file.path) }));
  return findings?.length ? renderForModel(findings) : undefined;
}
