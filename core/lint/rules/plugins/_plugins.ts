import { once } from "../../../base/once.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import type { Entry } from "../../../source/entry.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** A plugin, with the place of its manifest as the file. */
export interface PluginSubject {
  readonly file: Entry;
  readonly plugin: Plugin;
}

/** Every plugin of a workspace. */
export function pluginSubjects({ plugins }: Workspace): PluginSubject[] {
  return plugins.map(subjectOf);
}

const subjectOf = once((plugin: Plugin): PluginSubject => ({ file: readManifest(plugin.folder).file, plugin }));
