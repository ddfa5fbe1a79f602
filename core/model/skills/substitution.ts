// What Claude Code replaces in a skill's text when the skill is invoked.
import { once } from "../../base/once.ts";
import type { Extent } from "../../base/position.ts";
import type { Entry } from "../../source/entry.ts";
import { findBlock } from "../../syntax/frontmatter_block.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import {
  amountsSpared,
  awkFieldsSpared,
  dollarEscapes,
  effortInSkills,
  indexedArguments,
  pluginDataInSkills,
  projectDirInPluginSkills,
  projectDirInSkills,
  skillDirInSkills,
  unmatchedArgumentsKept,
} from "../../tables/gates/skills.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { IgnoredField } from "./fields.ts";
import type { SkillSource } from "./skill.ts";

/** A `$N` that stands for the argument with that index, counted from 0. */
export interface ArgumentPlaceholder extends Extent {
  readonly index: number;
}

/** A variable at the start of a path, as in `${CLAUDE_SKILL_DIR}/run.sh`. */
export interface PathMention {
  readonly name: string;
  /** What follows the `/`. */
  readonly path: string;
  readonly hasBraces: boolean;
  /** Of the variable. */
  readonly extent: Extent;
}

const VARIABLES: Readonly<Record<string, { readonly only?: "plugin" | "skill"; readonly gate?: Gate<boolean> }>> = {
  CLAUDE_SESSION_ID: {},
  CLAUDE_EFFORT: { gate: effortInSkills },
  CLAUDE_PROJECT_DIR: { gate: projectDirInSkills },
  CLAUDE_SKILL_DIR: { only: "skill", gate: skillDirInSkills },
  CLAUDE_PLUGIN_ROOT: { only: "plugin" },
  CLAUDE_PLUGIN_DATA: { only: "plugin", gate: pluginDataInSkills },
};

/** Where the text below the frontmatter starts. */
const bodyStart: (file: Entry) => number = once(({ text = "" }: Entry) =>
  text.length - (findBlock(text)?.body ?? text).length
);

/** The matches of a global pattern in the text below a file's frontmatter. Their indexes count from the file's start. */
export function matchesInBody(file: Entry, pattern: RegExp): RegExpExecArray[] {
  pattern.lastIndex = bodyStart(file);
  return [...(file.text ?? "").matchAll(pattern)];
}

/** Each `$N` that a release replaces, given enough arguments. */
export function argumentPlaceholders(file: Entry, release: Release): ArgumentPlaceholder[] {
  const { text = "" } = file;
  return matchesInBody(file, /\$(\d+)(?!\w)/g).flatMap(({ 0: written, 1: digits, index: start }) => {
    const end = start + written.length;
    const [before, after] = [text.slice(Math.max(start - 80, 0), start), text.slice(end, end + 4)];
    if (!release.read(indexedArguments)) return [];
    if (/(?<!\\)\\$/.test(before) && release.read(dollarEscapes)) return [];
    if ((/^(\.\d|,\d{3})/.test(after) || /^0\d/.test(digits)) && release.read(amountsSpared)) return [];
    if (/'\{\s*print\b[^'{}\n]*$/.test(before) && release.read(awkFieldsSpared)) return [];
    return [{ start, end, index: Number(digits) }];
  });
}

/** Whether a `$N` for which no argument was given is removed, and not left as written. */
export function removesUnmatched(release: Release): boolean {
  return !release.read(unmatchedArgumentsKept);
}

/** The paths in a text that start with one of Claude Code's variables, and contain no pattern or placeholder. */
export const pathMentions: (file: Entry) => readonly PathMention[] = once((file: Entry) =>
  !file.text?.includes("CLAUDE_")
    ? []
    : matchesInBody(file, /(\$\{(\w+)\}|\$(\w+))\/([\w./-]*\w)(?![\w./-]*[\w*<{$[])/g)
      .map(({ 1: variable, 2: braced, 3: bare, 4: path, index }) => (
        { name: braced ?? bare, path, hasBraces: !bare, extent: { start: index, end: index + variable.length } }
      ))
      .filter(({ name }) => Object.hasOwn(VARIABLES, name))
);

/** Why a release leaves `${NAME}` as written in this skill, if it does. */
export function whyNotSubstituted(skill: SkillSource, name: string, release: Release): IgnoredField | undefined {
  const { only, gate: usual } = VARIABLES[name];
  const gate = usual === projectDirInSkills && skill.plugin ? projectDirInPluginSkills : usual;
  if (only === "plugin" && !skill.plugin) return { reason: "it is substituted only in a plugin" };
  if (only === "skill" && !/^skill\.md$/i.test(skill.file.name)) {
    return { reason: "it is substituted in skills, and not in commands" };
  }
  return gate && !release.read(gate) ? { reason: "this release does not substitute it", worksWith: gate } : undefined;
}
