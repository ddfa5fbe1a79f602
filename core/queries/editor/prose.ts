import type { Context } from "./context.ts";
import { AGENT_IDS, MAIN_AGENTS, SUBAGENT_TYPES } from "./names/agents.ts";
import { FILES_BESIDE, relativePaths, rootedPaths, scriptPaths } from "./names/files.ts";
import { serverTools } from "./names/servers.ts";
import { SKILL_IDS } from "./names/skills.ts";
import { either, type Mention, mentionOf, type Names, type Reader, several, shifted } from "./terms.ts";

const ID = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}_-]|[:.](?=[\p{L}\p{N}_]))*`;
const SERVERS = serverTools();

/** The forms in which a text surely names something, surest first. A bare word is never taken for a name. */
const FORMS: readonly (readonly [pattern: string, names: Names])[] = [
  [String.raw`(?<=subagent_type\\?["'\x60]?[ \t]{0,3}[:=][ \t]{0,3}\\?["'\x60]?)${ID}`, SUBAGENT_TYPES],
  [String.raw`(?<=@agent-)${ID}`, AGENT_IDS],
  [String.raw`(?<=--agent[ =]["']?)${ID}`, MAIN_AGENTS],
  [String.raw`(?<=\bSkill\(/?|(?<![^\s\x60("'*])/)${ID}(?![/\p{L}\p{N}_-])`, SKILL_IDS],
  [String.raw`\bmcp__[\w-]*`, SERVERS],
];

const PATTERNS = FORMS.map(([pattern, names]) => ({ pattern: new RegExp(pattern, "gu"), names }));
/** A word may also start after the `\n` of a string. */
const WORD_START = String.raw`(?:(?<![\p{L}\p{N}_:\\-])(?!(?<=@)agent-)|(?<=\\[nrt]))`;
const FULL_ID = new RegExp(String.raw`${WORD_START}(?=([\p{L}\p{N}_.-]{1,200}:)[\p{L}\p{N}_])${ID}`, "gu");
const SCOPED = either(AGENT_IDS, SKILL_IDS);

/** Prose is full of colons, so only the ids of the plugin that is written before one are offered. */
function idsUnder(prefix: string): Names {
  const isPlugin = ({ workspace }: Context): boolean => workspace.plugins.some(({ name }) => `${name}:` === prefix);
  return {
    all: (context) => isPlugin(context) ? SCOPED.all(context).filter(({ name }) => name.startsWith(prefix)) : [],
    find: (name, context) => isPlugin(context) ? SCOPED.find!(name, context) : [],
    meant: SCOPED.meant,
  };
}

const pathsBeside = relativePaths(FILES_BESIDE);

/** The agents, skills and servers that a text names. */
function idsIn(text: string, context: Context, patterns = PATTERNS): Mention[] {
  const spawned = [...text.matchAll(/(?<=\b(?:Agent|Task)\()[\p{L}\p{N}_:., -]+(?=\)|$)/gmu)]
    .flatMap(({ 0: list, index }) => shifted(several(AGENT_IDS)(list, context), index));
  return [
    ...spawned,
    ...patterns.flatMap(({ pattern, names }) => [...text.matchAll(pattern)].map((match) => mentionOf(match, names))),
    ...[...text.matchAll(FULL_ID)].map((match) => mentionOf(match, idsUnder(match[1]))),
  ];
}

/** The names in free text: a prompt, a description, a README or a script. */
export function proseMentions(text: string, context: Context): Mention[] {
  return withoutOverlaps([
    ...rootedPaths(text, context),
    ...idsIn(text, context),
    ...context.file.name.endsWith(".md") ? pathsBeside(text, context) : [],
  ]);
}

/** Reads a command line or one of its arguments. There, a slash starts a path and not a skill. */
export const commandLine: Reader = (text, context) =>
  withoutOverlaps([
    ...scriptPaths(text, context),
    ...idsIn(text, context, PATTERNS.filter(({ names }) => names !== SKILL_IDS)),
  ]);

/** In the order of the text. Of two that start together, the one given first counts. */
function withoutOverlaps(mentions: Mention[]): Mention[] {
  let end = 0;
  return mentions.sort((a, b) => a.start - b.start).filter((mention) => mention.start >= end && (end = mention.end));
}
