// What each key of a manifest, a marketplace and a server is for. The loaders say which keys there are.

type Meanings = Readonly<Record<string, string>>;

export const MANIFEST_MEANINGS: Meanings = {
  name: "The plugin's name: the first part of the id of each of its agents and skills.",
  version: "Raise it with every change, or installed copies stay as they are.",
  description: "What the plugin is for.",
  author: "Who wrote the plugin.",
  homepage: "The URL of the plugin's documentation.",
  repository: "The URL of the plugin's source.",
  license: "The plugin's license.",
  keywords: "Words by which to find the plugin.",
  agents: "The paths of agent files.",
  commands: "The paths of commands, or their definitions.",
  skills: "The paths of folders with skills.",
  hooks: "The paths of hooks files, or hooks by event.",
  mcpServers: "The paths of files with MCP servers, or servers by name.",
  lspServers: "The paths of files with language servers, or servers by name.",
  outputStyles: "The paths of output styles.",
  settings: "Settings that the plugin brings.",
  dependencies: "Other plugins that this one needs.",
  userConfig: "The options that the plugin asks its user for.",
  channels: "The plugin's MCP servers that send messages into a session.",
  defaultEnabled: "Whether the plugin is enabled once it is installed.",
  category: "The plugin's category in a marketplace.",
  id: "A key of a marketplace's entry, which has no effect.",
  source: "Where a marketplace gets the plugin: a path, or an object that names a type of source.",
  strict: "With `false`, the marketplace's entry defines the plugin, and not its plugin.json.",
  tags: "Words by which to find the plugin in a marketplace.",
};

export const PERSON_MEANINGS: Meanings = {
  name: "The name of the person or team.",
  email: "Their email address.",
  url: "Their website.",
};

export const OPTION_MEANINGS: Meanings = {
  type: "What kind of value the option takes.",
  title: "The option's label.",
  description: "The option's help text.",
  sensitive: "Hides the value, and keeps it out of settings files.",
  required: "The option cannot be left empty.",
  multiple: "The option takes a list.",
  min: "The lowest number that the option takes.",
  max: "The highest number that the option takes.",
  default: "The value that the option has until it is set.",
  options: "The values to choose from.",
};

export const MARKETPLACE_MEANINGS: Meanings = {
  name: "The marketplace's name, which follows the `@` in a plugin's id.",
  owner: "Who looks after the marketplace.",
  plugins: "The plugins that it offers.",
  description: "What the marketplace is for.",
  version: "The version of the marketplace.",
  metadata: "Further facts about the marketplace.",
  pluginRoot: "The folder from which a source that is a bare name is taken.",
};

export const SOURCE_MEANINGS: Meanings = {
  source: "The type of source.",
  repo: "The repository on GitHub, as `owner/repo`.",
  url: "The URL of the repository or archive.",
  path: "The plugin's folder in the repository.",
  package: "The package's name.",
  command: "The command that gives the plugin's folder.",
  ref: "The branch or tag.",
  sha: "The commit, with all 40 characters.",
};

export const SERVER_MEANINGS: Meanings = {
  mcpServers: "MCP servers by name.",
  type: "How Claude Code talks to the server. Default: `stdio`.",
  command: "The program that is the server.",
  args: "The program's arguments.",
  env: "Environment variables for the program.",
  url: "The server's address.",
  headers: "Headers for every request.",
  headersHelper: "A command that prints headers.",
  oauth: "How to sign in to the server.",
  timeout: "The milliseconds that a call of a tool may take.",
  alwaysLoad: "Loads the server's tools at the start, and not through tool search.",
  extensionToLanguage: "The language of each file extension that the server handles.",
  initializationOptions: "Options that the server gets when it starts.",
  settings: "The server's own settings.",
  transport: "How Claude Code talks to the server.",
  workspaceFolder: "The folder that the server works on.",
  startupTimeout: "The milliseconds that the server may take to start.",
  shutdownTimeout: "The milliseconds that the server may take to stop.",
  maxRestarts: "How often the server is restarted.",
  restartOnCrash: "Whether the server is restarted after a crash.",
  diagnostics: "Whether Claude is given the server's diagnostics after an edit.",
};
