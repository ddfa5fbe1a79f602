import type { Setup } from "../../core/queries/verify/run.ts";
import { SLOT } from "./phrases.ts";

/** The two places in which each file is tried. */
export const PLACES = ["project", "plugin"] as const;

export type Place = typeof PLACES[number];

const PLUGIN = "p";

/** Slots keep four digits, since a name's length can matter. */
export const FIRST_SLOT = 7000;

/** Where a batch's project and plugin lie, under `/case`. */
export const FOLDERS: Readonly<Record<Place, string>> = { project: "project/.claude/agents", plugin: "plug" };

/** A file with its slot filled in. */
export function filled(text: string, index: number): string {
  return text.replaceAll(SLOT, String(FIRST_SLOT + index));
}

/** The path of a batch's file under `/case`. In the plugin its folder puts the slot into the id, whatever its name. */
export function pathOf(place: Place, index: number): string {
  return filled(`${FOLDERS[place]}/${place === "plugin" ? `agents/${SLOT}/file` : SLOT}.md`, index);
}

/** The file that an id comes from, as far as the id shows it. */
export function traced(id: string): { readonly place: Place; readonly index?: number } {
  const slot = /[7-9]\d{3}/.exec(id)?.[0];
  return {
    place: id.startsWith(`${PLUGIN}:`) ? "plugin" : "project",
    index: slot ? Number(slot) - FIRST_SLOT : undefined,
  };
}

/** One session that has each file as a project agent and as a plugin agent. */
export function setupFor(texts: readonly string[]): Setup & { readonly files: Readonly<Record<string, string>> } {
  const agents = texts.flatMap((text, index) => PLACES.map((place) => [pathOf(place, index), filled(text, index)]));
  const manifest = [`${FOLDERS.plugin}/.claude-plugin/plugin.json`, JSON.stringify({ name: PLUGIN })];
  return {
    files: Object.fromEntries([manifest, ...agents]),
    args: ["--plugin-dir", `/case/${FOLDERS.plugin}`],
    env: { ENABLE_TOOL_SEARCH: "false" },
    raw: true,
    timeoutSec: 240,
  };
}
