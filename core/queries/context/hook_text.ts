import { groupBy } from "../../base/values.ts";
import { CONFIG_FILE, isGuardConfig } from "../../guard/config.ts";
import { delegationRules } from "../../guard/delegation.ts";
import type { LeftOut, Part, Parts } from "../../model/context/part.ts";
import { sessionHooks } from "../../model/hooks/session_hooks.ts";
import { jsonOf } from "../../model/parsed.ts";
import type { Plugin } from "../../model/plugins/plugin.ts";
import type { Surroundings } from "../../model/session/effective/context.ts";
import type { Entry } from "../../source/entry.ts";
import { firesFor, readMatcher } from "../../syntax/matcher.ts";
import { sessionStartText } from "../../tables/gates/guard.ts";
import type { Release } from "../../tables/releases/release.ts";

/** What `SessionStart` hooks print. Only the text of Muster's guard is known: `unmeasured` holds the other hooks' files. */
export function startUpHookText(session: Surroundings, release: Release): Parts & { readonly unmeasured: Entry[] } {
  const { loaded, turnedOff } = sessionHooks(session, release);
  const atStartUp = [...loaded.map((hook) => ({ ...hook, by: undefined })), ...turnedOff]
    .filter(({ event }) => event === "SessionStart")
    .filter(({ matcher }) => firesFor(readMatcher(matcher, release), "startup") !== false);
  const parts: Part[] = [];
  const leftOut: LeftOut[] = [];
  const unmeasured: Entry[] = [];
  for (const [file, groups] of groupBy(atStartUp, ({ file }) => file)) {
    const [{ plugin, by }] = groups;
    const handlers = groups.flatMap(({ handlers }) => handlers);
    const guard = plugin && handlers.some(startsGuard) ? guardText(plugin) : undefined;
    const obstacle = by
      ? `\`${by}\` turns the plugin's hooks off`
      : plugin && !release.read(sessionStartText) && "what a plugin's hook prints does not reach the model";
    if (obstacle) {
      if (guard) leftOut.push({ name: guard.name, file: guard.file, reason: obstacle });
      continue;
    }
    if (guard) {
      const printedAgain = groups.some(({ matcher, handlers }) =>
        handlers.some(startsGuard) && firesFor(readMatcher(matcher, release), "compact") !== false
      );
      parts.push({ ...guard, printedAgain });
    }
    if (file && (!guard || !handlers.every(startsGuard))) unmeasured.push(file);
  }
  return { parts, leftOut, unmeasured };
}

function startsGuard(handler: unknown): boolean {
  return /hooks\/guard\.(sh|mjs)/.test(JSON.stringify(handler));
}

function guardText(plugin: Plugin): Part | undefined {
  const config = jsonOf(plugin.folder.at(`hooks/${CONFIG_FILE}`))?.value;
  if (!isGuardConfig(config)) return undefined;
  const file = plugin.folder.at("delegation.md");
  return { name: `delegation rules of ${plugin.name}`, file, text: delegationRules(file.text ?? "", config.roles) };
}
