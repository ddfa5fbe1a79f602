import { type Edit, replace } from "../base/edit.ts";
import { once } from "../base/once.ts";
import { isWithin } from "../base/path.ts";
import type { Extent } from "../base/position.ts";
import { asText, isRecord, valueAt } from "../base/values.ts";
import { loaded } from "../model/agents/agent.ts";
import type { ConfigFolder } from "../model/config_folder.ts";
import { agentHookText, skillHookText } from "../model/hooks/frontmatter_hooks.ts";
import type { HookText } from "../model/hooks/hook_file.ts";
import { type HookGroup, writtenGroups } from "../model/hooks/hooks.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import { fieldExtent, writtenField } from "../model/written_fields.ts";
import { containing } from "../model/parsed.ts";
import type { Entry } from "../source/entry.ts";
import type { Script } from "../syntax/command.ts";
import type { JsonPath } from "../syntax/json.ts";
import { perRelease, type Release } from "../tables/releases/release.ts";
import { agentSubjects } from "./agents.ts";
import type { Workspace } from "./workspace.ts";

/** A place where hooks are written: a JSON file, or the frontmatter of an agent, skill or command. */
export interface HookSite {
  readonly file: Entry;
  readonly kind: "json" | "agent" | "skill" | "command";
  readonly plugin?: Plugin;
  /** The folder that holds it, outside a plugin. */
  readonly config?: ConfigFolder;
  /** What `CLAUDE_PLUGIN_ROOT` is for its hooks. A skill outside a plugin gets its own folder. */
  readonly pluginRoot?: Entry;
  text(release: Release): HookText | undefined;
}

/** A site's hooks as one release parses the file, whether or not it then loads them. */
export interface SiteHooks {
  readonly groups: readonly HookGroup[];
  readonly handlers: readonly WrittenHandler[];
  value(path: JsonPath): unknown;
  extent(path: JsonPath): Extent | undefined;
  /** The edit that sets a string or a number. */
  rewrite(path: JsonPath, value: string | number): Edit | undefined;
}

/** One handler of a group. */
export interface WrittenHandler {
  readonly group: HookGroup;
  readonly handler: Readonly<Record<string, unknown>>;
  readonly path: JsonPath;
}

/** Every place in a workspace that has hooks. A plugin's agents are left out: their hooks never run. */
export const hookSites: (workspace: Workspace) => readonly HookSite[] = once((workspace: Workspace) => {
  function site(file: Entry, kind: HookSite["kind"], plugin: Plugin | undefined, text: HookSite["text"]): HookSite {
    const config = plugin
      ? undefined
      : workspace.configFolders.findLast(({ folder }) => isWithin(folder.path, file.path));
    return {
      file,
      kind,
      plugin,
      config,
      text,
      pluginRoot: plugin?.folder ?? (kind === "skill" ? file.parent : undefined),
    };
  }
  const hasField = ({ file }: { file: Entry }): boolean =>
    namesHooks(file) && writtenField(file, "hooks") !== undefined;
  return [
    ...workspace.hookFiles.filter(({ plugin, json }) => plugin || valueAt(json.value, "hooks"))
      .map((hookFile) => site(hookFile.file, "json", hookFile.plugin, () => hookFile)),
    ...agentSubjects(workspace).filter((subject) => !subject.tree.plugin && hasField(subject)).map((subject) =>
      site(subject.file, "agent", undefined, (release) => {
        const agent = loaded(subject, release);
        return agent && agentHookText(agent);
      })
    ),
    ...workspace.skillFiles.filter(hasField)
      .map((skill) => site(skill.file, skill.kind, skill.plugin, (release) => skillHookText(skill, release))),
  ];
});

/** The file that a script's path leads to, if that is in the site's own plugin, project or `~/.claude`. */
export function scriptFile(
  { pluginRoot, config }: Pick<HookSite, "pluginRoot" | "config">,
  { root, path }: Pick<Script, "root" | "path">,
): Entry | undefined {
  if (root !== "HOME") return (root === "CLAUDE_PLUGIN_ROOT" ? pluginRoot : config?.project)?.at(path);
  return config?.scope === "user" && path.startsWith(".claude/")
    ? config.folder.at(path.slice(".claude/".length))
    : undefined;
}

/** What is written at a site. */
export const hooksAt: (site: HookSite, release: Release) => SiteHooks = perRelease((site: HookSite, release) => {
  const text = site.text(release);
  const groups = text ? writtenGroups(text) : [];
  return {
    groups,
    handlers: groups.flatMap((group) =>
      group.handlers.flatMap((handler, index) =>
        isRecord(handler) ? [{ group, handler, path: [...group.path, "hooks", index] }] : []
      )
    ),
    value: (path) => valueAt(text?.json.value, ...path),
    // Baselines know an agent's findings by this line.
    extent: (path) => site.kind === "agent" ? fieldExtent(site.file, "hooks") : text?.json.valueExtent(path),
    rewrite(path, value) {
      const extent = text?.json.valueExtent(path);
      const old = asText(valueAt(text?.json.value, ...path));
      const written = extent && site.file.text?.slice(extent.start, extent.end);
      // YAML has other spellings, and aliases, that an edit cannot follow.
      const isExact = site.kind === "json" || [old, `'${old}'`, JSON.stringify(old)].includes(written ?? "");
      return extent && isExact ? replace(extent, JSON.stringify(value)) : undefined;
    },
  };
});

const namesHooks = containing("\nhooks");
