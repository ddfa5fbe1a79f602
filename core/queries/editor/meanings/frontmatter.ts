// What each key of frontmatter is for. The loaders say which keys there are.

type Meanings = Readonly<Record<string, string>>;

export const AGENT_MEANINGS: Meanings = {
  name: "The last part of the agent's id. A plugin's agent without it has its file's name.",
  description: "Tells the model when to use the agent.",
  tools: "The tools that the agent has. Without the key, it has all.",
  disallowedTools: "Tools that are taken from the agent.",
  model: "The model that the agent runs on.",
  permissionMode: "The permission mode of the agent's calls.",
  effort: "How much the model reasons while it runs the agent.",
  maxTurns: "The number of turns after which the agent stops.",
  skills: "Skills whose text the agent has from its start.",
  memory: "Gives the agent a folder that outlasts the session, and the tools to write there.",
  isolation: "Runs the agent in a copy of the repository.",
  background: "Always runs the agent in the background.",
  omitClaudeMd: "Starts the agent without the project's CLAUDE.md.",
  initialPrompt: "The first turn of a session that has this agent as its main agent.",
  hooks: "Hooks that run while the agent does.",
  mcpServers: "MCP servers for the agent: a list of names, or of names with their configuration.",
  color: "The color in which the agent is shown.",
};

export const SKILL_MEANINGS: Meanings = {
  "name": "The name that the `/` menu shows.",
  "description": "Tells the model what the skill is for.",
  "when_to_use": "Tells the model when to invoke the skill. It is added to the description.",
  "disable-model-invocation": "With `true`, only a person can invoke the skill.",
  "user-invocable": "With `false`, the skill is not in the `/` menu.",
  "argument-hint": "What the `/` menu shows for the arguments.",
  "arguments": "Names for the arguments, by position.",
  "allowed-tools": "Permission rules for the calls that need no prompt while the skill is in use.",
  "disallowed-tools": "Tools that are taken away while the skill is in use.",
  "model": "The model that runs the skill.",
  "effort": "How much the model reasons while it runs the skill.",
  "context": "With `fork`, the skill runs in a subagent.",
  "agent": "The agent that runs the skill, with `context: fork`.",
  "background": "Whether a skill with `context: fork` runs in the background.",
  "hooks": "Hooks that start to run when the skill is invoked.",
  "paths": "Globs of which a file must match one before the skill is offered.",
  "shell": "The shell for the commands in the skill's text.",
  "metadata": "Data for other programs.",
  "license": "The skill's license.",
  "compatibility": "What the skill needs from its environment.",
};

export const STYLE_MEANINGS: Meanings = {
  "name": "The name that `outputStyle` selects. Default: the file's.",
  "description": "What the list of output styles shows.",
  "keep-coding-instructions": "Keeps Claude Code's own instructions for coding beside the style.",
  "force-for-plugin": "Applies the style whenever its plugin is enabled.",
};

export const RULE_MEANINGS: Meanings = {
  paths: "Globs that hold the rule back until a file that matches one is read.",
};
