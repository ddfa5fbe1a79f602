import { type Gate, observed } from "./gate.ts";

function arrival(id: string, summary: string, name: string, since: string): Gate<boolean> {
  const history = [{ since: "2.0.77", value: false }, { since, value: true }];
  return { id: `hooks.answer.${id}`, summary, history, evidence: observed(`hooks/${name}`) };
}

export const exitTwoOverridesJson: Gate<boolean> = arrival(
  "exitTwoOverridesJson",
  "A hook that exits with code 2 blocks even when it prints valid JSON with no decision. Earlier, the JSON alone decides.",
  "pre-tool-answers",
  "2.1.90",
);

export const exitTwoOverridesInvalidJson: Gate<boolean> = arrival(
  "exitTwoOverridesInvalidJson",
  "A hook that exits with code 2 blocks even when it prints JSON with a wrong field.",
  "pre-tool-answers",
  "2.1.213",
);

export const exitTwoOverridesOtherEvent: Gate<boolean> = arrival(
  "exitTwoOverridesOtherEvent",
  "A hook that exits with code 2 blocks even when its `hookEventName` is another event.",
  "pre-tool-answers",
  "2.1.257",
);

export const blockOverridesAllow: Gate<boolean> = arrival(
  "blockOverridesAllow",
  'Exit code 2 or `"decision": "block"` overrides an `allow` in the same answer.',
  "pre-tool-answers",
  "2.1.105",
);

export const deferDecision: Gate<boolean> = arrival(
  "defer",
  "A PreToolUse hook can answer `defer`.",
  "pre-tool-answers",
  "2.1.89",
);

export const preToolContext: Gate<boolean> = arrival(
  "preToolContext",
  "The `additionalContext` of a PreToolUse hook reaches the model.",
  "answers-by-event",
  "2.1.9",
);

export const stopContext: Gate<boolean> = arrival(
  "stopContext",
  "A Stop hook can answer with `hookSpecificOutput`, and its `additionalContext` reaches the model.",
  "answers-by-event",
  "2.1.163",
);
