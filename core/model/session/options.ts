/** How a session is started. Paths are absolute, or relative to `cwd`. */
export interface SessionOptions {
  /** The working directory. Default: `/`. */
  readonly cwd?: string;
  /** The folder that stands for `~`. Default: none, so no user files. */
  readonly home?: string;
  /** The folder of managed policy, such as `/etc/claude-code`. Default: none. */
  readonly managed?: string;
  /** As `--plugin-dir`. */
  readonly pluginDirs?: readonly string[];
  /** `cwd` is only there to name a plugin, so its `.mcp.json` is not read as a project's too. Default: `false`. */
  readonly cwdIsPlugin?: boolean;
  /** As `--add-dir`. */
  readonly addDirs?: readonly string[];
  /** As `--agents`, already parsed: definitions by name. */
  readonly agents?: Readonly<Record<string, unknown>>;
  /** As `--agent`. */
  readonly agent?: string;
  /** As `--settings`: a path, or JSON text. */
  readonly settings?: string;
  /** The shell's variables. `CLAUDE_CONFIG_DIR` among them takes the place of `~/.claude`. Default: none. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}
