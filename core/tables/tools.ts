const words = (text: string): readonly string[] => text.trim().split(/\s+/);

/** Tools that were withdrawn long ago. Listing one gives an agent nothing. */
export const RETIRED_TOOLS: readonly string[] = words("LS MultiEdit NotebookRead TodoRead");

/** Tools that some release had, and that the documentation no longer lists. `Task` still stands for `Agent`. */
export const FORMER_TOOLS: readonly string[] = [
  ...words(
    "AgentOutputTool BashOutput BashOutputTool KillBash KillShell MCPSearch SlashCommand Task TeamCreate TeamDelete",
  ),
  ...RETIRED_TOOLS,
];

/** The built-in tools of any release. A session has only some of them, and a newer release may have others. */
export const KNOWN_TOOLS: readonly string[] = [
  ...words(`
    Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation EnterPlanMode EnterWorktree
    ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell
    PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage SendUserFile
    ShareOnboardingGuide Skill SubagentHandback TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite
    ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write
  `),
  ...FORMER_TOOLS,
];

/** Tools that only some releases have, and whose first release neither a case nor the documentation shows. */
export const UNDATED_TOOLS: readonly string[] = words(`
  EnterPlanMode EnterWorktree RemoteTrigger ScheduleWakeup SendUserFile ShareOnboardingGuide SubagentHandback TaskStop
  ToolSearch WaitForMcpServers
`);

/** Tools that a subagent lacks even when it lists them. `ExitPlanMode` stays in plan mode; a gate covers `ScheduleWakeup`. */
export const MAIN_ONLY_TOOLS: readonly string[] = words(`
  AskUserQuestion EndConversation EnterPlanMode ExitPlanMode ScheduleWakeup TaskOutput WaitForMcpServers Workflow
`);

/** The built-in tools that the background leaves a subagent. MCP tools stay too. */
export const BACKGROUND_TOOLS: readonly string[] = words(`
  Agent Artifact Bash Edit EnterWorktree ExitPlanMode ExitWorktree Glob Grep Monitor NotebookEdit PowerShell Read
  SendMessage Skill TaskStop TodoWrite ToolSearch WebFetch WebSearch Write
`);

const TASK_TOOLS = words("TaskCreate TaskGet TaskList TaskUpdate");

/** The tools that a teammate keeps beyond those of the background. */
export const TEAMMATE_TOOLS: readonly string[] = [...TASK_TOOLS, ...words("CronCreate CronDelete CronList")];

/** The tools that are added to a teammate's `tools` list, as far as the session has them. */
export const TEAM_TOOLS: readonly string[] = ["SendMessage", ...TASK_TOOLS];

/** The tool that an entry of `tools` or `disallowedTools` names: without its parentheses, and `Agent` for `Task`. */
export function toolOf(entry: string): string {
  const name = entry.endsWith(")") ? entry.split("(", 1)[0] : entry;
  return name === "Task" ? "Agent" : name;
}

/** Whether a name is that of an MCP tool or server. */
export function isMcpTool(name: string): boolean {
  return name.startsWith("mcp__");
}

/** Whether an entry stands for every tool of an MCP server, as `mcp__db` and `mcp__db__*` do. */
export function isWholeServer(entry: string): boolean {
  return /^mcp__(?:(?!__)[\w-])+(?:__\*)?$/.test(entry);
}
