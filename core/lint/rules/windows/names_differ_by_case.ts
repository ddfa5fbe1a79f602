import { folded } from "../../../base/path.ts";
import { code, listed } from "../../../base/text.ts";
import { groupBy } from "../../../base/values.ts";
import { readMachine } from "../../../tables/releases/release.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";
import { type SharedTree, sharedTrees } from "./_files.ts";

const REVIEWER = { ".claude/agents/review.md": agent("reviewer") };

export const namesDifferByCase: Rule<SharedTree> = {
  id: "names-differ-by-case",
  title: "Names that differ only by case",
  severity: "warning",
  platforms: ["macos", "windows"],
  summary: "Two files or folders of a plugin or of `.claude/` whose names differ only by case.",
  why: "The usual disks of macOS and Windows take such names for one. A checkout there keeps one of two files, and " +
    "merges two folders, so an agent, skill or script is lost.",
  bad: { ...REVIEWER, ".claude/agents/Review.md": agent("auditor") },
  good: { ...REVIEWER, ".claude/agents/audit.md": agent("auditor") },
  subjects: sharedTrees,
  *check({ folders }, release) {
    for (const folder of folders()) {
      for (const same of groupBy(folder.children, ({ name }) => folded(name)).values()) {
        const shared = same.length > 1 ? same.filter((entry) => !isGitIgnored(entry)) : [];
        if (shared.length < 2 || readMachine(release) === "linux") continue;
        const names = listed(shared.map(({ name }) => code(name)));
        const loss = shared.every(({ isFolder }) => isFolder) ? "become one folder" : "cannot both exist";
        yield { file: shared[0], message: `${names} ${loss}: the disk ignores case`, help: "rename or remove one" };
      }
    }
  },
};
