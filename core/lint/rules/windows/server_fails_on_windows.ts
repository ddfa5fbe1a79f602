import { textAt } from "../../../base/values.ts";
import { lacksBash } from "../../../model/session/effective/shells.ts";
import { programObstacle } from "../../../syntax/portability.ts";
import { isOnWindows } from "../../../tables/releases/release.ts";
import type { Rule } from "../../rule.ts";
import { type ServerSubject, serverSubjects, withServer } from "../mcp/_servers.ts";
import { explain } from "./_obstacles.ts";

export const serverFailsOnWindows: Rule<ServerSubject> = {
  id: "server-fails-on-windows",
  title: "Server cannot start on Windows",
  severity: "error",
  platforms: ["windows"],
  summary:
    "An MCP server or language server that is started through a POSIX shell, or from a folder such as `/usr/bin`.",
  why: "Windows has `sh` and `bash` only with Git Bash, and no `/usr/bin`. An MCP server does start through `npx` or " +
    "another `.cmd` file, with no `cmd /c` before it, and through the `#!` line of a script whose interpreter is " +
    "installed. The error is for an MCP server that names the shell itself.",
  bad: withServer({ command: "sh", args: ["-c", "npx -y notes-server"] }),
  good: withServer({ command: "npx", args: ["-y", "notes-server"] }),
  subjects: serverSubjects,
  *check({ config, file, json, path, label }, release) {
    const obstacle = programObstacle(textAt(config, "command") ?? "");
    if (!obstacle || !isOnWindows(release)) return;
    const isMcp = label.startsWith("MCP");
    const isScript = obstacle.cause === "script";
    if (isScript && isMcp && !obstacle.text.endsWith("sh")) return;
    if (obstacle.cause !== "posix-path" && (isMcp || !isScript) && !lacksBash(release)) return;
    const { reason, help } = explain(isScript && isMcp ? { ...obstacle, cause: "posix-shell", text: "sh" } : obstacle);
    const isSure = obstacle.isFatal && isMcp;
    yield {
      file,
      extent: json.valueExtent([...path, "command"]),
      message: `The ${label} ${isSure ? "cannot" : "may not"} start: ${reason}`,
      help: isScript || obstacle.cause === "posix-path" ? help : "make the server's own program the `command`",
      severity: isSure ? "error" : "warning",
    };
  },
};
