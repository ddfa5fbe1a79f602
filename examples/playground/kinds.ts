// The kinds of file that Muster reads. As in Claude Code, a file's path decides its kind.
import type { SAMPLES } from "./samples.ts";

/** What a text is, wherever it lies. */
export type Format = keyof typeof SAMPLES;

/** A format in one place. */
export interface Kind {
  readonly format: Format;
  readonly label: string;
  readonly scope: "project" | "plugin" | "user" | "managed" | "any";
  /** Where a new one goes. `PLUGIN/` stands for a plugin's folder, `SPEC/` for that of a muster.yaml, and `NAME` for its own name. */
  readonly place: string;
  /** For a plugin's file, the first group is the plugin's folder. */
  readonly pattern: RegExp;
}

export const HOME = "~/";
export const MANAGED = "/etc/claude-code/";
export const DEFAULT_PLUGIN = "my-plugin/";

const COMPONENTS = [
  ["skill", "skill", "skills/NAME/SKILL.md", "skills/.+/SKILL\\.md"],
  ["agent", "agent", "agents/NAME.md", "agents/.+\\.md"],
  ["command", "command", "commands/NAME.md", "commands/.+\\.md"],
  ["style", "output style", "output-styles/NAME.md", "output-styles/.+\\.md"],
] as const;

const kind = (scope: Kind["scope"], format: Format, label: string, place: string, pattern: string): Kind => (
  { scope, format, label, place, pattern: new RegExp(`^${pattern}$`) }
);
const IN_FOLDER = "(?:[^~/][^/]*/(?:[^/]+/)*)?";
/** A plugin's folder is not hidden, and may be the top. */
const IN_PLUGIN = "((?:[^~/.][^/]*/)*?)";

export const OTHER: Kind = kind("any", "other", "a script, or another file", "NAME.txt", ".*");

/** The first whose pattern matches a path is its kind. */
export const KINDS: readonly Kind[] = [
  kind(
    "project",
    "settings",
    "a project's settings.json",
    ".claude/settings.json",
    `${IN_FOLDER}\\.claude/settings\\.json`,
  ),
  kind(
    "project",
    "settings",
    "a project's settings.local.json",
    ".claude/settings.local.json",
    `${IN_FOLDER}\\.claude/settings\\.local\\.json`,
  ),
  ...COMPONENTS.map(([format, noun, place, pattern]) =>
    kind("project", format, `a project's ${noun}`, `.claude/${place}`, `${IN_FOLDER}\\.claude/${pattern}`)
  ),
  kind("project", "mcp", "a project's .mcp.json", ".mcp.json", "\\.mcp\\.json"),
  kind("project", "instructions", "a project's CLAUDE.md", "CLAUDE.md", `${IN_FOLDER}CLAUDE(?:\\.local)?\\.md`),
  kind("project", "instructions", "a project's AGENTS.md", "AGENTS.md", `${IN_FOLDER}AGENTS\\.md`),
  kind("project", "rule", "a project's rule", ".claude/rules/NAME.md", `${IN_FOLDER}\\.claude/rules/.+\\.md`),
  kind(
    "plugin",
    "manifest",
    "a plugin's plugin.json",
    "PLUGIN/.claude-plugin/plugin.json",
    `${IN_PLUGIN}\\.claude-plugin/plugin\\.json`,
  ),
  ...COMPONENTS.map(([format, noun, place, pattern]) =>
    kind("plugin", format, `a plugin's ${noun}`, `PLUGIN/${place}`, IN_PLUGIN + pattern)
  ),
  kind("plugin", "hooks", "a plugin's hooks.json", "PLUGIN/hooks/hooks.json", `${IN_PLUGIN}hooks/hooks\\.json`),
  kind("plugin", "mcp", "a plugin's .mcp.json", "PLUGIN/.mcp.json", `${IN_PLUGIN}\\.mcp\\.json`),
  kind("plugin", "lsp", "a plugin's .lsp.json", "PLUGIN/.lsp.json", `${IN_PLUGIN}\\.lsp\\.json`),
  kind("plugin", "settings", "a plugin's settings.json", "PLUGIN/settings.json", "([^~/.][^/]*/)settings\\.json"),
  kind(
    "user",
    "settings",
    "a user's settings.json",
    `${HOME}.claude/settings.json`,
    `${HOME}\\.claude/settings\\.json`,
  ),
  ...COMPONENTS.map(([format, noun, place, pattern]) =>
    kind("user", format, `a user's ${noun}`, `${HOME}.claude/${place}`, `${HOME}\\.claude/${pattern}`)
  ),
  kind("user", "instructions", "a user's CLAUDE.md", `${HOME}.claude/CLAUDE.md`, `${HOME}\\.claude/CLAUDE\\.md`),
  kind(
    "managed",
    "settings",
    "managed settings",
    `${MANAGED}managed-settings.json`,
    `${MANAGED}managed-settings(?:\\.d/[^/]+)?\\.json`,
  ),
  kind("managed", "mcp", "managed MCP servers", `${MANAGED}managed-mcp.json`, `${MANAGED}managed-mcp\\.json`),
  kind(
    "any",
    "marketplace",
    "a marketplace.json",
    ".claude-plugin/marketplace.json",
    `${IN_FOLDER}\\.claude-plugin/marketplace\\.json`,
  ),
  kind("plugin", "spec", "a muster.yaml", "PLUGIN/muster.yaml", `${IN_PLUGIN}muster\\.yaml`),
  kind("any", "tests", "a muster.test.yaml", "SPEC/muster.test.yaml", `${IN_FOLDER}muster\\.test\\.yaml`),
  OTHER,
];

export function kindOf(path: string): Kind {
  return KINDS.find(({ pattern }) => pattern.test(path)) ?? OTHER;
}

/** The folder of the plugin that a path is in, with its slash, if the path is that of a plugin's file. */
export function pluginFolderOf(path: string): string | undefined {
  const { scope, pattern } = kindOf(path);
  return scope === "plugin" ? pattern.exec(path)![1] : undefined;
}

/** Where a text of some kind goes among other files. That path is taken if there can be only one such file. */
export function pathFor({ place, format }: Kind, text: string, others: readonly string[]): string {
  const written = /^name: *["']?(\w[\w-]{0,63})["']? *$/m.exec(text)?.[1];
  const name = written ?? (format === "other" ? "untitled" : format);
  const plugin = others.map(pluginFolderOf).find((folder) => folder !== undefined) ?? DEFAULT_PLUGIN;
  const spec = others.find((path) => kindOf(path).format === "spec");
  const named = (name: string): string =>
    place.replace(
      /PLUGIN\/|SPEC\/|NAME/g,
      (part) => part === "NAME" ? name : part === "PLUGIN/" ? plugin : spec ? pluginFolderOf(spec)! : "",
    );
  const names = [name, ...others.map((_, index) => `${name}-${index + 2}`)];
  return names.map(named).find((path) => !others.includes(path)) ?? named(name);
}
