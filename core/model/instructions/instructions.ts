import { once } from "../../base/once.ts";
import { itemsOf, valueAt } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { omitClaudeMdField } from "../../tables/gates/agent_fields.ts";
import { addedFoldersInstruct, filesArriveOnRead, uninstructedBuiltins } from "../../tables/gates/instructions.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Agent } from "../agents/agent.ts";
import { userFolder } from "../config_folder.ts";
import { fieldText, type Surroundings, switchedOn } from "../session/effective/context.ts";
import type { SessionOptions } from "../session/options.ts";
import { resolveSession } from "../session/session.ts";
import { foldersFrom } from "../subfolders.ts";
import { claudeFilesIn, hasInstructions, loadFolder, loadRules, pluginInstructionFiles } from "./folders.ts";
import { Loader } from "./loader.ts";
import { agentMemory, autoMemory, loadMemory } from "./memory.ts";
import type { InstructionFile, Instructions, OmittedFile } from "./types.ts";

/** A session, and the folders below it that are not searched for files which load on demand. */
export interface SearchOptions extends SessionOptions {
  readonly isIgnored?: (folder: Entry) => boolean;
}

const NOTHING = (): boolean => false;

const instructedBelow = once((isIgnored: (folder: Entry) => boolean) =>
  once((cwd: Entry) => [...foldersFrom(cwd, isIgnored)].slice(1).filter(hasInstructions))
);

/** What the main conversation, or a subagent, is told by instruction files and memory on one release. */
export function instructionsOf(
  root: Entry,
  options: SearchOptions,
  release: Release,
  subagent?: Agent,
): Instructions {
  const cwd = root.at(options.cwd ?? ".");
  const home = options.home === undefined ? undefined : cwd.at(options.home);
  const session = { ...resolveSession(root, options, release), env: options.env };
  const agent = subagent ?? session.agents.find(({ id }) => id === session.main?.id);
  const gathered = gather(cwd, home, options, session, release);
  const omitted = [...gathered.omitted];
  const memory: InstructionFile[] = [];
  const user = userFolder(cwd, options);
  for (
    const place of [...autoMemory(cwd, home, user, session, release), ...agent ? agentMemory(agent, cwd, user) : []]
  ) {
    const result = place.file.isFile ? loadMemory(place, session, release) : undefined;
    if (result && "reason" in result) omitted.push(result);
    else if (result) memory.push(result);
  }

  function without<T extends InstructionFile>(files: readonly T[], kind: OmittedFile["kind"], why: Objection): T[] {
    return files.filter((file) => {
      const reason = why(file);
      if (reason) omitted.push({ file: file.file, kind, reason });
      return !reason;
    });
  }
  const files = without([...gathered.files, ...memory], "withheld", (file) => whyWithheld(file, subagent, release));
  const later = without(
    gathered.later,
    "unsupported",
    () => release.read(filesArriveOnRead) ? undefined : "this release never loads it in headless mode, `claude -p`",
  );
  return { files, later, omitted };
}

type Objection = (file: InstructionFile) => string | undefined;

function gather(
  cwd: Entry,
  home: Entry | undefined,
  options: SearchOptions,
  session: Surroundings,
  release: Release,
): Instructions {
  const excludes = session.settings.flatMap(({ json }) => itemsOf(valueAt(json.value, "claudeMdExcludes")))
    .filter((pattern) => typeof pattern === "string");
  const loader = new Loader({ folder: cwd, home, excludes }, release);
  const managed = options.managed === undefined ? undefined : cwd.at(options.managed);
  const user = userFolder(cwd, options);
  const userFile = user?.at("CLAUDE.md");
  const shared = [["managed", managed?.at(".claude"), managed?.at("CLAUDE.md")], ["user", user, userFile]] as const;
  for (const [scope, config, file] of shared) {
    if (file?.isFile) loader.load({ file, kind: scope, scope });
    if (config) loadRules(loader, config, scope);
  }

  const above = [...cwd.upwards()];
  const rival = above.flatMap(claudeFilesIn).find((file) => file !== userFile);
  for (const folder of above.toReversed()) loadFolder(loader, folder, { rival });
  const { addDirs = [] } = options;
  const addsFolders = addDirs.length > 0 && switchedOn(session, "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD");
  if (addsFolders && release.read(addedFoldersInstruct)) {
    for (const path of addDirs) loadFolder(loader, cwd.at(path), { rival });
  }
  for (const folder of instructedBelow(options.isIgnored ?? NOTHING)(cwd)) {
    loadFolder(loader, folder, { rival, trigger: { folder } });
  }

  for (const file of session.plugins.flatMap(({ folder }) => pluginInstructionFiles(folder))) {
    loader.omit({ file, kind: "plugin", reason: "a plugin's instruction files never load" });
  }
  return loader.result;
}

function whyWithheld({ kind, scope }: InstructionFile, agent: Agent | undefined, release: Release): string | undefined {
  if (!agent || kind === "agent-memory") return undefined;
  const { history } = uninstructedBuiltins;
  if (agent.scope === "builtin" && history.some(({ value }) => value.includes(agent.id))) {
    return release.read(uninstructedBuiltins).includes(agent.id) ? `${agent.id} gets no instruction files` : undefined;
  }
  const omits = scope !== "managed" && fieldText(agent, "omitClaudeMd") === "true" && release.read(omitClaudeMdField);
  return omits ? `${agent.id} has omitClaudeMd: true` : undefined;
}
