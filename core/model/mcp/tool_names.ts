import type { Plugin } from "../plugins/plugin.ts";
import type { Server } from "../servers/written.ts";

/** A name as it is spelt inside a tool's name. */
export function spelledForTools(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}

/** What the server part of a tool's name starts with, for every server of a plugin. */
export function pluginPrefix({ name }: Pick<Plugin, "name">): string {
  return `plugin_${spelledForTools(name)}_`;
}

/** The SERVER in `mcp__SERVER__TOOL`. */
export function serverPart({ name, plugin }: Server): string {
  return (plugin ? pluginPrefix(plugin) : "") + spelledForTools(name);
}

/** The server parts of the `mcp__` names in a text, with their offsets. */
export function serverMentions(text: string): { server: string; index: number }[] {
  return [...text.matchAll(/(?<=\bmcp__)[\w-]+?(?=__|[^\w-]|$)/g)].map(({ 0: server, index }) => ({ server, index }));
}
