import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { UsageError } from "../../core/base/mod.ts";
import type { Setup } from "../../core/queries/mod.ts";
import { hasWine } from "./wine.ts";

/** The options of bubblewrap that every run has: no network, no variables, and of this machine only its programs. */
export const ISOLATION: readonly string[] = [
  ...["--unshare-all", "--die-with-parent", "--new-session", "--clearenv", "--uid", "1000", "--gid", "1000"],
  ...["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives"].flatMap((at) => ["--ro-bind-try", at, at]),
  // What was installed by hand, such as another Claude Code, stays out.
  ...["--tmpfs", "/usr/local", "--tmpfs", "/tmp", "--proc", "/proc", "--dev", "/dev"],
];

const IN_CI = "or run it in CI on Linux";

/** Throws a `UsageError` that says what to do when this machine cannot run a release in a sandbox. */
export function requireSandbox(): void {
  if (process.platform !== "linux") {
    throw new UsageError(`releases run only inside bubblewrap, which needs Linux. Use a Linux machine, ${IN_CI}.`);
  }
  if (!onPath("bwrap")) {
    throw new UsageError(
      `releases run only inside bubblewrap. Install it (on Debian or Ubuntu: apt-get install bubblewrap), ${IN_CI}.`,
    );
  }
  const { status, stderr } = spawnSync("bwrap", [...ISOLATION, "/bin/true"], { encoding: "utf8" });
  if (status !== 0) {
    throw new UsageError(
      `bubblewrap cannot make a sandbox here (${stderr.trim()}). It needs unprivileged user namespaces, which ` +
        `containers and AppArmor often forbid: allow them, ${IN_CI}.`,
    );
  }
}

/** What this machine lacks for a run at a terminal or on Windows, and how to get it. */
export function lackFor({ terminal, platform }: Setup): string | undefined {
  if (platform === "windows" && !hasWine()) return "Wine is not set up (run `muster verify --setup-windows` once)";
  if (terminal && !fs.existsSync("/usr/bin/tmux")) return "tmux is not installed (apt-get install tmux)";
}

/** The file of a runtime that this machine has, past any shim of a version manager or of npm. */
export function runtimeBinary(name: "node" | "deno" | "bun"): string | undefined {
  const running = process.versions.deno ? "deno" : process.versions.bun ? "bun" : "node";
  if (name === running) return process.execPath;
  // Where there is no Node, Deno and Bun may stand in for it.
  const ask = `${name !== "node"} || !(process.versions.deno || process.versions.bun) ? process.execPath : ""`;
  const args = name === "deno" ? ["eval", "-p", ask] : ["-p", ask];
  return onPath(name) && spawnSync(name, args, { encoding: "utf8" }).stdout?.trim() || undefined;
}

/** The file that the `PATH` gives for a name, or else one of some more folders. */
export function onPath(name: string, more: readonly string[] = []): string | undefined {
  return [...(process.env.PATH ?? "").split(path.delimiter), ...more].map((folder) => path.join(folder, name))
    .find((file) => path.isAbsolute(file) && fs.existsSync(file));
}
