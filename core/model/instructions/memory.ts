import type { Entry } from "../../source/entry.ts";
import { repositoryOf } from "../../source/repository.ts";
import { memoryCharacters, memoryDelivered, memoryFolderSetting, memoryLines } from "../../tables/gates/memory.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type Agent, unreadable } from "../agents/agent.ts";
import { fieldText, type Surroundings, switchedOn } from "../session/effective/context.ts";
import { setting } from "../settings/settings.ts";
import { limitPassed } from "./limit.ts";
import type { InstructionFile, MemoryTruncation, OmittedFile } from "./types.ts";

/** A MEMORY.md, whether or not it is there. */
export type MemoryPlace = Pick<InstructionFile, "file" | "kind" | "scope">;

/** The folders that hold agents' memory, by the value of `memory`. The user's lies under `~`. */
export const AGENT_MEMORY_FOLDERS = {
  project: ".claude/agent-memory",
  local: ".claude/agent-memory-local",
} as const;

/** Where a session keeps its auto memory. */
export function autoMemory(
  cwd: Entry,
  home: Entry | undefined,
  user: Entry | undefined,
  session: Surroundings,
  release: Release,
): MemoryPlace[] {
  const moved = setting(session.settings, "autoMemoryDirectory");
  const folder = typeof moved === "string" && /^~?\//.test(moved) && release.read(memoryFolderSetting)
    ? moved.startsWith("~") ? home?.at(moved.slice(2)) : cwd.at(moved)
    : user?.at(`projects/${(repositoryOf(cwd) ?? cwd).path.replace(/[^a-zA-Z0-9]/g, "-")}/memory`);
  return folder ? [{ file: folder.at("MEMORY.md"), kind: "auto-memory", scope: "user" }] : [];
}

/** The name of the folder that holds the memory of the agent with an id. */
export function memoryFolderName(id: string): string {
  return id.replaceAll(":", "-");
}

/** Where an agent with a `memory` field keeps its own. */
export function agentMemory(agent: Agent, cwd: Entry, user: Entry | undefined): MemoryPlace[] {
  const scope = fieldText(agent, "memory");
  if (scope !== "user" && scope !== "project" && scope !== "local") return [];
  const folder = (scope === "user" ? user?.at("agent-memory") : cwd.at(AGENT_MEMORY_FOLDERS[scope]))?.at(
    memoryFolderName(agent.id),
  );
  return folder ? [{ file: folder.at("MEMORY.md"), kind: "agent-memory", scope }] : [];
}

/** What a release makes of a MEMORY.md that exists. */
export function loadMemory(place: MemoryPlace, session: Surroundings, release: Release): InstructionFile | OmittedFile {
  const { file } = place;
  if (
    setting(session.settings, "autoMemoryEnabled") === false || switchedOn(session, "CLAUDE_CODE_DISABLE_AUTO_MEMORY")
  ) {
    return { file, kind: "switched-off", reason: "auto memory is turned off" };
  }
  return deliveredMemory(place, release);
}

/** What a release makes of a MEMORY.md that exists, when no setting turns memory off. */
export function deliveredMemory(place: MemoryPlace, release: Release): InstructionFile | OmittedFile {
  const { file } = place;
  if (!release.read(memoryDelivered)) return { file, kind: "unsupported", reason: "this release does not load memory" };
  if (file.text === undefined) return { ...unreadable(file), kind: "unreadable" };
  const cut = memoryCut(file.text, release);
  return { ...place, text: file.text.slice(0, cut?.offset).trimEnd(), ...(cut && { cut }) };
}

function memoryCut(written: string, release: Release): MemoryTruncation | undefined {
  const text = written.trimEnd();
  const lines = text.split("\n");
  const lineLimit = limitPassed(lines.length, memoryLines, release);
  const kept = lines.slice(0, lineLimit).join("\n");
  const characterLimit = limitPassed(kept.length, memoryCharacters, release);
  const from = (by: MemoryTruncation["by"], limit: number, offset: number): MemoryTruncation => (
    { by, limit, offset, lines: text.slice(offset).split("\n").length, characters: text.length - offset }
  );
  if (characterLimit !== undefined) {
    const lineEnd = kept.lastIndexOf("\n", characterLimit);
    return from("characters", characterLimit, lineEnd > 0 ? lineEnd + 1 : characterLimit);
  }
  return lineLimit === undefined ? undefined : from("lines", lineLimit, kept.length + 1);
}
