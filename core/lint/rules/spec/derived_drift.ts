import { UsageError } from "../../../base/errors.ts";
import { once } from "../../../base/once.ts";
import { code, listed } from "../../../base/text.ts";
import { VERSION } from "../../../base/version.ts";
import { deriveFiles } from "../../../generate/derived/derive.ts";
import type { Files } from "../../../generate/files.ts";
import { LOCK_FILE } from "../../../generate/lock.ts";
import { parseSpec } from "../../../generate/spec/parse.ts";
import { SPEC_FILE } from "../../../generate/spec/spec.ts";
import { Entry } from "../../../source/entry.ts";
import { memorySource } from "../../../source/memory.ts";
import { driftOf } from "../../../workspace/drift.ts";
import { adviceFor } from "../../../workspace/drift_advice.ts";
import { specIn } from "../../../workspace/stated_target.ts";
import type { Problem, Rule } from "../../rule.ts";
import { json } from "../_examples.ts";

const EXAMPLE = "name: kit\n";

// Derived files depend on no release, so one comparison serves the whole target.
const problemsIn = once((folder: Entry): Problem[] => {
  const { derived, lock, states, stale } = driftOf(folder, specIn(folder)!);
  const file = folder.at(LOCK_FILE);
  if (!lock) {
    const message = `${LOCK_FILE} is damaged, so Muster cannot tell whether derived files were edited by hand`;
    return [{ file, message, help: "restore it, or run `muster sync`" }];
  }
  const inState = (...wanted: string[]): string[] =>
    [...states.keys()].filter((path) => wanted.includes(states.get(path)!));
  const problems: Problem[] = inState("edited").map((path) => ({
    file: folder.at(path),
    message: "This derived file was edited by hand, so `muster sync` will not overwrite it",
    help: adviceFor(path, derived.files[path], folder.at(path).text!)[0].text,
  }));
  const behind = [...inState("missing", "outdated", "unrecorded"), ...stale].filter((path) => path !== LOCK_FILE);
  if (lock.other) {
    problems.push({
      file,
      severity: "note",
      message: `The derived files are from Muster ${lock.other.version}, and this is ${VERSION}`,
      help: lock.other.newer ? "upgrade Muster" : "run `muster sync`",
    });
  } else if (behind.length > 0) {
    const names = behind.length > 3 ? [...behind.slice(0, 2).map(code), `${behind.length - 2} more`] : behind.map(code);
    const message = `Derived files are out of date with ${SPEC_FILE} or the agents: ${listed(names)}`;
    problems.push({ file: folder.at(SPEC_FILE), message, help: "run `muster sync`", isAbsence: true });
  } else if (states.get(LOCK_FILE) !== "current") {
    problems.push({ file, message: `${LOCK_FILE} is out of date`, help: "run `muster sync`", isAbsence: true });
  }
  return problems;
});

function neverSynced(folder: Entry): Problem[] {
  if (folder.at(".claude-plugin/plugin.json").isFile) return [];
  const message = `Nothing has been generated from this ${SPEC_FILE}, so its policy has no effect and was not checked`;
  return [{ file: folder.at(SPEC_FILE), severity: "note", message, help: "run `muster sync`", isAbsence: true }];
}

export const derivedDrift: Rule = {
  id: "derived-drift",
  title: "Derived file is out of date or edited",
  severity: "warning",
  summary: "A derived file that is out of date, or was edited by hand.",
  why:
    "Claude Code reads the derived files, not `muster.yaml`, so a change to that file or a new agent under a denied " +
    "glob does nothing until `muster sync` has run. A folder with no `muster.lock` is not compared, and a lock from " +
    "another version of Muster is a note.",
  bad: { [SPEC_FILE]: EXAMPLE, [LOCK_FILE]: json({ format: 1, files: {} }) },
  // A getter, so that no run pays for deriving an example.
  get good(): Files {
    return { [SPEC_FILE]: EXAMPLE, ...deriveFiles(Entry.open(memorySource({})), parseSpec(EXAMPLE)).files };
  },
  subjects: ({ specFolders }) => specFolders.map((folder) => ({ file: folder.at(LOCK_FILE) })),
  check({ file }) {
    if (!file.isFile) return neverSynced(file.parent!);
    try {
      return problemsIn(file.parent!);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const message = `Muster cannot generate files from ${SPEC_FILE}: ${error.message}`;
      return [{ file: file.parent!.at(SPEC_FILE), message, help: "correct that, and run `muster sync`" }];
    }
  },
};
