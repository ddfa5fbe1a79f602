import { existsSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

/** The variables of a process. */
export type Variables = Readonly<Record<string, string | undefined>>;

/** The shell in which Claude Code runs a hook's command on this machine. */
export interface HookShell {
  readonly isPowerShell: boolean;
  /** The program and its arguments, which the command follows. */
  readonly argv: readonly string[];
}

/** The name under which variables hold the PATH. On Windows it is usually `Path`. */
export function pathName(env: Variables): string {
  return "PATH" in env ? "PATH" : Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
}

/** `sh`, or on Windows Git Bash, else PowerShell 7, else Windows PowerShell. */
export function hookShell(env: Variables, platform: string = process.platform): HookShell {
  if (platform !== "win32") return { isPowerShell: false, argv: ["sh", "-c"] };
  const holding = (program: string): string[] =>
    (env[pathName(env)] ?? "").split(";").filter((folder) => folder && existsSync(join(folder, program)));
  // Git for Windows puts its cmd/ on the PATH, and its own terminal puts mingw64/bin there.
  const besideGit = holding("git.exe").flatMap((folder) =>
    ["..", "../.."].map((up) => join(folder, up, "bin/bash.exe"))
  );
  const bash = [env.CLAUDE_CODE_GIT_BASH_PATH, ...besideGit].find((path) => path && existsSync(path));
  if (bash) return { isPowerShell: false, argv: [bash, "-c"] };
  const program = holding("pwsh.exe").length > 0 ? "pwsh.exe" : "powershell.exe";
  // The execution policy is set as current releases set it.
  return {
    isPowerShell: true,
    argv: [program, "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-Command"],
  };
}
