import { type Edit, replace } from "../../../base/edit.ts";
import { once } from "../../../base/once.ts";
import type { Extent } from "../../../base/position.ts";
import { isRecord, textAt, valueAt } from "../../../base/values.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { frontmatterGroups, type HookGroup, writtenGroups } from "../../../model/hooks/hooks.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { fieldExtent, writtenField } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import { type HookCommand, readExecCommand, readShellCommand, type Script } from "../../../syntax/command.ts";
import type { JsonPath } from "../../../syntax/json.ts";
import { perRelease, type Release } from "../../../tables/releases/release.ts";
import { agentSubjects } from "../../../workspace/agents.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { hook, json, plugin } from "../_examples.ts";

/** A place where hooks are written: a JSON file, or the frontmatter of a project's agent. */
export interface HookSite {
  readonly file: Entry;
  readonly plugin?: Plugin;
  readonly project?: Entry;
  /** The variables that the file itself sets. */
  readonly env?: unknown;
  groups(release: Release): readonly HookGroup[];
  extent(path: JsonPath): Extent | undefined;
  /** The edit that sets a string, where its place is known exactly. */
  rewrite(path: JsonPath, text: string): Edit | undefined;
}

/** A handler of type `command`. */
export interface CommandHook extends HookCommand {
  readonly group: HookGroup;
  readonly handler: Readonly<Record<string, unknown>>;
  readonly path: JsonPath;
  /** The path of its `command`. */
  readonly linePath: JsonPath;
  readonly line: string;
}

/** Every place in a workspace that has hooks. A plugin's agents are left out: their hooks never run. */
export const hookSites: (workspace: Workspace) => readonly HookSite[] = once((workspace: Workspace) => [
  ...workspace.hookFiles.filter((hookFile) => writtenGroups(hookFile).length > 0).map((hookFile): HookSite => ({
    file: hookFile.file,
    plugin: hookFile.plugin,
    project: workspace.settingsFiles.find(({ file }) => file === hookFile.file)?.project,
    env: valueAt(hookFile.json.value, "env"),
    groups: () => writtenGroups(hookFile),
    extent: hookFile.json.valueExtent,
    rewrite: (path, text) => replace(hookFile.json.valueExtent(path), JSON.stringify(text)),
  })),
  ...agentSubjects(workspace).filter(({ file, tree }) => !tree.plugin && writtenField(file, "hooks"))
    .map((subject): HookSite => ({
      file: subject.file,
      project: subject.tree.folder,
      groups: (release) => frontmatterGroups(loaded(subject, release)?.fields.get("hooks")),
      extent: () => fieldExtent(subject.file, "hooks"),
      rewrite: () => undefined,
    })),
]);

/** The command handlers of a site. */
export const commandHooks: (site: HookSite, release: Release) => readonly CommandHook[] = perRelease((
  site: HookSite,
  release,
) =>
  site.groups(release).flatMap((group) =>
    group.handlers.flatMap((handler, index) => {
      const line = textAt(handler, "command");
      if (!isRecord(handler) || handler.type !== "command" || line === undefined) return [];
      const path = [...group.path, "hooks", index];
      const command = Array.isArray(handler.args)
        ? readExecCommand([line, ...handler.args.map((word) => typeof word === "string" ? word : "")])
        : readShellCommand(handler.shell === "powershell" ? "" : line);
      return [{ ...command, group, handler, path, linePath: [...path, "command"], line }];
    })
  )
);

/** The scripts that a site starts from its own plugin or project, whether or not they are there. */
export function startedScripts(site: HookSite, release: Release): { hook: CommandHook; script: Script; file: Entry }[] {
  const folders = { CLAUDE_PLUGIN_ROOT: site.plugin?.folder, CLAUDE_PROJECT_DIR: site.project };
  return commandHooks(site, release).flatMap((hook) =>
    hook.scripts.flatMap((script) => {
      const folder = script.root ? folders[script.root] : site.project;
      return folder ? [{ hook, script, file: folder.at(script.path) }] : [];
    })
  );
}

/** Only a checkout proves that a file or an executable bit is absent. Pasted and unpacked files may just have lost it. */
export function isInCheckout(file: Entry): boolean {
  return [...file.upwards()].some((folder) => folder.isFolder && folder.at(".git").stat !== undefined);
}

/** An example: a plugin in a checkout, with one PreToolUse command. */
export function guarded(command: string, files: Readonly<Record<string, string>> = {}): Record<string, string> {
  return plugin({
    ".git/HEAD": "ref: refs/heads/main\n",
    "hooks/hooks.json": json({ hooks: hook("PreToolUse", command, "Bash") }),
    ...files,
  });
}

/** For examples: a command that starts on every release, and its script. */
export const SOUND_COMMAND = 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/check.sh"';
export const SOUND_SCRIPT = { "hooks/check.sh": "#!/bin/sh\ncat >/dev/null\n" } as const;
