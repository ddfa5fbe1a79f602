import { replace, unsafeFix } from "../../../base/edit.ts";
import { belowHome, isWithin } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { textAt, valueAt } from "../../../base/values.ts";
import { entryAt, isRelative, type LaunchPath, launchPaths } from "../../../model/servers/launch.ts";
import type { Entry } from "../../../source/entry.ts";
import { repositoryOf } from "../../../source/repository.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Problem, Rule } from "../../rule.ts";
import { plugin } from "../_examples.ts";
import { placeOf, rewrite, type ServerSubject, serverSubjects, withServer } from "./_servers.ts";

type Cause = Omit<Problem, "file">;

/** What an install or a build puts there. */
const GENERATED = /(^|\/)(node_modules|\.?venv|vendor|dist|build|target|out)(\/|$)/;

const withScript = (path: string): Record<string, string> =>
  plugin({ ...withServer({ command: "node", args: [path] }), "server.js": "serve();\n" });

export const serverCannotStart: Rule<ServerSubject> = {
  id: "server-cannot-start",
  title: "Server's command cannot start",
  severity: "error",
  summary: "An MCP server or language server whose program or script is not where Claude Code looks for it.",
  why: "A server starts without a shell, in the folder in which Claude Code was started. So a plugin's relative path " +
    "points into the user's project, `~` is not expanded, and `command` is taken whole as the name of a program. " +
    "A file that is missing here is a warning, since a build may create it.",
  bad: withScript("./server.js"),
  good: withScript("${CLAUDE_PLUGIN_ROOT}/server.js"),
  subjects: serverSubjects,
  *check(server, release, { root }) {
    const line = commandLine(server);
    const causes = line ? [line] : launchPaths(server).flatMap((path) => {
      const cause = pathCause(server, path, root, release);
      return cause ? [{ ...cause, extent: placeOf(server, path) }] : [];
    });
    for (const cause of causes) yield { ...cause, file: server.file, message: `The ${server.label} ${cause.message}` };
  },
};

function commandLine({ config, json, path, label }: ServerSubject): Cause | undefined {
  const command = textAt(config, "command")?.trim() ?? "";
  // A path may contain spaces, and a language server with such a command does not load at all.
  if (!/^[\w.-]+ | -/.test(command.replace(/\$\{[^}]*\}/g, "$")) || !label.startsWith("MCP")) return undefined;
  const extent = json.valueExtent([...path, "command"]);
  const [program, ...args] = command.split(/ +/).map((word) => JSON.stringify(word));
  const isMechanical = valueAt(config, "args") === undefined && /^[\w.-]+ [^"'|&;<>=\\]*$/.test(command);
  return {
    extent,
    message: "cannot start: its `command` contains arguments, and all of it is taken as the name of a program",
    help: "keep the program in `command`, and move each argument to `args`",
    fix: isMechanical ? unsafeFix(replace(extent, `${program}, "args": [${args.join(", ")}]`)) : undefined,
  };
}

function pathCause(server: ServerSubject, launch: LaunchPath, root: Entry, release: Release): Cause | undefined {
  const { text, role } = launch;
  const { plugin, scope } = server;
  const write = (meant: string) => ({ help: `write ${code(meant)}`, fix: rewrite(server, launch, meant) });
  if (text.startsWith("~/")) {
    const severity = role === "folder" ? "warning" : "error";
    return { message: "cannot start: Claude Code does not expand `~`", ...write(`\${HOME}${text.slice(1)}`), severity };
  }
  if (
    belowHome(text) !== undefined &&
    (plugin || scope === "project") && !isGitIgnored(server.file)
  ) {
    return {
      message: "starts only on one person's machine: its path is in their home folder",
      help: plugin
        ? "start the path with `${CLAUDE_PLUGIN_ROOT}`"
        : "use a path from the project's folder, or `${HOME}`",
      severity: "warning",
    };
  }
  if (plugin && isRelative(text)) {
    // A plugin may mean to run what each project has, such as `./node_modules/.bin/x`.
    if (
      !plugin.folder.at(text).stat && (GENERATED.test(text) && role !== "script" || /node_modules|vendor/.test(text))
    ) {
      return undefined;
    }
    const isOwn = plugin.folder.at(text).isFile;
    return {
      message: `${isOwn ? "cannot" : "may not"} start: ${
        code(text)
      } is looked for in the user's project, not in the plugin`,
      ...write(`\${CLAUDE_PLUGIN_ROOT}/${text}`.replace(/\/\.(?=\/|$)/, "")),
      ...!plugin.folder.at(text).stat &&
        { help: "if it belongs to the plugin, add it and start its path with `${CLAUDE_PLUGIN_ROOT}`", fix: undefined },
      severity: isOwn ? "error" : "warning",
    };
  }
  const target = entryAt(server, text);
  if (!target || !isWithin(root.path, target.path)) return undefined;
  if (!target.stat) {
    if (!plugin && (GENERATED.test(text) || isGitIgnored(target))) return undefined;
    if (/node_modules|\.?venv/.test(text) || target.parent!.at(`${target.name}.exe`).stat) return undefined;
    return {
      message: `cannot start: ${code(text)} does not exist`,
      help: "correct the path, or commit the file",
      isAbsence: true,
      severity: "warning",
    };
  }
  if (role !== "program" || !target.isFile || target.stat.executable || /\.(cmd|bat|exe)$/i.test(text)) {
    return undefined;
  }
  if (isOnWindows(release)) return undefined;
  return {
    message: `cannot start: ${code(text)} is not executable`,
    help: "start it through its interpreter, or set the executable bit with `chmod +x` and commit that",
    // A copy outside git may have lost the bit on its way here.
    severity: repositoryOf(target) ? "error" : "warning",
  };
}
