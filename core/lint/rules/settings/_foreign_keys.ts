/** What to do about a key that belongs to another file, a flag or another tool. */
export interface Advice {
  readonly help: string;
  /** What a release was seen to lose. */
  readonly loss?: string;
}

const HIDE = "add `Read(PATTERN)` to `permissions.deny` for each pattern";
const flag = (name: string): Advice => ({ help: `pass \`${name}\` on the command line` });
const variable = (name: string): Advice => ({ help: `set \`${name}\` under \`env\`` });
const moveTo = (path: string): Advice => ({ help: `write it as \`${path}\`` });
const inFolder = (name: string): Advice => ({ help: `put each in a file of its own in .claude/${name}/` });

const ROWS: readonly (readonly [names: string, advice: Advice])[] = [
  ["mcpServers", {
    loss: "These MCP servers never start",
    help: "move them to .mcp.json at the project's root, or add them with `claude mcp add`",
  }],
  ["ignorePatterns", { loss: "These patterns hide no file", help: HIDE }],
  ["mcp servers", { help: "define MCP servers under `mcpServers` in .mcp.json" }],
  ["lspServers", { help: "define language servers in a plugin's .lsp.json" }],
  ["ignore ignoreFiles ignorePaths exclude excludePatterns excludeFiles denyFiles", { help: HIDE }],
  ["allowedTools allowTools autoApprove allowedCommands", moveTo("permissions.allow")],
  ["disallowedTools deniedTools denyTools blockedTools blockedCommands", moveTo("permissions.deny")],
  ["tools toolPermissions", { help: "write rules under `permissions.allow` and `permissions.deny`" }],
  ["permissionMode", moveTo("permissions.defaultMode")],
  ["addDirs allowedDirectories", moveTo("permissions.additionalDirectories")],
  ["dangerouslySkipPermissions", flag("--dangerously-skip-permissions")],
  ["maxTurns", flag("--max-turns")],
  ["customInstructions instructions systemPrompt appendSystemPrompt rules", { help: "put instructions in CLAUDE.md" }],
  ["apiKey", { help: "remove it, and use `apiKeyHelper` or the variable `ANTHROPIC_API_KEY`" }],
  ["baseUrl apiBaseUrl", variable("ANTHROPIC_BASE_URL")],
  ["maxTokens", variable("CLAUDE_CODE_MAX_OUTPUT_TOKENS")],
  ["maxThinkingTokens", variable("MAX_THINKING_TOKENS")],
  ["autoUpdates", { help: "to turn updates off, set `DISABLE_AUTOUPDATER` to `1` under `env`" }],
  ["autoCompact", moveTo("autoCompactEnabled")],
  ["effort", moveTo("effortLevel")],
  ["environment envVars", moveTo("env")],
  ["plugins", moveTo("enabledPlugins")],
  ["marketplaces", moveTo("extraKnownMarketplaces")],
  ["agents subagents", inFolder("agents")],
  ["commands slashCommands", inFolder("commands")],
  ["skills", { help: "put each in .claude/skills/NAME/SKILL.md" }],
  ["projects hasCompletedOnboarding customApiKeyResponses", { help: "it belongs in ~/.claude.json" }],
];

/** Advice for keys that people put in settings, and that no release reads there. */
export const FOREIGN_KEYS: ReadonlyMap<string, Advice> = new Map(
  ROWS.flatMap(([names, advice]) => names.split(" ").map((name) => [name, advice] as const)),
);
