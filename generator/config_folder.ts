import os from "node:os";
import process from "node:process";
import { absolute } from "./disk.ts";

/** The folder of the user's own Claude Code files. `--home` outranks `CLAUDE_CONFIG_DIR`. */
export function configFolder(home: string | undefined): string {
  return absolute((home === undefined && process.env.CLAUDE_CONFIG_DIR) || `${home ?? os.homedir()}/.claude`);
}
