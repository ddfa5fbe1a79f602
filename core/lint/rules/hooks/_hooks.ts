import { textAt } from "../../../base/values.ts";
import type { Entry } from "../../../source/entry.ts";
import { type HookCommand, readExecCommand, readShellCommand, type Script } from "../../../syntax/command.ts";
import type { JsonPath } from "../../../syntax/json.ts";
import { perRelease, type Release } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite, scriptFile, type WrittenHandler } from "../../../workspace/hook_sites.ts";
import { hook, json, plugin, SETTINGS } from "../_examples.ts";

/** A handler of type `command`. */
export interface CommandHook extends HookCommand, WrittenHandler {
  /** The path of its `command`. */
  readonly linePath: JsonPath;
  readonly line: string;
}

/** The command handlers of a site. */
export const commandHooks: (site: HookSite, release: Release) => readonly CommandHook[] = perRelease((
  site: HookSite,
  release,
) =>
  hooksAt(site, release).handlers.flatMap((written) => {
    const { handler, path } = written;
    const line = textAt(handler, "command");
    if (handler.type !== "command" || line === undefined) return [];
    const command = Array.isArray(handler.args)
      ? readExecCommand([line, ...handler.args.map((word) => typeof word === "string" ? word : "")])
      : readShellCommand(handler.shell === "powershell" ? "" : line);
    return [{ ...command, ...written, linePath: [...path, "command"], line }];
  })
);

/** The scripts that a site starts from its own plugin, project or `~/.claude`, whether or not they are there. */
export function startedScripts(site: HookSite, release: Release): { hook: CommandHook; script: Script; file: Entry }[] {
  return commandHooks(site, release).flatMap((hook) =>
    hook.scripts.flatMap((script) => {
      const file = scriptFile(site, script);
      return file ? [{ hook, script, file }] : [];
    })
  );
}

/** Only a checkout proves that a file or an executable bit is absent. A copy may just have lost it. */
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

/** An example: a project whose settings have one handler, by default a command on PreToolUse for Bash. */
export function withHandler(
  handler: object,
  event = "PreToolUse",
  matcher = event === "PreToolUse" ? "Bash" : undefined,
): Record<string, string> {
  return { [SETTINGS]: json({ hooks: { [event]: [{ matcher, hooks: [{ type: "command", ...handler }] }] } }) };
}

/** An example: a plugin whose PreToolUse hook runs this shell script. */
export function withScript(...lines: string[]): Record<string, string> {
  return guarded(SOUND_COMMAND, { "hooks/check.sh": `#!/bin/sh\n${lines.join("\n")}\n` });
}

/** For examples: a command that starts on every release, and its script. */
export const SOUND_COMMAND = 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/check.sh"';
export const SOUND_SCRIPT = { "hooks/check.sh": "#!/bin/sh\ncat >/dev/null\n" } as const;
