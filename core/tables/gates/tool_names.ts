import { documented, type Gate, type GateEntry, observed } from "./gate.ts";

const KNOWN = observed("tools/known", "terminal");

/** The changes alternate, starting from `atFirst` on the oldest release. */
function alternating(changes: readonly string[], atFirst = false): GateEntry<boolean>[] {
  return ["2.0.12", ...changes].map((since, index) => ({ since, value: atFirst === (index % 2 === 0) }));
}

/** A gate for each of some tools. */
function tools(names: string, history: GateEntry<boolean>[], rest?: Partial<Gate<boolean>>): [string, Gate<boolean>][] {
  return names.split(" ").map((name) => [name, {
    id: `tools.exists.${name}`,
    summary: `The release has the tool ${name}. A session may still not offer it.`,
    history,
    evidence: KNOWN,
    ...rest,
  }]);
}

/** Whether a release has a tool, for those that came or went. */
export const toolExists: ReadonlyMap<string, Gate<boolean>> = new Map([
  ...tools("BashOutput", alternating(["2.0.65"], true)),
  // The changelog names it, but no release offers a tool under this name.
  ...tools("BashOutputTool", alternating([])),
  ...tools("Skill", alternating(["2.0.20"])),
  ...tools("AskUserQuestion", alternating(["2.0.21"])),
  ...tools("LSP", alternating(["2.0.30"])),
  ...tools("AgentOutputTool", alternating(["2.0.60", "2.0.65"])),
  ...tools("TaskOutput", alternating(["2.0.65", "2.1.277"])),
  ...tools("TaskCreate TaskGet TaskList TaskUpdate", alternating(["2.1.16"])),
  ...tools("SendMessage", alternating(["2.1.33"])),
  ...tools("TeamCreate TeamDelete", alternating(["2.1.33", "2.1.178"])),
  ...tools("CronCreate CronDelete CronList ExitWorktree", alternating(["2.1.72"])),
  ...tools("Monitor", alternating(["2.1.98"]), {
    evidence: documented(
      "changelog",
      "Offline, its first releases neither offer it nor say that it is switched off, as later ones do.",
    ),
  }),
  ...tools("PushNotification", alternating(["2.1.110"])),
  ...tools("PowerShell", alternating(["2.1.111"]), {
    variants: {
      windows: {
        history: alternating(["2.1.84"]),
        evidence: documented("changelog", "Releases before 2.1.113 have no Windows build of their own to run on Wine."),
      },
    },
  }),
  ...tools("Workflow", alternating(["2.1.146"])),
  ...tools("Artifact", alternating(["2.1.172"])),
  ...tools("ReportFindings", alternating(["2.1.196"])),
  ...tools("EndConversation", alternating(["2.1.206"])),
  ...tools("ListAgents", alternating(["2.1.224"])),
]);
