import { code } from "../../../base/text.ts";
import { whyInvalidOnWindows } from "../../../syntax/windows_name.ts";
import { isOnWindows } from "../../../tables/releases/release.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";
import { type SharedTree, sharedTrees } from "./_files.ts";

const COMMAND = markdown("description: Reviews a change.");

export const nameInvalidOnWindows: Rule<SharedTree> = {
  id: "name-invalid-on-windows",
  title: "Name that Windows does not allow",
  severity: "warning",
  platforms: ["windows"],
  summary: "A file or folder of a plugin or of `.claude/` whose name Windows reserves or forbids.",
  why:
    'A name on Windows cannot contain `< > : " \\ | ? *`, end in a dot or a space, or be that of a device, such as ' +
    "`con`, `aux` or `nul`, with any extension. Git for Windows refuses to check out a repository that has one, so " +
    "none of its plugins install.",
  bad: { ".claude/commands/git:review.md": COMMAND },
  good: { ".claude/commands/git/review.md": COMMAND },
  subjects: sharedTrees,
  *check({ file: top, folders }, release, { root }) {
    for (const file of [...top === root ? [] : [top], ...folders().flatMap(({ children }) => children)]) {
      const reason = whyInvalidOnWindows(file.name);
      if (!reason || !isOnWindows(release) || isGitIgnored(file)) continue;
      yield { file, message: `${code(file.name)} cannot be checked out: ${reason}`, help: "rename it" };
    }
  },
};
