import type { InstructionKind } from "../instructions/types.ts";
import type { ContextPartKind } from "./part.ts";

/** What a compaction does to a piece of context, according to Claude Code's documentation. */
export type AfterCompaction = "stays" | "reloaded" | "summarised" | "gone" | "capped" | "unknown";

/** @deprecated Use {@link AfterCompaction}. */
export type Fate = AfterCompaction;

/** What a compaction does to each kind of text. Files and skills that load on demand have keys of their own. */
export const AFTER_COMPACTION: Readonly<Record<ContextPartKind | "laterFile" | "invokedSkill", AfterCompaction>> = {
  prompt: "stays",
  preloaded: "unknown",
  hooks: "summarised",
  agents: "unknown",
  skills: "gone",
  laterFile: "gone",
  invokedSkill: "capped",
};

/** How many tokens of the invoked skills are sent again after a compaction. */
export const RESENT_SKILL_TOKENS = { each: 5000, total: 25000 } as const;

/** What a compaction does to an instruction file that loaded at startup. */
export function fileAfterCompaction(kind: InstructionKind): AfterCompaction {
  return kind === "agent-memory" ? "stays" : "reloaded";
}
