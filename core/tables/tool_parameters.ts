const SHELL = ["dangerouslyDisableSandbox", "description", "run_in_background", "timeout"];

/** The inputs of built-in tools that a rule `Tool(parameter:value)` can match. */
export const TOOL_PARAMETERS: ReadonlyMap<string, readonly string[]> = new Map([
  [
    "Agent",
    [
      "cwd",
      "description",
      "isolation",
      "mode",
      "model",
      "name",
      "prompt",
      "run_in_background",
      "subagent_type",
      "team_name",
    ],
  ],
  ["Bash", SHELL],
  ["Edit", ["new_string", "old_string", "replace_all"]],
  ["Glob", ["pattern"]],
  ["Grep", ["glob", "output_mode", "pattern", "type"]],
  ["NotebookEdit", ["cell_id", "cell_type", "edit_mode", "new_source"]],
  ["PowerShell", SHELL],
  ["Read", ["limit", "offset", "pages"]],
  ["Write", ["content"]],
]);

/** The input that a tool's ordinary rules match. A rule cannot name it as a parameter. */
export const MAIN_PARAMETERS: ReadonlyMap<string, string> = new Map([
  ["Bash", "command"],
  ["Edit", "file_path"],
  ["Glob", "path"],
  ["Grep", "path"],
  ["NotebookEdit", "notebook_path"],
  ["PowerShell", "command"],
  ["Read", "file_path"],
  ["Write", "file_path"],
]);
