import { once } from "../../../base/once.ts";
import { isWithin } from "../../../base/path.ts";
import { code, listed } from "../../../base/text.ts";
import { rulesIn } from "../../../model/instructions/folders.ts";
import { pathsMatcher, pathsOf } from "../../../model/instructions/paths.ts";
import { foldersFrom } from "../../../model/subfolders.ts";
import type { Entry } from "../../../source/entry.ts";
import { fieldLines, findBlock } from "../../../syntax/frontmatter_block.ts";
import { rulesLoad } from "../../../tables/gates/instructions.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";

const rule = (paths: string): Record<string, string> => ({
  ".claude/rules/api.md": `---\npaths: ${paths}\n---\nValidate every input.\n`,
  "src/api/users.ts": "export {};\n",
});

// Paths from a folder. A link counts as a file, since what lies behind it is not listed.
const filesBelow = once((top: Entry) =>
  [...foldersFrom(top)].flatMap(({ children }) => children).filter((entry) => !entry.isFolder || entry.stat?.link)
    .map(({ path }) => path.slice(top.path.replace(/\/$/, "").length + 1))
);

export const rulePathsUnmatched: Rule<{ readonly file: Entry; readonly folder: Entry }> = {
  id: "rule-paths-unmatched",
  severity: "warning",
  summary: "A rule whose `paths` match no file of the project.",
  why: "The rule never loads. Patterns work like the lines of a `.gitignore` in the folder that holds `.claude/`, so " +
    "one that starts with `./` matches nothing. A pattern for files that git ignores is not reported, and nor is a " +
    "folder with nothing but instructions, such as a template.",
  bad: rule("./src/api/**"),
  good: rule("src/api/**"),
  subjects: ({ instructionFolders, root }) =>
    instructionFolders.filter((folder) => isWithin(root.path, folder.path) && hasOwnFiles(folder))
      .flatMap((folder) => rulesIn(folder).map((file) => ({ file, folder }))),
  *check({ file, folder }, release) {
    const paths = pathsOf(file, release);
    if (!paths || filesBelow(folder).some(pathsMatcher(paths)) || !release.read(rulesLoad)) return;
    if (paths.some((pattern) => mayMatchUnseen(pattern, folder))) return;
    yield {
      file,
      extent: fieldLines(file.text!, findBlock(file.text!)!).find(({ key }) => key === "paths")?.keyExtent,
      message: `This rule never loads: no file matches ${listed(paths.map(code), "or")}`,
      help: paths.some((pattern) => pattern.startsWith("./"))
        ? "take out the `./` at the start of a pattern"
        : "write patterns from the folder that holds `.claude/`, or take the rule out",
    };
  },
};

function hasOwnFiles(folder: Entry): boolean {
  return folder.children.some(({ name }) => !/^\.|^(CLAUDE|AGENTS|README|LICENSE)\b/.test(name));
}

// Generated files, and those behind a link or in `node_modules`, can be read although they are not listed.
function mayMatchUnseen(pattern: string, folder: Entry): boolean {
  if (pattern.startsWith("./")) return false;
  const sample = folder.at(pattern.replace(/^\//, "").replace(/\*+/g, "x"));
  return isGitIgnored(sample) ||
    [...sample.upwards()].some((entry) =>
      entry !== folder && isWithin(folder.path, entry.path) && (entry.name === "node_modules" || entry.stat?.link)
    );
}
