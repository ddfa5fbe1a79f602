import { CONFIG_FILE, isGuardConfig } from "../../guard/config.ts";
import { delegationRules } from "../../guard/delegation.ts";
import type { HookFile } from "../../model/hooks/hook_file.ts";
import { activeGroups, pluginHookFiles } from "../../model/hooks/hooks.ts";
import { jsonOf } from "../../model/parsed.ts";
import type { Surroundings } from "../../model/session/effective/context.ts";
import { setting } from "../../model/settings/settings.ts";
import type { Entry } from "../../source/entry.ts";
import { firesFor, readMatcher } from "../../syntax/matcher.ts";
import { sessionStartText } from "../../tables/gates/guard.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { LeftOut, Part, Parts } from "./part.ts";

/** What `SessionStart` hooks print. Only the text of Muster's guard is known: `unmeasured` holds the other hooks' files. */
export function startUpHookText(session: Surroundings, release: Release): Parts & { readonly unmeasured: Entry[] } {
  const managed = session.settings.filter(({ layer }) => layer === "managed");
  const allOff = setting(managed, "disableAllHooks") === true;
  const managedOnly = setting(session.settings, "disableAllHooks") === true ||
    setting(managed, "allowManagedHooksOnly") === true;
  const hookFiles: HookFile[] = [
    ...(allOff ? [] : managedOnly ? managed : session.settings).flatMap(({ file, json }) =>
      file ? [{ file, json }] : []
    ),
    ...session.plugins.flatMap((plugin) => pluginHookFiles(plugin)),
  ];
  const parts: Part[] = [];
  const leftOut: LeftOut[] = [];
  const unmeasured: Entry[] = [];
  for (const hookFile of hookFiles) {
    const handlers = activeGroups(hookFile, release)
      .filter(({ event }) => event === "SessionStart")
      .filter(({ matcher }) => firesFor(readMatcher(matcher, release), "startup") !== false)
      .flatMap(({ handlers }) => handlers);
    if (handlers.length === 0) continue;
    const guard = handlers.some(startsGuard) ? guardText(hookFile) : undefined;
    const obstacle = !hookFile.plugin
      ? undefined
      : allOff || managedOnly
      ? "settings turn the plugin's hooks off"
      : !release.read(sessionStartText) && "what a plugin's hook prints does not reach the model";
    if (obstacle) {
      if (guard) leftOut.push({ name: guard.name, file: guard.file, reason: obstacle });
      continue;
    }
    if (guard) parts.push(guard);
    if (!guard || !handlers.every(startsGuard)) unmeasured.push(hookFile.file);
  }
  return { parts, leftOut, unmeasured };
}

function startsGuard(handler: unknown): boolean {
  return /hooks\/guard\.(sh|mjs)/.test(JSON.stringify(handler));
}

function guardText({ plugin }: HookFile): Part | undefined {
  const config = plugin && jsonOf(plugin.folder.at(`hooks/${CONFIG_FILE}`))?.value;
  if (!plugin || !isGuardConfig(config)) return undefined;
  const file = plugin.folder.at("delegation.md");
  return { name: `delegation rules of ${plugin.name}`, file, text: delegationRules(file.text ?? "", config.roles) };
}
