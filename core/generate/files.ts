/** Text by path, relative to a plugin's folder and with forward slashes. */
export type Files = Readonly<Record<string, string>>;

/** Files to write, and what the person should know about them. */
export interface Output {
  /** The text of each file, by its path in the plugin. */
  readonly files: Files;
  /** What the spec asks for and some release of the target cannot give. */
  readonly notes: readonly string[];
}

/** A value as the text of a JSON file. */
export function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Replaces each `{{key}}` of a template in one pass, so that a value is never read as a template. */
export function fill(template: string, values: Readonly<Record<string, string | number>>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (mark, key: string) => String(values[key] ?? mark));
}
