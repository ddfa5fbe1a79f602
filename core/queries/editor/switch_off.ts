import { applyEdits, type Edit, editBetween } from "../../base/edit.ts";
import { UsageError } from "../../base/errors.ts";
import { extname, isWithin, relative } from "../../base/path.ts";
import { sameData } from "../../base/same_data.ts";
import { printable } from "../../base/text.ts";
import { setInSpec } from "../../generate/spec/edit.ts";
import { SPEC_FILE } from "../../generate/spec/spec.ts";
import type { RuleRun } from "../../lint/run_rules.ts";
import { suppressionsOf } from "../../lint/suppress.ts";
import { instructionFilesIn } from "../../model/instructions/folders.ts";
import { Entry } from "../../source/entry.ts";
import { overlay, sourceOf } from "../../source/overlay.ts";
import { readFrontmatter } from "../../syntax/frontmatter.ts";
import { findBlock } from "../../syntax/frontmatter_block.ts";
import { commentsStripped } from "../../tables/gates/instructions.ts";
import { everyRelease } from "../../tables/releases/spans.ts";
import { configFault } from "../../workspace/stated_target.ts";
import { isInLock } from "./in_lock.ts";

/** An edit that switches a rule off for one file. */
export interface SwitchOff {
  /** For the end of a title. */
  readonly how: string;
  readonly file: Entry;
  readonly edit: Edit;
}

/** What must stay at the top of a script. */
const SCRIPT_HEAD = /^\uFEFF?(?:#!.*\r?\n)?(?:#.*coding[:=].*\r?\n)?/;

/** The ways to switch a rule off for a file that `check` would honour, narrowest first. */
export function* waysToSwitchOff(run: RuleRun, file: Entry, rule: string): Generator<SwitchOff> {
  const { root } = run.workspace;
  for (const propose of [byComment, byOverride]) {
    const way = propose(run, file, rule);
    if (!way) continue;
    const edited = new Map([[way.file.path, applyEdits(way.file.text ?? "", [way.edit])]]);
    const after = Entry.open(overlay(sourceOf(root), edited), root.path);
    if (suppressionsOf(after, {}).levelOf(rule, after.at(file.path)) === "off") yield way;
  }
}

function byComment(run: RuleRun, file: Entry, rule: string): SwitchOff | undefined {
  if (file.text === undefined || file.text.includes("\uFFFD") || isInLock(file)) return undefined;
  const words = `muster-disable ${rule}`;
  const edit = file.name.endsWith(".md") ? markdownComment(run, file, words) : scriptComment(file, words);
  return edit && { how: "with a comment", file, edit };
}

/** Only where no release of the target reads the file differently for it, or shows it to the model. */
function markdownComment({ workspace, targets }: RuleRun, file: Entry, words: string): Edit | undefined {
  const text = file.text!;
  const block = findBlock(text);
  if (block) {
    const edit = insertion(block.start, `# ${words}\n`);
    const texts = [text, applyEdits(text, [edit])];
    const isHarmless = everyRelease(targets.of(file), (release) => {
      const [before, after] = texts.map((each) => readFrontmatter(each, release));
      return before.reading === after.reading && before.reading !== "absent" &&
        sameData([...before.fields], [...after.fields]);
    });
    return isHarmless ? edit : undefined;
  }
  const isStripped = workspace.instructionFolders.flatMap(instructionFilesIn).includes(file) &&
    everyRelease(targets.of(file), (release) => release.read(commentsStripped));
  // Above a fence, it would keep frontmatter that is not finished yet from ever being read.
  if (isStripped && !/^\s*---/.test(text)) return insertion(Number(text.startsWith("\uFEFF")), `<!-- ${words} -->\n\n`);
}

function scriptComment({ name, text = "" }: Entry, words: string): Edit | undefined {
  const head = SCRIPT_HEAD.exec(text)![0];
  const language = `${extname(name)} ${/#!.*/.exec(head)?.[0] ?? ""}`;
  const sign = /^\.[cm]?[jt]s |\b(?:node|deno|bun|tsx)\b/.test(language)
    ? "//"
    : /^\.(?:ya?ml|(?:ba|z)?sh|py|rb|pl|ps1) |\b(?:(?:ba|da|k|z|pw)?sh|python[\d.]*|ruby|perl)\b/.test(language) && "#";
  return sign && !text.startsWith("#!", head.length) ? insertion(head.length, `${sign} ${words}\n`) : undefined;
}

/** In the nearest `muster.yaml`, which is the strongest, or in a new one in the checked folder. */
function byOverride({ workspace: { root } }: RuleRun, file: Entry, rule: string): SwitchOff | undefined {
  const folder = [...file.upwards()].filter(({ path }) => isWithin(root.path, path))
    .find((above) => above === root || above.at(SPEC_FILE).isFile && !configFault(above));
  if (!folder) return undefined;
  const spec = folder.at(SPEC_FILE);
  const glob = relative(folder.path, file.path).replace(/[*?[\]{}\\]/g, "\\$&");
  const before = spec.text ?? "";
  try {
    const after = setInSpec(before, glob ? ["overrides", glob, rule] : ["rules", rule], "off");
    const how = `in ${spec.isFile ? "" : "a new "}${printable(relative(root.path, spec.path))}`;
    const edit = editBetween(before, after);
    return edit && { how, file: spec, edit };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}
