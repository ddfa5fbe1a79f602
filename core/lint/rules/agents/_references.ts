import { type Fix, replace, unsafeFix } from "../../../base/edit.ts";
import type { Extent } from "../../../base/position.ts";
import { code } from "../../../base/text.ts";
import { idIndex, idsMeantBy, suggestId } from "../../../model/agents/lookup.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { hasManifest } from "../../../model/plugins/plugin_folder.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { BUILTIN_IDS, knownIds } from "../../../workspace/agents.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Severity } from "../../rule.ts";

const firstPart = (id: string): string => id.split(":", 1)[0];
const byFirstPart = idIndex(firstPart);

/** A name that matches no agent. */
export interface Miss {
  /** `error` when the name plainly stands for an agent here; `warning` when it may be one that Muster cannot see. */
  readonly severity: Severity;
  /** The full id that was most likely meant. */
  readonly meant?: string;
  /** The name can stand for no other agent here. */
  readonly certain?: boolean;
  /** Only a file that is not here could say whether the name is right: an agent's, or a manifest that names the plugin. */
  readonly isAbsence: boolean;
}

/**
 * What to say of a name that a lookup did not find. A session can have agents from a person's own folder and from other
 * plugins, so a name under the prefix of a plugin that is not here is not reported.
 */
export function diagnoseName(
  name: string,
  from: Plugin | undefined,
  workspace: Workspace,
  release: Release,
): Miss | undefined {
  const all = knownIds(workspace, release);
  const under = (prefix: string): string[] => byFirstPart(all, firstPart(prefix)).filter((id) => id.startsWith(prefix));
  const near = from ? [...under(`${from.name}:`), ...BUILTIN_IDS] : all;
  const [evident, rival] = idsMeantBy(name, near);
  if (evident !== undefined) {
    const isAbsence = name.includes(":") &&
      workspace.plugins.some((plugin) => evident.startsWith(`${plugin.name}:`) && !hasManifest(plugin.folder));
    return { severity: "error", meant: evident, certain: rival === undefined, isAbsence };
  }
  if (!name.includes(":")) {
    return {
      severity: "warning",
      isAbsence: true,
      // A search of every id, which a caller that drops warnings must not pay for.
      get meant(): string | undefined {
        return suggestId(name, near) ?? suggestId(name, all);
      },
    };
  }
  const prefix = name.slice(0, name.indexOf(":") + 1);
  if (!workspace.plugins.some((plugin) => `${plugin.name}:` === prefix)) return undefined;
  const meant = suggestId(name, under(prefix));
  return { severity: meant === undefined ? "warning" : "error", meant, isAbsence: true };
}

/** What to write instead. `spell` puts the id into the form that the place needs. */
export function missHelp({ meant, severity }: Miss, spell: (id: string) => string = (id) => id): string {
  const elsewhere = "if the agent is defined outside these files, nothing is wrong";
  if (meant === undefined) return `use an id that \`muster agents\` lists; ${elsewhere}`;
  return severity === "error" ? `write ${code(spell(meant))}` : `did you mean ${code(spell(meant))}? Or, ${elsewhere}`;
}

/** The fix that writes the full id, as `spell` puts it, when there is no doubt about it. */
export function missFix({ meant, certain }: Miss, extent: Extent, spell: (id: string) => string): Fix | undefined {
  return certain ? unsafeFix(replace(extent, spell(meant!))) : undefined;
}
