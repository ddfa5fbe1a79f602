import { MANUAL_MODE, PERMISSION_MODES } from "./permission_modes.ts";

/** What a setting takes: a JSON type, or one of some strings. `strings` is an array of them. */
export type SettingType =
  | "boolean"
  | "number"
  | "string"
  | "scalar"
  | "strings"
  | "array"
  | "object"
  | "boolean or array"
  | "boolean or object"
  | "string or array"
  | readonly string[];

/** Where settings come from. `flag` is `--settings`. */
export type SettingsScope = "managed" | "flag" | "local" | "project" | "user";

/** What is known of one settings key. Types and scopes are documented; `old` and `strict` are observed. */
export interface SettingsKey {
  /** With dots, such as `sandbox.network.allowedDomains`. */
  readonly path: string;
  readonly type: SettingType;
  /** Where it takes effect. Default: everywhere. None for a key of `~/.claude.json`. */
  readonly scopes?: readonly SettingsScope[];
  /** Every release knows it. */
  readonly old?: boolean;
  /** A value of another type makes a release that knows the key ignore the whole file. */
  readonly strict?: boolean;
  /** The type of each item or member. */
  readonly each?: SettingType;
  /** The object that holds it is invalid without it. */
  readonly required?: boolean;
}

const MANAGED: readonly SettingsScope[] = ["managed"];
const USER: readonly SettingsScope[] = ["managed", "flag", "user"];
const PERSONAL: readonly SettingsScope[] = [...USER, "local"];
const GLOBAL: readonly SettingsScope[] = [];
const old = true;
const strict = true;

const ROWS: readonly (readonly [string, SettingType, Omit<SettingsKey, "path" | "type">?])[] = [
  ["additionalMarketplaces", "object"],
  ["advisorModel", "string", { strict }],
  ["agent", "string", { strict }],
  ["agentPushNotifEnabled", "boolean", { strict }],
  ["allowAllClaudeAiMcps", "boolean", { strict, scopes: MANAGED }],
  ["allowedChannelPlugins", "array", { strict, scopes: MANAGED }],
  ["allowedHttpHookUrls", "strings", { strict }],
  ["allowedMarketplaces", "array", { scopes: MANAGED }],
  ["allowedMcpServers", "array", { each: "object" }],
  ["allowManagedHooksOnly", "boolean", { strict, scopes: MANAGED }],
  ["allowManagedMcpServersOnly", "boolean", { strict, scopes: MANAGED }],
  ["allowManagedPermissionRulesOnly", "boolean", { strict, scopes: MANAGED }],
  ["alwaysThinkingEnabled", "boolean", { old, strict }],
  ["apiKeyHelper", "string", { old, strict }],
  ["askUserQuestionTimeout", ["60s", "5m", "10m", "never"], { scopes: USER }],
  ["attribution", "boolean or object", { strict }],
  ["attribution.commit", "string", { strict }],
  ["attribution.pr", "string", { strict }],
  ["attribution.sessionUrl", "boolean", { strict }],
  ["autoCompactEnabled", "boolean", { strict }],
  ["autoCompactWindow", "number"],
  ["autoConnectIde", "boolean", { scopes: GLOBAL }],
  ["autoInstallIdeExtension", "boolean", { scopes: GLOBAL }],
  ["autoMemoryDirectory", "string", { strict }],
  ["autoMemoryEnabled", "boolean", { strict }],
  ["autoMode", "object", { strict, scopes: USER }],
  ["autoMode.allow", "strings", { scopes: USER }],
  ["autoMode.classifyAllShell", "boolean", { strict, scopes: USER }],
  ["autoMode.environment", "strings", { scopes: USER }],
  ["autoMode.hard_deny", "strings", { scopes: USER }],
  ["autoMode.soft_deny", "strings", { scopes: USER }],
  ["autoScrollEnabled", "boolean", { strict }],
  ["autoUpdatesChannel", ["latest", "stable"], { strict }],
  ["availableModels", "strings", { strict }],
  ["awaySummaryEnabled", "boolean", { strict }],
  ["awsAuthRefresh", "string", { old, strict }],
  ["awsCredentialExport", "string", { old, strict }],
  ["axScreenReader", "boolean", { strict }],
  ["blockedMarketplaces", "array", { strict, scopes: MANAGED, each: "object" }],
  ["browserExternalPageTools", "string", { scopes: MANAGED }],
  ["channelsEnabled", "boolean", { strict, scopes: MANAGED }],
  ["claudeMd", "string", { strict, scopes: MANAGED }],
  ["claudeMdExcludes", "strings", { strict }],
  ["cleanupPeriodDays", "number", { old, strict }],
  ["companyAnnouncements", "strings", { strict }],
  ["crossSessionInbound", ["accept", "hold", "refuse"]],
  ["defaultShell", ["bash", "powershell"], { strict }],
  ["deniedMcpServers", "array", { each: "object" }],
  ["dialogExpiry", ["60s", "5m", "10m", "never"], { scopes: USER }],
  ["diffTool", ["auto", "terminal"], { scopes: GLOBAL }],
  ["disableAgentView", "boolean", { strict }],
  ["disableAllHooks", "boolean", { old, strict }],
  ["disableArtifact", "boolean", { strict }],
  ["disableAutoMode", ["disable"], { strict }],
  ["disableBrowserExternalNavigation", "boolean", { scopes: MANAGED }],
  ["disableBundledSkills", "boolean", { strict }],
  ["disableClaudeAiConnectors", "boolean", { strict }],
  ["disableCommandPluginSources", "boolean", { strict, scopes: MANAGED }],
  ["disableDeepLinkRegistration", ["disable"], { strict }],
  ["disabledMcpjsonServers", "strings", { old }],
  ["disableMobileSimulatorTools", "boolean", { scopes: MANAGED }],
  ["disableRemoteControl", "boolean", { strict }],
  ["disableSideloadFlags", "boolean", { strict, scopes: MANAGED }],
  ["disableSkillShellExecution", "boolean", { strict }],
  ["disableWorkflows", "boolean", { strict }],
  ["editorMode", ["normal", "vim"]],
  ["effortLevel", ["low", "medium", "high", "xhigh"]],
  ["emojiCompletionEnabled", "boolean", { strict }],
  ["enableAllProjectMcpServers", "boolean", { old, strict }],
  ["enableArtifact", "boolean", { strict, scopes: USER }],
  ["enabledMcpjsonServers", "strings", { old }],
  ["enabledPlugins", "object", { old, strict, each: "boolean or array" }],
  ["enableWorkflows", "boolean", { strict }],
  ["enforceAvailableModels", "boolean", { strict }],
  ["env", "object", { old, strict, each: "scalar" }],
  ["externalEditorContext", "boolean", { scopes: GLOBAL }],
  ["extraKnownMarketplaces", "object", { old, each: "object" }],
  ["fallbackModel", "strings", { strict }],
  ["fastMode", "boolean", { strict }],
  ["fastModePerSessionOptIn", "boolean", { strict }],
  ["feedbackSurveyRate", "number", { strict }],
  ["fileCheckpointingEnabled", "boolean", { strict }],
  ["fileSuggestion", "object", { strict }],
  ["footerLinksRegexes", "array", { scopes: USER }],
  ["forceLoginGatewayUrl", "string", { scopes: MANAGED }],
  ["forceLoginMethod", ["claudeai", "console", "gateway"], { old }],
  ["forceLoginOrgUUID", "string or array", { old, strict }],
  ["forceRemoteSettingsRefresh", "boolean", { strict, scopes: MANAGED }],
  ["gcpAuthRefresh", "string", { strict }],
  ["hooks", "object", { old, strict }],
  ["httpHookAllowedEnvVars", "strings", { strict }],
  ["includeCoAuthoredBy", "boolean", { old, strict }],
  ["includeGitInstructions", "boolean", { strict }],
  ["inputNeededNotifEnabled", "boolean", { strict }],
  ["isolatePeerMachines", "boolean", { strict }],
  ["keybindingFlavor", ["classic", "readline"]],
  ["language", "string", { strict }],
  ["minimumVersion", "string", { strict }],
  ["model", "string", { old, strict }],
  ["modelOverrides", "object", { strict }],
  ["otelHeadersHelper", "string", { old, strict }],
  ["outputStyle", "string", { old, strict }],
  ["parentSettingsBehavior", ["first-wins", "merge"], { strict, scopes: MANAGED }],
  ["permissionExplainerEnabled", "boolean", { scopes: GLOBAL }],
  ["permissions", "object", { old, strict }],
  ["permissions.additionalDirectories", "strings", { old, strict }],
  ["permissions.allow", "array", { old, strict }],
  ["permissions.ask", "array", { old, strict }],
  ["permissions.defaultMode", [...PERMISSION_MODES, MANUAL_MODE], { old, strict }],
  ["permissions.deny", "array", { old, strict }],
  ["permissions.disableAutoMode", ["disable"]],
  ["permissions.disableBypassPermissionsMode", ["disable"], { old, strict }],
  ["plansDirectory", "string", { strict }],
  ["pluginConfigs", "object", { strict, scopes: USER }],
  ["pluginSuggestionMarketplaces", "strings", { strict, scopes: MANAGED }],
  ["pluginTrustMessage", "string", { strict, scopes: MANAGED }],
  ["policyHelper", "object", { scopes: MANAGED }],
  ["policyHelper.path", "string", { scopes: MANAGED }],
  ["policyHelper.refreshIntervalMs", "number", { scopes: MANAGED }],
  ["policyHelper.timeoutMs", "number", { scopes: MANAGED }],
  ["preferredNotifChannel", [
    "auto",
    "terminal_bell",
    "iterm2",
    "iterm2_with_bell",
    "kitty",
    "ghostty",
    "notifications_disabled",
  ]],
  ["prefersReducedMotion", "boolean", { strict }],
  ["processWrapper", "string", { strict, scopes: USER }],
  ["promptSuggestionEnabled", "boolean", { strict }],
  ["prUrlTemplate", "string", { strict }],
  ["remote", "object", { strict }],
  ["remote.defaultEnvironmentId", "string", { strict }],
  ["remoteControlAtStartup", "boolean", { strict }],
  ["requiredMaximumVersion", "string", { strict, scopes: MANAGED }],
  ["requiredMinimumVersion", "string", { strict, scopes: MANAGED }],
  ["respectGitignore", "boolean", { strict }],
  ["respondToBashCommands", "boolean", { strict }],
  ["sandbox", "object", { old, strict }],
  ["sandbox.allowAppleEvents", "boolean", { strict, scopes: USER }],
  ["sandbox.allowUnsandboxedCommands", "boolean", { strict }],
  ["sandbox.autoAllowBashIfSandboxed", "boolean", { strict }],
  ["sandbox.bwrapPath", "string", { scopes: MANAGED }],
  ["sandbox.credentials", "object", { strict }],
  ["sandbox.credentials.allowPlaintextInject", "boolean", { strict, scopes: USER }],
  ["sandbox.credentials.awsPairs", "array", { strict, scopes: USER }],
  ["sandbox.credentials.envVars", "array", { strict }],
  ["sandbox.credentials.files", "array", { strict }],
  ["sandbox.credentials.sigv4", "object", { strict, scopes: USER }],
  ["sandbox.enabled", "boolean", { strict }],
  ["sandbox.enableWeakerNestedSandbox", "boolean", { old, strict }],
  ["sandbox.enableWeakerNetworkIsolation", "boolean", { strict }],
  ["sandbox.excludedCommands", "strings", { old, strict }],
  ["sandbox.failIfUnavailable", "boolean", { strict }],
  ["sandbox.filesystem", "object", { strict }],
  ["sandbox.filesystem.allowManagedReadPathsOnly", "boolean", { strict, scopes: MANAGED }],
  ["sandbox.filesystem.allowRead", "strings", { strict }],
  ["sandbox.filesystem.allowWrite", "strings", { strict }],
  ["sandbox.filesystem.denyRead", "strings", { strict }],
  ["sandbox.filesystem.denyWrite", "strings", { strict }],
  ["sandbox.filesystem.disabled", "boolean", { strict, scopes: USER }],
  ["sandbox.ignoreViolations", "object", { old, strict }],
  ["sandbox.network", "object", { old, strict }],
  ["sandbox.network.allowAllUnixSockets", "boolean", { strict }],
  ["sandbox.network.allowedDomains", "strings", { strict }],
  ["sandbox.network.allowLocalBinding", "boolean", { old, strict }],
  ["sandbox.network.allowMachLookup", "strings", { strict }],
  ["sandbox.network.allowManagedDomainsOnly", "boolean", { strict, scopes: MANAGED }],
  ["sandbox.network.allowUnixSockets", "strings", { old, strict }],
  ["sandbox.network.deniedDomains", "strings", { strict }],
  ["sandbox.network.httpProxyPort", "number", { strict }],
  ["sandbox.network.socksProxyPort", "number", { strict }],
  ["sandbox.network.strictAllowlist", "boolean", { strict, scopes: USER }],
  ["sandbox.network.tlsTerminate", "object", { strict, scopes: USER }],
  ["sandbox.ripgrep", "object", { strict, scopes: USER }],
  ["sandbox.socatPath", "string", { scopes: MANAGED }],
  ["showClearContextOnPlanAccept", "boolean", { strict }],
  ["showThinkingSummaries", "boolean", { strict }],
  ["showTurnDuration", "boolean", { strict }],
  ["skillListingBudgetFraction", "number", { strict }],
  ["skillListingMaxDescChars", "number", { strict }],
  ["skillOverrides", "object", { strict, each: ["on", "name-only", "user-invocable-only", "off"] }],
  ["skipAutoPermissionPrompt", "boolean", { strict, scopes: USER }],
  ["skipDangerousModePermissionPrompt", "boolean", { strict, scopes: PERSONAL }],
  ["skipWebFetchPreflight", "boolean", { old, strict }],
  ["spellcheck", "object", { scopes: USER }],
  ["spinnerTipsEnabled", "boolean", { old, strict }],
  ["spinnerTipsOverride", "object"],
  ["spinnerVerbs", "object", { strict }],
  ["sshConfigs", "array", { strict, scopes: USER }],
  ["sshHostAllowlist", "strings", { scopes: MANAGED }],
  ["statusLine", "object", { old, strict }],
  ["statusLine.command", "string", { old, strict, required: true }],
  ["statusLine.hideVimModeIndicator", "boolean"],
  ["statusLine.padding", "number"],
  ["statusLine.refreshInterval", "number"],
  ["statusLine.type", ["command"], { old, strict, required: true }],
  ["strictKnownMarketplaces", "array", { strict, scopes: MANAGED, each: "object" }],
  ["strictPluginOnlyCustomization", "boolean or array", { scopes: MANAGED }],
  ["subagentStatusLine", "object"],
  ["switchModelsOnFlag", "boolean", { strict }],
  ["syncClaudeAiSkills", "boolean", { strict, scopes: PERSONAL }],
  ["syntaxHighlightingDisabled", "boolean", { strict }],
  ["teammateDefaultModel", "string", { scopes: GLOBAL }],
  ["teammateMode", ["in-process", "auto", "tmux", "iterm2"]],
  ["terminalProgressBarEnabled", "boolean", { strict }],
  ["terminalTitleFromRename", "boolean", { strict }],
  ["theme", "string"],
  ["tui", ["default", "fullscreen"], { strict }],
  ["ultracode", "boolean"],
  ["useAutoModeDuringPlan", "boolean", { strict, scopes: PERSONAL }],
  ["verbose", "boolean", { strict }],
  ["viewMode", ["default", "verbose", "focus"]],
  ["vimInsertModeRemaps", "object", { scopes: USER }],
  ["voice", "object", { strict }],
  ["voiceEnabled", "boolean", { strict }],
  ["wheelScrollAccelerationEnabled", "boolean", { strict }],
  ["workflowKeywordTriggerEnabled", "boolean", { strict }],
  ["workflowSizeGuideline", ["unrestricted", "small", "medium", "large"], { strict }],
  ["worktree", "object", { strict }],
  ["worktree.baseRef", ["fresh", "head"], { strict }],
  ["worktree.bgIsolation", ["worktree", "none"]],
  ["worktree.sparsePaths", "strings", { strict }],
  ["worktree.symlinkDirectories", "strings", { strict }],
  ["wslInheritsWindowsSettings", "boolean", { strict, scopes: MANAGED }],
];

/** Every documented settings key, by its path. */
export const SETTINGS_KEYS: ReadonlyMap<string, SettingsKey> = new Map(
  ROWS.map(([path, type, rest]) => [path, { path, type, ...rest }]),
);

/** Keys that the documentation leaves out, but that releases accept or wrote themselves. */
export const UNDOCUMENTED_KEYS: readonly string[] = [
  "defaultView",
  "feedbackSurveyState",
  "showMessageTimestamps",
  "todoFeatureEnabled",
];

/** What managed settings get in place of an invalid value, for the keys that are not simply dropped. */
export const MANAGED_FALLBACKS: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ["allowManagedHooksOnly", true],
  ["allowManagedMcpServersOnly", true],
  ["availableModels", []],
  ["disableCommandPluginSources", true],
  ["enforceAvailableModels", true],
]);

/** Where settings hold a command line, apart from hooks. */
export const COMMAND_SETTINGS: readonly (readonly string[])[] = [
  ...["statusLine", "subagentStatusLine", "fileSuggestion"].map((key) => [key, "command"]),
  ...["apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "otelHeadersHelper"].map((
    key,
  ) => [key]),
];
