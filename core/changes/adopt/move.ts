import { isWithin, join, relative } from "../../base/path.ts";
import { code, listed } from "../../base/text.ts";
import { asText, itemsOf, valueAt } from "../../base/values.ts";
import { type Agent, type AgentFile, isSkipped } from "../../model/agents/agent.ts";
import { isSet } from "../../model/agents/fields.ts";
import { folderAgentFiles } from "../../model/agents/folder_agents.ts";
import { AGENT_MEMORY_FOLDERS } from "../../model/instructions/memory.ts";
import { jsonOf } from "../../model/parsed.ts";
import { effectivePermissionMode } from "../../model/permissions/mode.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import { fieldEffect } from "../../model/session/effective/fields.ts";
import { foldersFrom } from "../../model/subfolders.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import { formatId, idFromPath } from "../../syntax/id.ts";
import { isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import { builtinAgents } from "../../tables/gates/builtins.ts";
import type { Release } from "../../tables/releases/release.ts";
import { passes } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";

/** A project's agent that goes into the plugin. Paths are relative to the project. */
export interface Move {
  /** The agent's file in the project. */
  readonly from: string;
  /** Its file in the plugin. */
  readonly to: string;
  /** Its id as a project agent. */
  readonly id: string;
  /** Its id in the plugin, which starts with the plugin's name. */
  readonly newId: string;
}

/** A project's agent that would lose something in a plugin. */
export interface HeldBack {
  /** The agent's file, which stays where it is. */
  readonly file: string;
  /** A clause. */
  readonly reason: string;
}

/** Sorts a project's agents into those that work the same in the plugin and those that must stay. */
export function planMoves(project: Entry, plugin: Plugin, target: Target): { moves: Move[]; heldBack: HeldBack[] } {
  const agents = project.at(".claude/agents");
  const candidates = folderAgentFiles(agents, "project").map((agentFile) => ({
    file: agentFile.file,
    results: [...passes(target, (release) => assess(agentFile, project, release))].map(({ value }) => value),
  }));
  const links = [...foldersFrom(project)].flatMap(({ children }) => children).filter(({ stat }) => stat?.link);
  const [moves, heldBack]: [Move[], HeldBack[]] = [[], []];
  for (const { file, results } of candidates) {
    const path = relative(agents.path, file.path);
    const copy = plugin.folder.at("agents").at(path);
    const { id = "" } = results.at(-1)!;
    // A link to the folder outlives the move, unless the plugin's copy lies behind it.
    const link = links.find((link) =>
      link.stat!.link === realPath(file) || isWithin(link.path, copy.path) && realPath(copy) === realPath(file)
    );
    const reason = results.findLast(({ reason }) => reason)?.reason ??
      firstTrue({
        "it is reached through a symbolic link": realPath(file) !== join(realPath(project), ".claude/agents", path),
        [`the symbolic link ${link && relative(project.path, link.path)} leads to it`]: link !== undefined,
        "it is not UTF-8": file.text!.includes("\ufffd"),
        "another agent file has the same name": candidates.some((other) =>
          other.file !== file && other.results.at(-1)!.id === id
        ),
        "the plugin already has a different file at that path": copy.stat !== undefined && copy.text !== file.text,
      });
    const from = relative(project.path, file.path);
    if (reason) heldBack.push({ file: from, reason });
    else {moves.push({
        from,
        to: relative(project.path, copy.path),
        id,
        newId: formatId(idFromPath(plugin.name, path, id)),
      });}
  }
  return { moves, heldBack };
}

/** The project's deny rules for agents that move, under the new ids, so that a denied agent stays denied. */
export function carriedRules(project: Entry, moves: readonly Move[]): string[] {
  const denied = itemsOf(valueAt(jsonOf(project.at(".claude/settings.json"))?.value, "permissions", "deny"))
    .flatMap((text) => parsePermissionRule(asText(text)) ?? []).filter(isAgentRule).map(({ specifier }) => specifier);
  return moves.filter(({ id }) => denied.includes(id)).map(({ newId }) => `Agent(${newId})`);
}

function assess({ load }: AgentFile, project: Entry, release: Release): { id?: string; reason?: string } {
  const agent = load(release);
  if (isSkipped(agent)) return { reason: `a target release does not load it, since ${agent.reason}` };
  const { id, fields } = agent;
  const ignored = [...fields.keys()].filter((key) => isSet(agent, key) && isLostInPlugin(key, agent, release));
  const hasNotes = Object.values(AGENT_MEMORY_FOLDERS).some((folder) => project.at(folder).at(id).stat);
  const reason = firstTrue({
    [`a plugin would ignore its ${listed(ignored.map(code))}`]: ignored.length > 0,
    "it replaces a built-in agent, which it cannot do once its id starts with the plugin's name": release.read(
      builtinAgents,
    ).includes(id),
    "its memory is stored under its current name": fields.has("memory") &&
      (hasNotes || fields.get("memory") === "user"),
  });
  return { id, reason };
}

/** Whether the model gives a plugin's agent a reason of its own for ignoring a field. */
function isLostInPlugin(key: string, agent: Agent, release: Release): boolean {
  const session = { agents: [], plugins: [], settings: [], main: undefined };
  const [here, moved] = [agent, { ...agent, scope: "plugin" as const }].map((each) =>
    key === "permissionMode"
      ? effectivePermissionMode(each, session, "foreground", release).reason
      : fieldEffect(key, each, session, "foreground", release)?.reason
  );
  return here !== moved;
}

function firstTrue(reasons: Readonly<Record<string, boolean>>): string | undefined {
  return Object.keys(reasons).find((reason) => reasons[reason]);
}
