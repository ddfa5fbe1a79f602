import { SPEC_FILE } from "../generate/spec/spec.ts";
import { hasManifest, isPluginFolder } from "../model/plugins/plugin_folder.ts";
import { foldersFrom } from "../model/subfolders.ts";
import type { Entry } from "../source/entry.ts";

// Nothing marks a copy of `~/.claude` or a plugin with no manifest, so these tell them by what they hold.

const COMPONENT_FOLDERS = ["agents", "commands", "skills", "rules", "output-styles"];
const MANAGED_FILES = ["managed-settings.json", "managed-settings.d", "managed-mcp.json"];

/** What a program or another tool's project has at its root. */
const CODE_PROJECT =
  /^(src|lib|app|AGENTS\.md|package\.json|pyproject\.toml|requirements\.txt|setup\.py|go\.mod|Cargo\.toml|pom\.xml)$/;

const SHELL_FILE = /^\.(bashrc|bash_profile|zshrc|zshenv|zprofile)$/;

/** `.claude` as dotfile managers spell it. */
const DOT_CLAUDE = /^(\w+_)?dot[-_]?claude$|^claude\.symlink$|^_claude$/;

// Matched as text, so that a file with a syntax error is still recognised.
const CLAUDE_SETTINGS =
  /claude-code-settings|"(statusLine|enabledPlugins|extraKnownMarketplaces|outputStyle|alwaysThinkingEnabled)"\s*:|"permissions"\s*:\s*\{\s*"(allow|ask|deny|defaultMode|additionalDirectories)"|"hooks"\s*:\s*\{\s*"[A-Z]|"(ANTHROPIC|CLAUDE_CODE)_\w+"\s*:/;

/** Whether a folder is what an administrator installs as managed configuration. */
export function isManagedFolder(folder: Entry): boolean {
  return folder.name !== ".claude" && folder.children.some(({ name }) => MANAGED_FILES.includes(name));
}

/** Whether a folder that a person named is their `~/.claude`, or a repository that they keep as that. */
export function isUserFolder(folder: Entry): boolean {
  if (folder.name === ".claude") return isInHome(folder);
  if (folder.at(".claude-plugin").stat || folder.at(SPEC_FILE).text?.match(/^name:/m)) return false;
  const settings = folder.at("settings.json").text;
  const hasInstructions = folder.at("CLAUDE.md").isFile;
  const components = COMPONENT_FOLDERS.map((name) => folder.at(name)).filter(({ isFolder }) => isFolder);
  if (DOT_CLAUDE.test(folder.name)) return settings !== undefined || hasInstructions || components.length > 0;
  if (settings !== undefined && hasInstructions && components.length > 0 && !isCodeProject(folder)) return true;
  if (folder.at("hooks/hooks.json").isFile) return false;
  if (settings !== undefined) return CLAUDE_SETTINGS.test(settings) && !/^\.(?!claude)/.test(folder.name);
  // A plugin's CLAUDE.md never loads, so one beside agents suggests that they are a person's own.
  return hasInstructions && !isCodeProject(folder) && !folder.at(".claude").stat && holdsAgent(folder.at("agents"));
}

/** Whether a folder somewhere in a repository of dotfiles becomes `~/.claude`. */
export function isUserFolderInDotfiles(folder: Entry): boolean {
  return (/^\.?claude(-code|-config)?$/.test(folder.name) || DOT_CLAUDE.test(folder.name)) && isUserFolder(folder);
}

/** Whether a folder in a copy of `~/.claude` is where Claude Code keeps the plugins that it has fetched. */
export function holdsFetchedPlugins({ name, parent }: Entry): boolean {
  return (name === "cache" || name === "marketplaces") && parent?.name === "plugins" && isUserFolder(parent.parent!);
}

/** Whether the checked folder is a plugin. Other programs have an `agents/` folder too, so that alone may not do. */
export function isPluginRoot(folder: Entry): boolean {
  if (hasManifest(folder)) return true;
  if (!isPluginFolder(folder) || isUserFolder(folder)) return false;
  if (folder.at("hooks/hooks.json").isFile || folder.at("skills").children.some((each) => each.at("SKILL.md").isFile)) {
    return true;
  }
  if (isCodeProject(folder) || folder.at("CLAUDE.md").isFile) return false;
  const files = ["agents", "commands"].flatMap((name) => filesBelow(folder.at(name)));
  return holdsAgent(folder.at("agents")) || files.every(({ name }) => /\.md$|^\./i.test(name));
}

// GNU Stow keeps `~/.claude` as `claude/.claude`, with nothing but dotfiles beside it.
function isInHome(folder: Entry): boolean {
  if (folder.children.every(({ name }) => name === "settings.local.json")) return false;
  const { name, children } = folder.parent!;
  if (children.some((child) => SHELL_FILE.test(child.name))) return true;
  return /^(claude(-code)?|home)$/.test(name) && children.every((child) => /^\.(?!git$|mcp\.json$)/.test(child.name));
}

function isCodeProject({ children }: Entry): boolean {
  return children.some(({ name }) => CODE_PROJECT.test(name));
}

function holdsAgent(folder: Entry): boolean {
  return filesBelow(folder).some((file) =>
    file.name.endsWith(".md") && /^\W*---[^]*\ndescription:/.test(file.text ?? "")
  );
}

function filesBelow(folder: Entry): Entry[] {
  return [...foldersFrom(folder)].flatMap(({ children }) => children).filter(({ isFolder }) => !isFolder);
}
