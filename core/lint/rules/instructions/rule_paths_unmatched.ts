import { once } from "../../../base/once.ts";
import { isWithin, relative } from "../../../base/path.ts";
import { code, listed } from "../../../base/text.ts";
import { rulesIn } from "../../../model/instructions/folders.ts";
import { pathsMatcher } from "../../../model/instructions/paths.ts";
import { foldersFrom } from "../../../model/subfolders.ts";
import type { Entry } from "../../../source/entry.ts";
import { fieldLines, findBlock } from "../../../syntax/frontmatter_block.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";
import { instructionsIn, type InstructionSubject, instructionSubjects } from "./_instructions.ts";

const rule = (paths: string): Record<string, string> => ({
  ".claude/rules/api.md": `---\npaths: ${paths}\n---\nValidate every input.\n`,
  "src/api/users.ts": "export {};\n",
});

const TEMPLATE_FOLDER =
  /(^|[/_.-])(template|example|sample|starter|preset|boilerplate|scaffold|skeleton|fixture)s?($|[/_.-])/i;

// What a repository of Claude Code configuration has besides: documents, data, installers and hidden files.
const NOT_CODE = /(^|\/)\.|(^|\/)[^.]+$|\.(md|txt|json|ya?ml|toml|lock|sh|ps1|png|jpe?g|gif|svg|example|template)$/i;

// Paths from a folder. A link counts as a file, since what lies behind it is not listed.
const filesBelow = once((top: Entry) =>
  [...foldersFrom(top)].flatMap(({ children }) => children).filter((entry) => !entry.isFolder || entry.stat?.link)
    .map(({ path }) => path.slice(top.path.replace(/\/$/, "").length + 1))
);

export const rulePathsUnmatched: Rule<InstructionSubject> = {
  id: "rule-paths-unmatched",
  title: "A rule's `paths` match no file",
  severity: "warning",
  summary: "A rule whose `paths` match no file of the project.",
  why:
    "The rule never loads. Patterns work like the lines of a `.gitignore` in the folder that contains `.claude/`, so " +
    "one that starts with `./` matches nothing. A pattern for files that git ignores is not reported. Nor are " +
    "rules that are kept for other projects: those in a folder named like `templates/`, in one with no source code, or " +
    "in one where most rules match nothing.",
  bad: rule("./src/api/**"),
  good: rule("src/api/**"),
  subjects: (workspace) =>
    instructionSubjects(workspace).filter(({ file }) =>
      rulesIn(file).length > 0 && isWithin(workspace.root.path, file.path)
    ),
  *check(subject, release) {
    const folder = subject.file;
    const scoped = instructionsIn(subject, release).later.flatMap(({ file, trigger: { paths } }) =>
      paths ? { file, paths } : []
    );
    const unmatched = scoped.filter(({ paths }) =>
      !filesBelow(folder).some(pathsMatcher(paths)) && !paths.some((pattern) => mayMatchUnseen(pattern, folder))
    );
    if (unmatched.length === 0) return;
    const isTemplate = looksLikeTemplate(subject) || unmatched.length > Math.max(scoped.length / 2, 1);
    for (const { file, paths } of unmatched) {
      // No project could match a pattern that starts with `./`.
      const isHopeless = paths.every((pattern) => pattern.startsWith("./"));
      if (isTemplate && !isHopeless) continue;
      yield {
        file,
        extent: fieldLines(file.text!, findBlock(file.text!)!).find(({ key }) => key === "paths")?.keyExtent,
        message: `This rule never loads: no file matches ${listed(paths.map(code), "or")}`,
        help: paths.some((pattern) => pattern.startsWith("./"))
          ? "remove the `./` at the start of a pattern"
          : "write patterns from the folder that contains `.claude/`, or delete the rule",
        isAbsence: !isHopeless,
      };
    }
  },
};

function looksLikeTemplate({ file: folder, top }: InstructionSubject): boolean {
  return TEMPLATE_FOLDER.test(relative(top.path, folder.path)) ||
    filesBelow(folder).every((path) => NOT_CODE.test(path));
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
