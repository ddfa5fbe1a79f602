import os from "node:os";
import process from "node:process";
import { isRecord, positionAt, UsageError } from "../core/base/mod.ts";
import { isPluginFolder, type SessionOptions } from "../core/model/mod.ts";
import { Entry } from "../core/source/mod.ts";
import { parseJson } from "../core/syntax/mod.ts";
import type { Target } from "../core/tables/mod.ts";
import { isUserFolder, targetIn } from "../core/workspace/mod.ts";
import { type Command, headlessOption, platformOption, repeatable, type TargetFlags, targetOption } from "./command.ts";
import { managedFolder } from "./config_folder.ts";
import { absolute, disk, existingFolder } from "./disk.ts";
import { targetOptions } from "./installed.ts";
import { tellNotes } from "./terminal.ts";

/** The flags that describe a session, as parsed. */
export interface SessionFlags extends TargetFlags {
  pluginDir?: string[];
  addDir?: string[];
  agents?: string;
  agent?: string;
  settings?: string;
  home?: string;
  managed?: string;
}

/** Adds `--target`, `--platform` and the flags that describe a session. */
export function addSessionFlags(command: Command, agentHelp = "the agent that runs the main conversation"): Command {
  return command
    .addOption(targetOption())
    .addOption(platformOption())
    .addOption(headlessOption())
    .option("--plugin-dir <dir>", "load a plugin, as Claude Code's flag does (repeatable)", repeatable)
    .option("--add-dir <dir>", "add a working directory, as Claude Code's flag does (repeatable)", repeatable)
    .option("--agents <json>", "agents given on the command line: JSON, or a file that holds it")
    .option("--agent <name>", agentHelp)
    .option("--settings <file>", "extra settings: a file, or JSON")
    .option("--home <dir>", "the home directory to read user settings from (default: yours, or CLAUDE_CONFIG_DIR)")
    .option("--managed <dir>", "the folder that contains managed-settings.json (default: this system's)");
}

/** The session and target that a command line describes. A plugin folder as `dir` stands for `--plugin-dir`, and a copy of `~/.claude` for the user's own. */
export function readSessionFlags(dir: string, flags: SessionFlags): { session: SessionOptions; target: Target } {
  const cwd = Entry.open(disk, existingFolder(dir));
  const isUsers = cwd.name !== ".claude" && isUserFolder(cwd);
  const pluginDirs = [
    ...new Set([...!isUsers && isPluginFolder(cwd) ? [cwd.path] : [], ...(flags.pluginDir ?? []).map(existingFolder)]),
  ];
  const target = targetIn([cwd.path, ...pluginDirs].map((path) => cwd.at(path)), flags.target, targetOptions(flags));
  tellNotes(target.notes);
  const configDir = isUsers ? cwd.path : flags.home === undefined ? process.env.CLAUDE_CONFIG_DIR : undefined;
  const session: SessionOptions = {
    cwd: cwd.path,
    home: absolute(flags.home ?? os.homedir()),
    managed: managedFolder(flags.managed),
    pluginDirs,
    cwdIsPlugin: isPluginFolder(cwd),
    addDirs: flags.addDir?.map(existingFolder),
    agents: flags.agents === undefined ? undefined : jsonArgument("--agents", flags.agents).value,
    agent: flags.agent,
    settings: flags.settings === undefined ? undefined : jsonArgument("--settings", flags.settings).source,
    env: { ...process.env, CLAUDE_CONFIG_DIR: configDir && absolute(configDir) },
  };
  return { session, target };
}

/** Says why a session in a marketplace gets none of the plugins that lie there. */
export function noteMarketplace(dir: string, session: SessionOptions): void {
  if (session.pluginDirs?.length === 0 && disk.stat(`${session.cwd}/.claude-plugin/marketplace.json`)) {
    tellNotes([`${dir} is a marketplace. A session there loads none of its plugins; name one with --plugin-dir.`]);
  }
}

function jsonArgument(flag: string, argument: string): { source: string; value: Record<string, unknown> } {
  const inline = /^\s*[{[]/.test(argument);
  if (!inline && disk.stat(absolute(argument))?.kind !== "file") {
    throw new UsageError(`${flag} takes a JSON object or a file, and there is no file ${argument}`);
  }
  const { text, value, fault } = parseJson(inline ? argument : disk.read(absolute(argument)));
  if (fault) {
    throw new UsageError(`${flag} is not JSON: ${fault.what} on line ${positionAt(text, fault.extent.start).line}`);
  }
  if (!isRecord(value)) throw new UsageError(`${flag} must be a JSON object`);
  return { source: inline ? argument : absolute(argument), value };
}
