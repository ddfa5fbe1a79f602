import type { Context, FileKind } from "../context.ts";
import type { SlotOf } from "../terms.ts";
import { agentSlot, RULE, skillSlot, styleSlot } from "./frontmatter.ts";
import { HOOKS_FILE } from "./hooks.ts";
import { MANIFEST, MARKETPLACE } from "./manifests.ts";
import { LSP_SERVERS, MCP_FILE, PLUGIN_MCP_FILE } from "./servers.ts";
import { PLUGIN_SETTINGS, settingsSlot } from "./settings.ts";
import { SPEC, TESTS } from "./spec.ts";

const ROOTS: Readonly<Record<FileKind, (context: Context) => SlotOf>> = {
  agent: agentSlot,
  skill: skillSlot,
  command: skillSlot,
  rule: () => RULE,
  style: styleSlot,
  settings: ({ scope }) => settingsSlot(scope!),
  pluginSettings: () => PLUGIN_SETTINGS,
  manifest: () => MANIFEST,
  marketplace: () => MARKETPLACE,
  hooks: () => HOOKS_FILE,
  mcp: ({ plugin }) => plugin ? PLUGIN_MCP_FILE : MCP_FILE,
  lsp: () => LSP_SERVERS,
  spec: () => SPEC,
  tests: () => TESTS,
  other: () => ({}),
};

/** What a file holds at its top. */
export function rootSlot(context: Context): SlotOf {
  return ROOTS[context.kind](context);
}
