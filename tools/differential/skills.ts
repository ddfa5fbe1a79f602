import { UsageError } from "../../core/base/errors.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { descriptionOf } from "../../core/model/skills/fields.ts";
import type { RunRecord, Setup } from "../../core/queries/verify/run.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../core/source/memory.ts";
import { undescribedSkillsListed } from "../../core/tables/gates/listings.ts";
import {
  hiddenSkillsUnlisted,
  oddPluginFlagsTolerated,
  oddSkillValuesTolerated,
  pluginBooleanWords,
  skillBooleanWords,
  skillPathsList,
} from "../../core/tables/gates/skills.ts";
import type { Release } from "../../core/tables/releases/release.ts";
import { runOnRelease } from "../../generator/harness/run.ts";
import { filled, FIRST_SLOT } from "./batch.ts";
import { generate } from "./generate.ts";
import { SLOT } from "./phrases.ts";
import { skillFile } from "./skill_files.ts";
import type { Subject } from "./subject.ts";

/** What a session shows of a skill or command. One that is in neither list shows nothing. */
export interface Offered {
  readonly id: string;
  readonly invocable: boolean;
  /** The start of its line in the model's listing, or `null` when it has none. */
  readonly description: string | null;
}

/** The id and the path of a file in each place. */
const PLACES: Readonly<Record<string, readonly [id: string, path: string]>> = {
  "project skill": [`s${SLOT}`, `project/.claude/skills/s${SLOT}/SKILL.md`],
  "project command": [`c${SLOT}`, `project/.claude/commands/c${SLOT}.md`],
  "plugin skill": [`p:s${SLOT}`, `plug/skills/s${SLOT}/SKILL.md`],
  "plugin command": [`p:c${SLOT}`, `plug/commands/c${SLOT}.md`],
};

/** Not counting white space. Every release keeps this much of a description. */
const COMPARED_LENGTH = 150;

/** Each file as a skill and as a command, of a project and of a plugin. */
export const SKILLS: Subject<Offered> = {
  gates: [
    undescribedSkillsListed,
    hiddenSkillsUnlisted,
    skillPathsList,
    skillBooleanWords,
    pluginBooleanWords,
    oddSkillValuesTolerated,
    oddPluginFlagsTolerated,
  ],
  from: hiddenSkillsUnlisted.history[0].since,
  generate: (seed, count) => generate(seed, count, skillFile),
  predict,
  load: async (version, texts) => offeredIn(await runOnRelease(version, setupFor(texts))),
  traced(id) {
    const [place] = Object.entries(PLACES).find(([, [pattern]]) => pattern === id.replace(/\d+$/, SLOT))!;
    return { place, index: Number(id.slice(-4)) - FIRST_SLOT };
  },
  difference(predicted, observed) {
    if (predicted.invocable !== observed.invocable) return "invocable";
    if ((predicted.description === null) !== (observed.description === null)) return "listed";
    return predicted.description === observed.description ? undefined : "description";
  },
};

function setupFor(texts: readonly string[]): Setup & { readonly files: Readonly<Record<string, string>> } {
  const files = texts.flatMap((text, index) =>
    Object.values(PLACES).map(([, path]) => [filled(path, index), filled(text, index)])
  );
  return {
    files: Object.fromEntries([["plug/.claude-plugin/plugin.json", JSON.stringify({ name: "p" })], ...files]),
    args: ["--plugin-dir", "/case/plug"],
    env: { ENABLE_TOOL_SEARCH: "false", SLASH_COMMAND_TOOL_CHAR_BUDGET: "9000000" },
    timeoutSec: 240,
  };
}

function predict(texts: readonly string[], release: Release): Record<string, (Offered | undefined)[]> {
  const root = Entry.open(memorySource(setupFor(texts).files));
  const { loaded } = resolveSession(root, { cwd: "/project", pluginDirs: ["/plug"] }, release).skills();
  const byId = new Map(
    loaded.filter((skill) => skill.invocable || skill.modelInvocable).map((skill) => {
      const { id, invocable, modelInvocable } = skill;
      return [id, { id, invocable, description: modelInvocable ? comparable(descriptionOf(skill, release)!) : null }];
    }),
  );
  return Object.fromEntries(
    Object.entries(PLACES).map(([place, [id]]) => [place, texts.map((_, index) => byId.get(filled(id, index)))]),
  );
}

function offeredIn({ init, requests, hung, stderr }: RunRecord): Offered[] {
  if (!Array.isArray(init?.slash_commands) || requests.length === 0) {
    throw new UsageError(`the session listed no commands: ${hung ? "it hung" : stderr.trim() || "it gave no reason"}`);
  }
  const typed = new Set<string>(init.slash_commands);
  const entries = requests.at(-1)!.text.matchAll(
    /\n- ((?:p:)?[sc]\d{4})(?: \(\S*\))?: ([^]*?)(?=\n- [a-z][\w:-]*(?: \(\S*\))?: |\n<\/system-reminder>|$)/g,
  );
  const listed = new Map([...entries].map(([, id, description]) => [id, comparable(description)]));
  return [...new Set([...typed, ...listed.keys()])].filter((id) => /^(p:)?[sc]\d{4}$/.test(id))
    .map((id) => ({ id, invocable: typed.has(id), description: listed.get(id) ?? null }));
}

// Later releases put a description on one line, escape angle brackets and drop invisible characters.
function comparable(description: string): string {
  return description.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replace(/[\s\p{Cf}]/gu, "").slice(
    0,
    COMPARED_LENGTH,
  );
}
