import { code } from "../../../base/text.ts";
import { itemsOf, textAt, valueAt } from "../../../base/values.ts";
import type { Entry } from "../../../source/entry.ts";
import { readExecCommand, readShellCommand } from "../../../syntax/command.ts";
import { windowsOnly } from "../../../syntax/portability.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import { COMMAND_SETTINGS } from "../../../tables/settings_keys.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { commandHooks } from "../hooks/_hooks.ts";
import { serverSubjects, withServer } from "../mcp/_servers.ts";
import type { Explanation } from "./_obstacles.ts";
import { hasTwinFor, soleShellOf } from "./_pairs.ts";

/** A command of a hook, a server or a setting. */
interface Launch extends Pick<Problem, "extent"> {
  /** How a message starts, such as "This hook". */
  readonly label: string;
  /** Its program, and the words up to its script. */
  readonly opening: readonly string[];
}

interface Launcher {
  readonly file: Entry;
  launches(release: Release): Launch[];
}

export const commandNeedsWindows: Rule<Launcher> = {
  id: "command-needs-windows",
  title: "Command starts on Windows alone",
  severity: "warning",
  platforms: ["windows"],
  summary: "A shared hook, server or helper that is written for Windows, where the team also works on Linux or macOS.",
  why: "`cmd`, `powershell` and `.exe` files exist only on Windows, as do drive letters, network paths and folders " +
    "that a backslash separates. Local settings and files that Git ignores are not reported, nor is a hook that " +
    "has another for Linux and macOS beside it, or sees only the PowerShell tool.",
  bad: withServer({ command: "cmd", args: ["/c", "npx", "-y", "notes-server"] }),
  good: withServer({ command: "npx", args: ["-y", "notes-server"] }),
  subjects: (workspace) =>
    [
      ...hookSites(workspace).map((site): Launcher => ({
        file: site.file,
        launches: (release) => ofHooks(site, release),
      })),
      ...serverSubjects(workspace).filter(({ scope }) => scope !== "local").map((
        { file, json, path, config, label },
      ): Launcher => ({
        file,
        launches: () => {
          const command = textAt(config, "command");
          if (command === undefined) return [];
          const { opening } = readExecCommand([command, ...itemsOf(valueAt(config, "args")).map(String)]);
          return [{ label: `The ${label}`, extent: json.valueExtent([...path, "command"]), opening }];
        },
      })),
      ...workspace.settingsFiles.map(({ file, json }): Launcher => ({
        file,
        launches: () =>
          COMMAND_SETTINGS.flatMap((path) => {
            const line = textAt(json.value, ...path);
            if (!line) return [];
            const { opening, misread } = readShellCommand(line);
            const written = misread.map(({ extent }) => line.slice(extent.start, extent.end));
            return [{
              label: `The command in ${code(path[0])}`,
              extent: json.valueExtent(path),
              opening: [...opening, ...written],
            }];
          }),
      })),
    ].filter(({ file }) => file.name !== "settings.local.json"),
  *check({ file, launches }, release) {
    for (const { label, extent, opening } of launches(release)) {
      const [cause] = opening.flatMap((word, index) => explain(word, index === 0) ?? []);
      if (!cause || isOnWindows(release) || isGitIgnored(file)) continue;
      yield { file, extent, message: `${label} may not start: ${cause.reason}`, help: cause.help };
    }
  },
};

function ofHooks(site: HookSite, release: Release): Launch[] {
  const hooks = commandHooks(site, release);
  return hooks.flatMap((hook) => {
    const opening = hook.handler.shell === "powershell" && !hook.handler.args ? ["powershell"] : hook.opening;
    if (soleShellOf(hook, release) === "PowerShell") return [];
    // `hook-path-misread` has the paths whose backslashes the shell removes.
    if (hook.misread.length > 0 || hasTwinFor("posix", hook, hooks.filter((other) => other !== hook))) return [];
    return [{ label: "This hook", extent: hooksAt(site, release).extent(hook.linePath), opening }];
  });
}

function explain(word: string, isProgram: boolean): Explanation | undefined {
  const shipped = "keep the file in the plugin or project, and give its path from there";
  switch (windowsOnly(word, isProgram)) {
    case "drive":
      return { reason: `${code(word)} is on a drive of Windows`, help: shipped };
    case "share":
      return { reason: `${code(word)} is a network path of Windows`, help: shipped };
    case "backslash":
      return {
        reason: `a backslash does not separate the folders of ${code(word)}`,
        help: "use `/`, which Windows takes too",
      };
    case "program":
      return {
        reason: `${code(word)} is a program for Windows`,
        help: /^cmd(?:\.exe)?$/i.test(word)
          ? "start the program itself, without `cmd /c`"
          : "start a program that every machine has, such as `node`, and name it without `.exe` or `.cmd`",
      };
  }
}
