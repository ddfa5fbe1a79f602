import { code } from "../../../base/text.ts";
import { isOnWindows } from "../../../tables/releases/release.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";
import { markdown } from "../_examples.ts";
import { type SharedTree, sharedTrees } from "./_files.ts";

const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³])(?= *(?:\.|$))/i;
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
      const reason = whyInvalid(file.name);
      if (!reason || !isOnWindows(release) || isGitIgnored(file)) continue;
      yield { file, message: `${code(file.name)} cannot be checked out: ${reason}`, help: "rename it" };
    }
  },
};

function whyInvalid(name: string): string | undefined {
  const device = DEVICE.exec(name)?.[0];
  if (device) return `${code(device)} is the name of a device`;
  const character = [...name].find((character) => character < " " || '<>:"\\|?*'.includes(character));
  if (character) return `a name cannot contain ${code(character)}`;
  return /[. ]$/.test(name) ? "a name cannot end in a dot or a space" : undefined;
}
