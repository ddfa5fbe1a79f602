// What the Windows build runs on: Wine with its libraries from Debian, some programs for Windows, and a Wine prefix.
import fs from "node:fs";
import path from "node:path";
import { WINE_HOME } from "../../core/queries/mod.ts";
import { cacheFolder } from "./cache.ts";

/** The part of the prefix that is too big to copy for each run. */
const BULK = "prefix/drive_c/windows";

/** The variables by which Wine finds its parts inside the sandbox. */
export const WINE_ITSELF = {
  WINEPREFIX: "/prefix",
  WINELOADER: "/usr/lib/wine/wine64",
  WINESERVER: "/usr/lib/wine/wineserver64",
  WINEDEBUG: "-all",
} as const;

/** Where the system lies once it is set up. */
export function wineFolder(): string {
  return path.join(cacheFolder(), "wine");
}

/** The prefix is made last, and appears whole. */
export function hasWine(): boolean {
  return fs.existsSync(path.join(wineFolder(), "prefix"));
}

/** Options of bubblewrap that put a system's programs and libraries in the place of this machine's. */
export function systemMounts(system: string): string[] {
  const libraries = ["bin", "lib", "lib64"].flatMap((name) => ["--ro-bind", `${system}/usr/${name}`, `/${name}`]);
  return ["--ro-bind", `${system}/usr`, "/usr", ...libraries];
}

/** The start of a command line that runs a program for Windows, in a sandbox that has the mounts of {@link mountWine}. */
export const UNDER_WINE: readonly string[] = [
  // Only Wine sees the other system: the scripted model, git and tmux need this machine's libraries.
  ...["bwrap", "--die-with-parent", "--dev-bind", "/", "/", ...systemMounts("/wine")],
  // Wine would start a script for sh as a program of Linux, which Windows cannot do.
  ...["--tmpfs", "/usr/bin", "--tmpfs", "/bin", WINE_ITSELF.WINELOADER],
];

/** Node for Windows, as the start of a command line. */
export const WINDOWS_NODE: readonly string[] = [...UNDER_WINE, "/programs/node/node.exe"];

/** Gives one run its own copy of the prefix, in `scratch`, and returns the options of bubblewrap that mount it all. */
export function mountWine(scratch: string): string[] {
  const system = fs.realpathSync(wineFolder());
  const prefix = path.join(scratch, "prefix");
  const filter = (file: string): boolean => file !== path.join(system, BULK);
  fs.cpSync(path.join(system, "prefix"), prefix, { recursive: true, verbatimSymlinks: true, filter });
  // Claude Code's own files stay where CLAUDE_CONFIG_DIR says.
  const home = path.join(scratch, "case/home");
  fs.cpSync(home, path.join(prefix, WINE_HOME.replace("C:", "drive_c")), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (file) => !file.startsWith(path.join(home, ".claude")),
  });
  fs.writeFileSync(path.join(scratch, "run/fonts.conf"), "<fontconfig/>\n");
  return [
    ...["--ro-bind", system, "/wine", "--ro-bind", path.join(system, "programs"), "/programs"],
    ...["--bind", prefix, "/prefix", "--ro-bind", path.join(system, BULK), `/${BULK}`],
    ...["--ro-bind", path.join(scratch, "case/managed"), "/prefix/drive_c/Program Files/ClaudeCode"],
  ];
}

/** The variables of a run on Windows, where the sandbox's root is the drive Z. */
export function wineVariables(gitBash: boolean = false): Record<string, string> {
  return {
    ...WINE_ITSELF,
    // Without these two, Wine fills the standard error with complaints.
    XDG_RUNTIME_DIR: "/tmp",
    FONTCONFIG_FILE: "/run/fonts.conf",
    WINEPATH: String.raw`Z:\programs\node;Z:\programs\pwsh\powershell`,
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    // A release starts PowerShell for each call and hook, and these make it start sooner.
    DOTNET_EnableDiagnostics: "0",
    DOTNET_EnableWriteXorExecute: "0",
    DOTNET_MultiCoreJitNoProfileGather: "1",
    DOTNET_TieredPGO: "0",
    DOTNET_gcConcurrent: "0",
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    CLAUDE_CONFIG_DIR: String.raw`Z:\case\home\.claude`,
    ...gitBash && { CLAUDE_CODE_GIT_BASH_PATH: String.raw`Z:\programs\bash\Library\usr\bin\bash.exe` },
  };
}
