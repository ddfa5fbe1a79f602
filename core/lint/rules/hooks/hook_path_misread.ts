import { applyEdits, replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { runsInPowerShell } from "../../../model/hooks/shell.ts";
import type { MisreadPath } from "../../../syntax/command.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { commandHooks, withHandler } from "./_hooks.ts";

const CAUSES: Readonly<Record<MisreadPath["cause"], string>> = {
  "backslash": "the shell, which on Windows is Git Bash, removes backslashes that are not in quotes",
  "quoted-tilde": "the shell does not expand a `~` in quotes",
  "quoted-variable": "the shell does not expand a variable in single quotes",
  "windows-variable": "the shell, which on Windows is Git Bash, does not expand a variable written that way",
};

export const hookPathMisread: Rule<HookSite> = {
  id: "hook-path-misread",
  title: "Hook command names another path than it seems to",
  severity: "warning",
  summary: "A script's path that the shell changes or does not expand, or a whole command line beside `args`.",
  why: "A command runs in a POSIX shell unless it sets `shell` or `args`. That shell drops the backslashes of " +
    '`C:\\tools\\guard.sh`, and leaves `"~/guard.sh"` and `%CLAUDE_PROJECT_DIR%` as they are. With `args` there is ' +
    "no shell, and `command` is the program's name alone. The hook cannot start, and the call goes ahead.",
  bad: withHandler({ command: "bash C:\\tools\\guard.sh" }),
  good: withHandler({ command: "bash C:/tools/guard.sh" }),
  subjects: hookSites,
  *check(site, release) {
    const { extent, rewrite } = hooksAt(site, release);
    for (const { line, linePath, misread, handler } of commandHooks(site, release)) {
      const place = { file: site.file, extent: extent(linePath) };
      if (Array.isArray(handler.args) && /^[\w.-]+ +\S/.test(line)) {
        const message = `This hook cannot start: with \`args\`, ${code(line)} is taken as the name of one program`;
        yield { ...place, message, help: "leave only the program in `command`, and move the other words into `args`" };
      }
      // PowerShell takes backslashes and `$env:`, but no more of the rest than a POSIX shell does.
      const suitsPowerShell = ({ cause, extent }: MisreadPath): boolean =>
        cause === "backslash" || line.slice(extent.start, extent.end).includes("$env:");
      if (misread.length === 0 || misread.every(suitsPowerShell) && runsInPowerShell(handler, release)) continue;
      const edit = rewrite(linePath, applyEdits(line, misread.map(({ extent, meant }) => replace(extent, meant))));
      const [{ cause, meant }] = misread;
      yield {
        ...place,
        message: `This hook cannot start: ${CAUSES[cause]}`,
        help: `write ${code(meant)}`,
        fix: edit && unsafeFix(edit),
      };
    }
  },
};
