import { spawnSync } from "node:child_process";
import process from "node:process";
import { UsageError } from "../core/base/mod.ts";
import type { Platform, TargetOptions } from "../core/tables/mod.ts";
import type { TargetFlags } from "./command.ts";

/** What `claude --version` prints, or `undefined` when Claude Code does not run here. */
export function installedVersion(): string | undefined {
  // On Windows npm installs `claude.cmd`, which only a shell can start.
  const options = { encoding: "utf8", timeout: 20_000, shell: process.platform === "win32" } as const;
  const { status, stdout } = spawnSync("claude", ["--version"], options);
  return status === 0 ? stdout : undefined;
}

/** The platform that Muster runs on. */
export const THIS_PLATFORM: Platform = process.platform === "win32"
  ? "windows"
  : process.platform === "darwin"
  ? "macos"
  : "linux";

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

/** The options for the target that a command line describes. */
export function targetOptions(flags: TargetFlags): TargetOptions {
  return { ...thisMachine, platforms: flags.platform, headless: flags.headless };
}
