const MB = 1024 * 1024;

/** How much Muster takes on. Each is far above real use, and keeps a run within seconds and a small heap. */
export const LIMITS = {
  /** Of one file. */
  fileBytes: 8 * MB,
  /** Of a YAML file, or of a Markdown file's frontmatter. */
  yamlCharacters: 100_000,
  /** In one JSON file. A marketplace, a record of `apply` and Claude Code's own `.claude.json` may have 25 times as many. */
  jsonValues: 20_000,
  /** Of lists and maps in JSON or YAML, of Markdown's lists and quotes, and of folders. */
  nesting: 100,
  /** In one YAML text, an alias counting as often as it is followed. */
  yamlAliases: 100,
  /** The `@` signs of one text, each of which may start an import. */
  mentions: 10_000,
  /** The `<!--` that follow a text's last `-->`. */
  openComments: 100,
  /** Of a hook's matcher that is a pattern. */
  matcherCharacters: 10_000,
  /** What one rule reports about one file. */
  findingsPerRule: 200,
  /** Files and folders that one run lists. */
  entries: 300_000,
  /** Of all the files that one run reads. */
  totalBytes: 128 * MB,
} as const;

/** A number of bytes for a message. */
export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
