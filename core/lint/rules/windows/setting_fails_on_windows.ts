import { code } from "../../../base/text.ts";
import { textAt } from "../../../base/values.ts";
import { lacksBash } from "../../../model/session/effective/shells.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { readShellCommand } from "../../../syntax/command.ts";
import { type Obstacle, posixObstacles, withoutBash } from "../../../syntax/portability.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import { COMMAND_SETTINGS } from "../../../tables/settings_keys.ts";
import type { Rule } from "../../rule.ts";
import { json, SETTINGS } from "../_examples.ts";
import { explain, type Explanation, gravest } from "./_obstacles.ts";

/** A command line that another shell reads, whether that is named alone or by its path. */
const STARTS_SHELL = /^(?:"[^"]*[\\/]|[^\s"]*[\\/]|")?(?:powershell|pwsh|(?:ba)?sh)(?:\.exe)?"?\s.*/is;

const withStatusLine = (command: string): Record<string, string> => ({
  [SETTINGS]: json({ statusLine: { type: "command", command } }),
});

export const settingFailsOnWindows: Rule<SettingsFile> = {
  id: "setting-fails-on-windows",
  title: "Status line or helper fails on Windows",
  severity: "warning",
  platforms: ["windows"],
  summary: "A command in `statusLine`, `apiKeyHelper` or a setting like them that needs a POSIX shell.",
  why: "The status line runs in Git Bash, which drops backslashes, or without it in PowerShell. `apiKeyHelper` runs " +
    "in cmd.exe on every Windows machine, so `$HOME` and `~` are not expanded. For the other settings that hold a " +
    "command, only what no shell of Windows can start is reported.",
  bad: withStatusLine("bash .claude/status.sh"),
  good: withStatusLine("node .claude/status.mjs"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }, release) {
    for (const path of COMMAND_SETTINGS) {
      const line = textAt(json.value, ...path);
      const failure = line && isOnWindows(release) ? failureOf(path[0], line, release) : undefined;
      if (!failure) continue;
      const message = `The command in ${code(path[0])} may fail: ${failure.reason}`;
      yield { file, extent: json.valueExtent(path), message, help: failure.help };
    }
  },
};

function failureOf(key: string, line: string, release: Release): Explanation | undefined {
  if (key === "apiKeyHelper") {
    const variable = /\$\{?[A-Za-z_]\w*\}?/.exec(line.replace(STARTS_SHELL, ""))?.[0];
    const obstacle = gravest([
      ...posixObstacles(line).filter(({ cause, text }) =>
        !["chain", "chained-exit"].includes(cause) && !["<", ">&2"].includes(text) &&
        (!cause.startsWith("posix-") || cause === "posix-path" || lacksBash(release))
      ),
      ...variable ? [{ cause: "variable", text: variable, isFatal: false } satisfies Obstacle] : [],
      ...line.startsWith("~/") ? [{ cause: "tilde", text: line.split(" ")[0], isFatal: false } satisfies Obstacle] : [],
    ]);
    return obstacle && explain(obstacle, "cmd.exe");
  }
  if (!lacksBash(release)) {
    const path = key === "statusLine" && readShellCommand(line).misread.find(({ cause }) => cause === "backslash");
    return path
      ? { reason: "Git Bash removes backslashes that are not in quotes", help: `give the path as ${code(path.meant)}` }
      : undefined;
  }
  const obstacle = gravest(
    key === "statusLine"
      ? withoutBash(line, (name) => name.startsWith("CLAUDE_") ? "text" : undefined)
      : posixObstacles(line).filter(({ cause }) => cause.startsWith("posix-") || cause === "script"),
  );
  return obstacle && explain(obstacle);
}
