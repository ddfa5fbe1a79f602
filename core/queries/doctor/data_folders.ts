import { join } from "../../base/path.ts";
import { entriesOf, valueAt } from "../../base/values.ts";
import { installId } from "../../generate/spec/repository.ts";
import type { Spec } from "../../generate/spec/spec.ts";
import type { SettingsLayer } from "../../model/settings/settings.ts";

/**
 * The folders that Claude Code may have given a plugin as `CLAUDE_PLUGIN_DATA`: one for `--plugin-dir`, one for the
 * plugin's own marketplace, and one for each marketplace that settings name it in. See the case `guard/data-folder`.
 */
export function dataFolders(spec: Spec, pluginsFolder: string, layers: readonly SettingsLayer[]): string[] {
  const { name } = spec;
  const enabled = layers.flatMap(({ json }) => entriesOf(valueAt(json.value, "enabledPlugins")))
    .map(([id]) => id).filter((id) => id.startsWith(`${name}@`));
  return [...new Set([`${name}@inline`, installId(spec), ...enabled])]
    .map((id) => join(pluginsFolder, "data", id.replace(/[^\w-]/g, "-")));
}
