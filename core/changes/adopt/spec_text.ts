import { SCHEMA_FILE } from "../../generate/spec/json_schema.ts";
import { Document, isMap, isScalar, parseDocument } from "../../syntax/yaml.ts";
import type { SpecKeys } from "./plugin_keys.ts";

/** The keys in the order in which they are written. One with a comment starts a paragraph. */
const COMMENTS: Readonly<Record<string, string>> = {
  format: "",
  name: "",
  version: "",
  description: "",
  owner: "",
  marketplace: "The marketplace that lists the plugin. Muster does not generate its marketplace.json.",
  target: "The Claude Code releases that the team runs. Derived files are written to work on all of them.",
  platforms: "Where the team works. windows covers a machine with Git Bash and one without.",
  limits: "How deep subagents can nest, and how many run concurrently. Both apply to every agent of a session.",
  deny: "Permission rules. In Agent(...), * matches any text and is expanded to the exact ids.",
  ask: "",
  allow: "",
  env: "Environment variables for every session.",
  settings: "Any other settings, for both files in settings/.",
  managed: "Settings for settings/managed.json alone.",
  mcp: "MCP servers, for .mcp.json. Add `agents` to a server to say who may call it.",
  guard: "relay: when one subagent's report is pasted into another's prompt, log records it and enforce refuses it.",
  hooks: "The team's own hooks, in Claude Code's format. They are merged into hooks/hooks.json.",
  hooksFile: "The other keys of hooks/hooks.json.",
  manifest: "Keys of plugin.json, which override the derived ones. null leaves a key out.",
};

const HEADER = `# yaml-language-server: $schema=./${SCHEMA_FILE}
# The spec of this plugin. plugin.json, hooks/hooks.json, the guard and the policy in settings/ are derived from it.
`;

const LAYOUT = { lineWidth: 0, aliasDuplicateObjects: false };

/** The text of a spec. `existing` is a `muster.yaml` with only the keys of `check`; they stay, with their comments. */
export function specText(keys: SpecKeys, existing?: string): string {
  const document: Document = existing === undefined ? new Document({}) : parseDocument(existing.replace(/^\ufeff/, ""));
  if (isMap(document.contents)) document.contents.flow = false;
  for (const [key, comment] of Object.entries(COMMENTS)) {
    if (keys[key] === undefined) continue;
    const pair = document.createPair(key, keys[key], LAYOUT);
    if (comment && isScalar(pair.key)) Object.assign(pair.key, { spaceBefore: true, commentBefore: ` ${comment}` });
    if (document.has(key)) document.set(key, keys[key]);
    else document.add(pair);
  }
  return HEADER + document.toString(LAYOUT);
}
