import type { Role } from "./config.ts";

/** The text of `delegation.md` as the model gets it: a line `{{roles}}` becomes the menu of roles. */
export function delegationRules(text: string, roles: readonly Role[]): string {
  const menu = roles.map(({ id, summary }) => summary ? `- ${id}: ${summary}` : `- ${id}`);
  return text.split(/\r?\n/).flatMap((line) => line.trim() === "{{roles}}" ? menu : [line]).join("\n").trim();
}

/** The first sentence of a description, on one line. */
export function firstSentence(description: string): string {
  const paragraph = description.trim().split(/\n\s*\n/)[0].replace(/\s+/g, " ").trim();
  return /^.*?(?:(?<!\b(?:e\.g|i\.e|vs))[.!?](?= \P{Ll}|$)|[。！？])/u.exec(paragraph)?.[0] ?? paragraph;
}
