import * as gates from "../../tables/gates/compaction.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { InstructionKind } from "../instructions/types.ts";
import type { ContextPartKind, Part } from "./part.ts";

/** What a compaction does to a piece of context. `reloaded` is sent again, and `capped` is sent again up to a limit. */
export type AfterCompaction = "stays" | "reloaded" | "summarised" | "gone" | "capped" | "unknown";

/** @deprecated Use {@link AfterCompaction}. */
export type Fate = AfterCompaction;

/** How many tokens of the invoked skills are sent again after a compaction, according to the documentation. */
export const RESENT_SKILL_TOKENS = { each: 5000, total: 25000 } as const;

/** What a compaction does to each kind of text in one conversation. */
export interface Compaction {
  /** An instruction file that loaded at start-up. */
  file(kind: InstructionKind): AfterCompaction;
  part(kind: ContextPartKind, part: Part): AfterCompaction;
  /** An instruction file that one of the last Reads brought in. Those of earlier Reads can be gone all the same. */
  laterFile(): AfterCompaction;
  invokedSkill(): AfterCompaction;
}

/** What a compaction does to the main conversation, or to a subagent. Each answer reads only its own gate. */
export function compactionOf(isSubagent: boolean, release: Release): Compaction {
  const resentIf = (gate: Gate<boolean>, otherwise: AfterCompaction): AfterCompaction =>
    release.read(gate) ? "reloaded" : otherwise;
  return {
    file(kind) {
      if (kind === "agent-memory") return "stays";
      return resentIf(isSubagent ? gates.subagentInstructionsReread : gates.instructionsReread, "stays");
    },
    part(kind, { printedAgain }) {
      switch (kind) {
        case "prompt":
          return "stays";
        case "preloaded":
          return resentIf(gates.preloadedSkillsResent, "summarised");
        case "hooks":
          return printedAgain ? resentIf(gates.sessionStartHooksRerun, "summarised") : "summarised";
        case "agents":
          return resentIf(gates.agentListingResent, "gone");
        case "skills":
          return resentIf(isSubagent ? gates.subagentSkillListingResent : gates.skillListingResent, "gone");
      }
    },
    laterFile: () => resentIf(gates.recentInstructionsResent, "gone"),
    invokedSkill: () => release.read(gates.invokedSkillsResent) ? "capped" : "summarised",
  };
}
