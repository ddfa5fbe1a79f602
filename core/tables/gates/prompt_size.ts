import { type Gate, observed } from "./gate.ts";

/** Characters, for the main conversation, a subagent with every tool, one with two, and what `memory` adds. */
export type PromptSizes = Readonly<Record<"main" | "allTools" | "fewTools" | "memory", number>>;

export const promptSize: Gate<PromptSizes> = {
  id: "prompt.size",
  summary:
    "Roughly how many characters Claude Code's own prompt, tool definitions and listings take in a headless run.",
  history: [{ since: "2.1.358", value: { main: 50_000, allTools: 30_000, fewTools: 10_000, memory: 15_000 } }],
  evidence: observed("context/prompt-size"),
};
