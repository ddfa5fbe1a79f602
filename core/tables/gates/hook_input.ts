import { type Gate, observed } from "./gate.ts";

/** A gate for something that a case shows to be absent on its first release, and there from `since` on. */
function arrival(id: string, summary: string, name: string, first: string, since: string): Gate<boolean> {
  const history = [{ since: first, value: false }, { since, value: true }];
  return { id: `hooks.input.${id}`, summary, history, evidence: observed(`runtime/${name}`) };
}

function field(id: string, summary: string, since: string): Gate<boolean> {
  return arrival(id, summary, "hook-payload-fields", "2.0.25", since);
}

export const hookToolNameIsAgent: Gate<boolean> = field(
  "toolNameIsAgent",
  "For a call of the Agent tool, `tool_name` is Agent and the matcher Agent fires. The matcher Task fires on every release.",
  "2.1.63",
);

export const stopAgentId: Gate<boolean> = field("stopAgentId", "SubagentStop input includes `agent_id`.", "2.0.42");

export const stopAgentType: Gate<boolean> = field(
  "stopAgentType",
  "SubagentStop input includes `agent_type`.",
  "2.1.26",
);

export const toolUseId: Gate<boolean> = field(
  "toolUseId",
  "PreToolUse and PostToolUse input includes `tool_use_id`.",
  "2.0.44",
);

export const promptId: Gate<boolean> = field(
  "promptId",
  "Hook input includes `prompt_id`. The turn that a background agent's completion starts has a new one.",
  "2.1.196",
);

/** What hooks can observe, for those who write one. */
export const hookInputFacts: readonly Gate[] = [
  field("responseAgentId", "The `tool_response` of the Agent tool includes `agentId`.", "2.0.28"),
  arrival(
    "backgroundStop",
    "In headless mode (claude -p), the session lasts until a background agent's SubagentStop.",
    "background-notification-turn",
    "2.0.77",
    "2.1.38",
  ),
  arrival(
    "noticeSubmitsPrompt",
    "A background agent's completion starts a turn and fires UserPromptSubmit.",
    "background-notification-turn",
    "2.0.77",
    "2.1.41",
  ),
  arrival(
    "midTurnNoticeSubmitsPrompt",
    "A completion notice that arrives in the middle of a turn fires UserPromptSubmit.",
    "report-delivery",
    "2.1.196",
    "2.1.260",
  ),
  arrival(
    "reportIndented",
    "The model reads a foreground report indented by two spaces. Hooks get the raw text.",
    "report-delivery",
    "2.1.196",
    "2.1.277",
  ),
  {
    id: "hooks.input.autoModeLastMessage",
    summary: "What `last_assistant_message` holds in auto mode, where an agent may report through SubagentHandback.",
    history: [
      { since: "2.1.240", value: "the report, with no hand-back" },
      { since: "2.1.271", value: "the closing words" },
      { since: "2.1.285", value: "nothing" },
      { since: "2.1.353", value: "the report" },
    ],
    evidence: observed("runtime/auto-mode-last-message"),
  },
].map((gate) => ({ ...gate, informational: true }));
