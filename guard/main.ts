import { writeFileSync } from "node:fs";
import { decide } from "../core/guard/decide.ts";
import { delegationRules } from "../core/guard/delegation.ts";
import { type GuardEvent, readEvent, type Spawn } from "../core/guard/event.ts";
import { withEnvironment } from "../core/guard/options.ts";
import { readConfig, readDelegation, readText } from "./files.ts";

// Importing node:process would open the standard streams, which costs more than all the rest.
declare const process: { env: Record<string, string | undefined> };

function answerSessionStart(): string {
  try {
    const { roles } = readConfig();
    return delegationRules(readDelegation(), roles);
  } catch (error) {
    return JSON.stringify({
      systemMessage: `The delegation guard cannot read its files, so it may let every call pass: ` +
        `${(error as Error).message}. Reinstall the plugin, or run "muster sync" in its folder.`,
    });
  }
}

function answerSpawn(call: Spawn): string {
  const objection = decide(call, withEnvironment(readConfig(), (name) => process.env[name]));
  // Silence, not "allow", which would skip Claude Code's own checks.
  if (!objection) return "";
  return JSON.stringify({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: objection.answer,
      permissionDecisionReason: objection.reason,
    },
  });
}

function answer(event: GuardEvent): string {
  switch (event.kind) {
    case "session-start":
      return answerSessionStart();
    case "spawn":
      return answerSpawn(event);
  }
}

try {
  const event = readEvent(JSON.parse(readText(0)));
  const output = event && answer(event);
  if (output) writeFileSync(1, `${output}\n`);
} catch {
  // The guard is a cost control, not a security boundary: when it fails, the call passes.
}
