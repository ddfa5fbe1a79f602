import os from "node:os";
import process from "node:process";
import { absolute } from "./disk.ts";

/** The folder of the user's own Claude Code files. `--home` outranks `CLAUDE_CONFIG_DIR`. */
export function configFolder(home: string | undefined): string {
  return absolute((home === undefined && process.env.CLAUDE_CONFIG_DIR) || `${home ?? os.homedir()}/.claude`);
}

const MANAGED_FOLDERS: Readonly<Record<string, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:/Program Files/ClaudeCode",
};

/** The folder of managed settings: the one that `--managed` names, else this system's. */
export function managedFolder(given: string | undefined): string {
  return absolute(given ?? MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code");
}
