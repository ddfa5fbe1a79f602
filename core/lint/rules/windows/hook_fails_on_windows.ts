import { unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { isExecForm, placeholdersOf, runsInPowerShell } from "../../../model/hooks/shell.ts";
import { lacksBash } from "../../../model/session/effective/shells.ts";
import {
  type Obstacle,
  powerShellObstacles,
  powerShellOpening,
  programObstacle,
  withoutBash,
} from "../../../syntax/portability.ts";
import { execFormStartsBatchFiles } from "../../../tables/gates/windows.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite, hookSites, scriptFile } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { type CommandHook, commandHooks, guarded, SOUND_COMMAND, SOUND_SCRIPT } from "../hooks/_hooks.ts";
import { explain, type Explanation, gravest } from "./_obstacles.ts";
import { hasTwinFor, isForWindows, soleShellOf } from "./_pairs.ts";

interface Failure extends Explanation {
  readonly isFatal: boolean;
  /** The command put right. */
  readonly meant?: string;
}

const FOLDER = "CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)";
/** A path from one of Claude Code's folders, with the quotes around all of it, around the variable, or nowhere. */
const FROM_FOLDER = new RegExp(
  `(?<=^|\\s)(["']?)\\$(?:\\{(${FOLDER})\\}|(${FOLDER}))(?:\\1(/[\\w./@+-]+)|(/[\\w./@+-]+)\\1)(?=\\s|$)`,
  "g",
);

export const hookFailsOnWindows: Rule<HookSite> = {
  id: "hook-fails-on-windows",
  title: "Hook cannot start on Windows",
  severity: "error",
  platforms: ["windows"],
  summary: "A hook command that needs a POSIX shell, or that PowerShell or Windows reads in another way.",
  why: "Without Git Bash, PowerShell runs a hook's command. It has no `sh`, takes a quoted path for text, and reads " +
    "`$NAME` as an empty variable of its own. In exec form no shell is there to start a script or, on later releases, a `.cmd` file. The " +
    'hook fails, and the call goes ahead unchecked. `node "${CLAUDE_PLUGIN_ROOT}/x.mjs"` runs everywhere. A hook is ' +
    "not reported when another on the same event and matcher is written for Windows, or when it sees only the Bash " +
    "tool and another sees PowerShell. With Git Bash, a command that is written in PowerShell needs `shell`.",
  bad: guarded(SOUND_COMMAND, SOUND_SCRIPT),
  good: guarded('node "${CLAUDE_PLUGIN_ROOT}/hooks/check.mjs"', { "hooks/check.mjs": "// Allows every call.\n" }),
  subjects: hookSites,
  *check(site, release) {
    const hooks = commandHooks(site, release);
    if (hooks.length === 0 || !isOnWindows(release)) return;
    const { extent, rewrite } = hooksAt(site, release);
    for (const hook of hooks) {
      const failure = isExecForm(hook.handler, release) ? inExecForm(hook, release) : inShellForm(hook, site, release);
      if (!failure || (!isForWindows(hook) && hasTwinFor("windows", hook, hooks))) continue;
      if (isLeftToAnother(hook, hooks, release)) continue;
      const { isFatal, reason, help, meant } = failure;
      const edit = meant === undefined ? undefined : rewrite(hook.linePath, meant);
      yield {
        file: site.file,
        extent: extent(hook.linePath),
        message: `This hook ${isFatal ? "cannot start" : "may fail"}: ${reason}`,
        help,
        severity: isFatal ? "error" : "warning",
        fix: edit && unsafeFix(edit),
      };
    }
  },
};

/** Whether a hook is for a Bash tool that the machine lacks, and another sees the calls of PowerShell in its place. */
function isLeftToAnother(hook: CommandHook, hooks: readonly CommandHook[], release: Release): boolean {
  return soleShellOf(hook, release) === "Bash" && lacksBash(release) &&
    hooks.some((other) => other.group.event === hook.group.event && soleShellOf(other, release) === "PowerShell");
}

/** PowerShell's own code or script, in a hook that does not ask for that shell. */
function inGitBash({ line, scripts }: CommandHook, site: HookSite): Failure | undefined {
  const script = scripts.find(({ path, interpreter }) => !interpreter && /\.ps1$/i.test(path));
  const isScript = script && !scriptFile(site, script)?.text?.startsWith("#!");
  const part = isScript ? script.path.split("/").at(-1) : powerShellOpening(line);
  if (!part) return undefined;
  const help = isScript
    ? "put `powershell -NoProfile -File` before the script"
    : 'add `"shell": "powershell"` to the hook';
  return { reason: `Git Bash runs it, and ${code(part)} is for PowerShell`, help, isFatal: false };
}

function inExecForm({ line }: CommandHook, release: Release): Failure | undefined {
  const name = code(line.split(/[\\/]/).at(-1)!);
  if (/\.(?:cmd|bat)$/i.test(line) && !release.read(execFormStartsBatchFiles)) {
    const help = "start its script with `node`, or write the command without `args`, so that a shell runs it";
    return { reason: `with \`args\` there is no shell to run ${name}`, help, isFatal: true };
  }
  if (/\.ps1$/i.test(line)) {
    const help = "make `powershell.exe` the command, and put `-NoProfile`, `-File` and the script into `args`";
    return { reason: `with \`args\` there is no shell to run ${name}`, help, isFatal: true };
  }
  const obstacle = programObstacle(line);
  const needsGitBash = obstacle?.cause === "posix-shell" || obstacle?.cause === "posix-program";
  return obstacle && (!needsGitBash || lacksBash(release)) ? { ...obstacle, ...explain(obstacle) } : undefined;
}

function inShellForm(hook: CommandHook, site: HookSite, release: Release): Failure | undefined {
  const { line, handler } = hook;
  if (handler.shell === "bash" && lacksBash(release)) {
    const help = 'add a hook beside it that does the same with `"shell": "powershell"`';
    return { reason: '`"shell": "bash"` needs Git Bash', help, isFatal: true };
  }
  // A release that does not know `args` runs another command than the one that was meant, which has its own finding.
  if (handler.args !== undefined) return undefined;
  if (!runsInPowerShell(handler, release)) return inGitBash(hook, site);
  const filled = placeholdersOf(site.pluginRoot !== undefined, release);
  const isOwn = handler.shell === "powershell";
  const obstacle = gravest((isOwn ? powerShellObstacles : withoutBash)(line, filled));
  if (!obstacle) return undefined;
  const meant = isOwn ? inPowerShell(line, obstacle) : withBraces(line);
  const isCured = meant !== line && !powerShellObstacles(meant, filled).some(({ cause }) => cause === obstacle.cause) &&
    ["variable", "split-word", "single-quotes", "quoted-program"].includes(obstacle.cause);
  const failure = { ...obstacle, ...explain(obstacle) };
  if (isCured) return { ...failure, meant, help: `write ${code(meant)}` };
  return obstacle.cause === "variable" && obstacle.text.includes("CLAUDE_PROJECT_DIR") && !filled("CLAUDE_PROJECT_DIR")
    ? {
      ...failure,
      help: 'write `"${CLAUDE_PROJECT_DIR}/…"` and target later releases, or move the hook into a plugin',
    }
    : failure;
}

/** The spelling of paths that both kinds of shell read alike. */
function withBraces(line: string): string {
  // Claude Code always sets these variables, so a default is never used.
  return line.replace(new RegExp(`\\$\\{(${FOLDER}):?-[^{}]*\\}`, "g"), "$${$1}")
    .replace(FROM_FOLDER, '"$${$2$3}$4$5"')
    .replace(new RegExp(`"\\$(${FOLDER})"(?=[\\s;]|$)`, "g"), '"$${$1}"');
}

function inPowerShell(line: string, { cause }: Obstacle): string {
  const named = withBraces(line).replace(new RegExp(`\\$(?:\\{(${FOLDER})\\}|(${FOLDER}))`, "g"), "$$env:$1$2");
  return cause === "quoted-program" ? `& ${named.trimStart()}` : named;
}
