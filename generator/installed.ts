import { spawnSync } from "node:child_process";
import process from "node:process";
import { UsageError } from "../core/base/mod.ts";
import type { TargetOptions } from "../core/tables/mod.ts";

/** What `claude --version` prints, or `undefined` when Claude Code does not run here. */
export function installedVersion(): string | undefined {
  // On Windows npm installs `claude.cmd`, which only a shell can start.
  const options = { encoding: "utf8", timeout: 20_000, shell: process.platform === "win32" } as const;
  const { status, stdout } = spawnSync("claude", ["--version"], options);
  return status === 0 ? stdout : undefined;
}

/** Lets a target be `installed`. */
export const thisMachine: TargetOptions = {
  installed() {
    const output = installedVersion();
    if (output !== undefined) return output;
    throw new UsageError(
      `the target "installed" needs Claude Code, but "claude --version" did not run; name a version`,
    );
  },
};
