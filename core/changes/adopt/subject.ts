import { UsageError } from "../../base/errors.ts";
import { isWithin, relative } from "../../base/path.ts";
import { code, listed } from "../../base/text.ts";
import { DEFAULT_NAME, nameFault, usableName } from "../../generate/spec/name.ts";
import { type Plugin, pluginAt } from "../../model/plugins/plugin.ts";
import { hasManifest, isPluginFolder } from "../../model/plugins/plugin_folder.ts";
import type { Entry } from "../../source/entry.ts";
import { specIn } from "../../workspace/stated_target.ts";
import { discover } from "../../workspace/workspace.ts";
import { TEMPORARY_FILE } from "../plan.ts";
import { offerOf } from "./offer.ts";

/** The options that only a project takes. */
export interface ProjectOptions {
  /** The new plugin's folder, relative to the project. Default: its name. */
  readonly into?: string;
  /** The new plugin's name. Default: its folder's, else `team-kit`. */
  readonly name?: string;
  /** Whether the project's agents move into the plugin. Default: false. */
  readonly move?: boolean;
}

/** The plugin that gets a spec, and the project that it is made for, if it is new. */
export interface Subject {
  readonly plugin: Plugin;
  readonly project?: Entry;
}

/** Tells a plugin from a project. A folder that is both is a plugin. */
export function subjectIn(folder: Entry, options: ProjectOptions): Subject {
  const listing = offerOf(folder)?.listing;
  if (specIn(folder) || isPluginFolder(folder) || listing) {
    const flag = (["move", "into", "name"] as const).find((key) => options[key]);
    if (flag) {
      throw new UsageError(`--${flag} is for a project; ${folder.path} is a plugin, which keeps its name and files`);
    }
    // With no manifest, an installed plugin goes by the name in its listing.
    return { plugin: listing?.name && !hasManifest(folder) ? { folder, name: listing.name } : pluginAt(folder) };
  }
  const project = folder.name === ".claude" ? folder.parent! : folder;
  if (project.at(".claude").isFolder) return { project, plugin: pluginFor(project, options) };
  const below = discover(folder).plugins.map((plugin) => relative(folder.path, plugin.folder.path));
  const advice = below.length > 0
    ? `name a plugin's folder, such as ${listed(below.slice(0, 3), "or")}`
    : "`muster init` starts a new plugin";
  throw new UsageError(`${folder.path} is neither a plugin nor a project with a .claude/ folder; ${advice}`);
}

function pluginFor(project: Entry, { into, name }: ProjectOptions): Plugin {
  const fault = name !== undefined && nameFault(name);
  if (fault) throw new UsageError(fault);
  const folder = project.at(into ?? name ?? DEFAULT_NAME);
  const inside = relative(project.path, folder.path);
  const way = [...folder.upwards()].slice(0, inside.split("/").length);
  const isApart = isWithin(project.path, folder.path) && !/^(\.claude|\.git|)(\/|$)/.test(inside);
  if (!isApart || way.some(({ stat }) => stat?.link)) {
    throw new UsageError(`the plugin needs a real folder of its own inside the project, not ${code(into ?? inside)}`);
  }
  const spec = specIn(folder);
  if (spec && name !== undefined && name !== spec.name) {
    throw new UsageError(
      `${folder.path} already contains the plugin ${code(spec.name)}; choose another folder with --into`,
    );
  }
  const isFree = !folder.stat ||
    folder.isFolder && folder.children.every(({ name }) => TEMPORARY_FILE.test(name));
  if (!spec && !isFree) {
    throw new UsageError(`${folder.path} already exists; choose another folder for the plugin with --into`);
  }
  return { folder, name: spec?.name ?? name ?? usableName(folder.name) };
}

/** Whether a folder is a plugin or a project itself, whatever marketplace it also holds. */
export function isSubject(folder: Entry): boolean {
  return specIn(folder) !== undefined || isPluginFolder(folder) || offerOf(folder)?.listing !== undefined ||
    folder.at(".claude").isFolder;
}
