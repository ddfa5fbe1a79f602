import { pluginTextEscaped } from "../../tables/gates/listings.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type Agent, declaredTools } from "./agent.ts";

/** An agent as the model reads of it in the list of agents. */
export interface Told {
  readonly id: string;
  readonly description: string;
  /** Joined by commas. `null` for an agent whose listing names no tool. */
  readonly tools: string | null;
}

const INVISIBLE = /[\u00ad\u200b\u202a-\u202e\u2060\ufeff]/g;
const SPARED_TAG = /<(\/?)(example|commentary)>/g;

/** What the list of agents says of one. `undefined` when its id keeps it off the list. */
export function toldOf(agent: Agent, release: Release): Told | undefined {
  const { id, description, scope } = agent;
  const tools = declaredTools(agent) ?? [];
  const told = (description: string, tools: string[]): Told => ({ id, description, tools: tools.join(", ") || null });
  const asName = (text: string): string => escaped(text.replace(INVISIBLE, " ").replace(/\p{Cc}+/gu, " "));
  const isPlain = escaped(description) === description && [id, ...tools].every((name) => asName(name) === name);
  if (scope !== "plugin" || isPlain || !release.read(pluginTextEscaped)) return told(description, tools);
  return asName(id) === id ? told(escaped(description), tools.map(asName)) : undefined;
}

function escaped(text: string): string {
  // These tags stay, as long as every one of them is closed in order.
  const open: string[] = [];
  const isNested = [...text.matchAll(SPARED_TAG)].every(([, closes, tag]) =>
    closes ? open.pop() === tag : open.push(tag)
  );
  const signs = isNested && open.length === 0 ? /<(?!\/?(?:example|commentary)>)/g : /</g;
  return text.replace(INVISIBLE, "").replace(signs, "&lt;");
}
