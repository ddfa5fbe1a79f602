import { documented, type Evidence, type Gate } from "./gate.ts";

const CHANGELOG = documented("changelog");
const REFERENCE = documented("tools-reference");

/** A gate for each of some tools. The changes alternate, starting from `atFirst` on the oldest release. */
function tools(names: string, evidence: Evidence, changes: string[], atFirst = false): [string, Gate<boolean>][] {
  return names.split(" ").map((name) => [name, {
    id: `tools.exists.${name}`,
    summary: `The release has the tool ${name}. A session may still not offer it.`,
    history: ["2.0.12", ...changes].map((since, index) => ({ since, value: atFirst === (index % 2 === 0) })),
    evidence,
  }]);
}

/**
 * Whether a release has a tool, for those that came or went. A headless, offline session lacks tools that need a
 * terminal, an account or a switch, so those are dated by the documentation.
 */
export const toolExists: ReadonlyMap<string, Gate<boolean>> = new Map([
  ...tools("Skill", CHANGELOG, ["2.0.20"]),
  ...tools("AskUserQuestion", CHANGELOG, ["2.0.21"]),
  ...tools("AgentOutputTool BashOutput BashOutputTool", CHANGELOG, ["2.0.64"], true),
  ...tools("TaskOutput", CHANGELOG, ["2.0.64"]),
  ...tools("LSP", CHANGELOG, ["2.0.74"]),
  ...tools("TaskCreate TaskGet TaskList TaskUpdate", CHANGELOG, ["2.1.16"]),
  ...tools("SendMessage", CHANGELOG, ["2.1.32"]),
  ...tools("TeamCreate TeamDelete", CHANGELOG, ["2.1.32", "2.1.178"]),
  ...tools("CronCreate CronDelete CronList", CHANGELOG, ["2.1.71"]),
  ...tools("ExitWorktree", CHANGELOG, ["2.1.72"]),
  ...tools("PowerShell", CHANGELOG, ["2.1.84"]),
  ...tools("Monitor", CHANGELOG, ["2.1.98"]),
  ...tools("PushNotification", CHANGELOG, ["2.1.110"]),
  ...tools("Workflow", CHANGELOG, ["2.1.152"]),
  ...tools("Artifact", documented("artifacts"), ["2.1.183"]),
  ...tools("ReportFindings", REFERENCE, ["2.1.196"]),
  ...tools("EndConversation", REFERENCE, ["2.1.213"]),
  ...tools("ListAgents", REFERENCE, ["2.1.224"]),
]);
