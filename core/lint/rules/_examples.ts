/** Where a plugin's manifest lies. */
export const MANIFEST = ".claude-plugin/plugin.json";

/** Where a project's shared settings lie. */
export const SETTINGS = ".claude/settings.json";

/** A JSON file for an example. */
export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** A Markdown file with these lines of frontmatter. */
export function markdown(...frontmatter: string[]): string {
  return `---\n${frontmatter.join("\n")}\n---\nReview the change yourself. Do not delegate.\n`;
}

/** An agent that no rule reports, with more frontmatter if given. */
export function agent(name: string, ...more: string[]): string {
  const tools = more.some((line) => line.startsWith("tools:")) ? [] : ["tools: Read, Grep"];
  return markdown(`name: ${name}`, "description: Reviews a change.", ...tools, ...more);
}

/** The files of a plugin named `kit`. */
export function plugin<T>(files: Readonly<Record<string, T>>): Record<string, T | string> {
  return { [MANIFEST]: json({ name: "kit" }), ...files };
}

/** The value of a `hooks` key with one command. */
export function hook(event: string, command: string, matcher?: string): Record<string, unknown> {
  return { [event]: [{ matcher, hooks: [{ type: "command", command }] }] };
}
