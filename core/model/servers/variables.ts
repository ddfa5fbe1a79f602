import { entriesOf, itemsOf, textAt, valueAt } from "../../base/values.ts";
import type { JsonPath } from "../../syntax/json.ts";
import { pluginDataExpanded, projectDirExpanded } from "../../tables/gates/mcp.ts";
import type { Release } from "../../tables/releases/release.ts";
import { optionNames } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { Server } from "./written.ts";

/** A value of a server's configuration in which variables are expanded. */
export interface Expandable {
  /** From the configuration. */
  readonly path: JsonPath;
  readonly text: string;
}

/** Something that looks like a variable, and that the server gets as it is written. */
export interface Unexpanded extends Expandable {
  /**
   * - `env-prefix`: `${env:NAME}`. `editor`: another program's variable, such as `${input:key}`.
   * - `shell`: `$NAME` or `%NAME%`. `operator`: a shell operator other than `:-`. `nested`: a variable as a default.
   * - `plugin-only`: a plugin's variable outside one. `too-new`: one that a later release expands.
   * - `default-wins`: a plugin's variable with a default. `undeclared`: an option that the plugin does not have.
   */
  readonly kind:
    | "env-prefix"
    | "editor"
    | "shell"
    | "operator"
    | "nested"
    | "plugin-only"
    | "too-new"
    | "default-wins"
    | "undeclared";
  /** The variable's name. */
  readonly name: string;
}

// A `$` inside a word is more often part of a password, and `%2F` part of a URL.
const REFERENCE = /\$\{[^}]{1,200}\}|\{env:\w+\}|(?<![\w$\\])\$[A-Z][A-Z\d_]{2,}\b|%[A-Z][A-Z_]{2,}[A-Z\d_]*%/g;
const EDITOR_VARIABLE = /^(workspace(Folder|Root)\w*|userHome|pathSeparator|extensionPath|__dirname)$/;
const SHELL = /^(sh|bash|zsh|dash|fish|cmd|pwsh|powershell|wsl|ssh)(\.exe)?$/i;

/** Text with `${NAME}` and `${NAME:-default}` replaced. A variable that has no value stays as it is written. */
export function expand(text: string, valueOf: (name: string) => string | undefined): string {
  return text.replace(
    /\$\{(\w+)(?::-([^}]{0,2000}))?\}/g,
    (whole, name, fallback) => valueOf(name) ?? fallback ?? whole,
  );
}

/** The values of a configuration in which variables are expanded. */
export function expandablesOf(config: unknown): Expandable[] {
  const paths: JsonPath[] = [
    ["command"],
    ...itemsOf(valueAt(config, "args")).map((_, index) => ["args", index]),
    ["url"],
    ...["env", "headers"].flatMap((key) => entriesOf(valueAt(config, key)).map(([name]) => [key, name])),
  ];
  return paths.flatMap((path) => {
    const text = textAt(config, ...path);
    return text === undefined ? [] : [{ path, text }];
  });
}

/** What a release leaves unexpanded in a server, whatever the environment holds. `text` is the reference. */
export function unexpandedIn({ config, plugin }: Server, release: Release): Unexpanded[] {
  const values = expandablesOf(config);
  const shellAt = values.findIndex(({ path, text }) =>
    (path[0] === "command" || path[0] === "args") && SHELL.test(text.split(/[\\/]/).at(-1)!)
  );
  return values.flatMap(({ path, text: value }, index) => {
    const reachesShell = shellAt >= 0 && index > shellAt && path[0] === "args";
    return [...new Set(value.match(REFERENCE))].flatMap((text) => {
      const name = /^\W+(?:(?:env|localEnv|input|config|command):|user_config\.|secrets\.)?([\w-]*?\w)(?![\w])/
        .exec(text)?.[1] ?? "";
      const kind = kindOf(text, name, plugin, release);
      const isLeftToShell = kind === "shell" || kind === "operator" || kind === "nested" ||
        name === "CLAUDE_PROJECT_DIR";
      return kind && !(reachesShell && isLeftToShell) ? [{ path, text, kind, name }] : [];
    });
  });
}

function kindOf(
  text: string,
  name: string,
  plugin: Plugin | undefined,
  release: Release,
): Unexpanded["kind"] | undefined {
  if (/^\$?\{(env|localEnv):/.test(text)) return "env-prefix";
  if (!text.startsWith("${")) return "shell";
  if (/^\$\{(\{|(input|config|command):(?!-))/.test(text)) return "editor";
  if (text.startsWith("${user_config.")) {
    return !plugin
      ? "plugin-only"
      : optionNames(plugin).includes(text.slice("${user_config.".length, -1).split(":-")[0])
      ? undefined
      : "undeclared";
  }
  const rest = text.slice(2 + name.length, -1);
  if (rest.startsWith(":-")) {
    if (rest.includes("${")) return "nested";
    return plugin && /^CLAUDE_PLUGIN_(ROOT|DATA)$/.test(name) ? "default-wins" : undefined;
  }
  if (rest !== "") return /^(:|[-=?+])/.test(rest) ? "operator" : undefined;
  if (EDITOR_VARIABLE.test(name)) return "editor";
  if (!/^CLAUDE_(PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)$/.test(name)) return undefined;
  if (!plugin) return "plugin-only";
  if (name === "CLAUDE_PLUGIN_ROOT") return undefined;
  return release.read(name === "CLAUDE_PLUGIN_DATA" ? pluginDataExpanded : projectDirExpanded) ? undefined : "too-new";
}
