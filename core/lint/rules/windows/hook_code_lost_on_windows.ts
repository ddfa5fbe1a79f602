import { unsafeFix } from "../../../base/edit.ts";
import { losesExitCode } from "../../../model/hooks/shell.ts";
import { posixObstacles } from "../../../syntax/portability.ts";
import { blockedByExitTwo } from "../../../tables/hook_events.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { guarded } from "../hooks/_hooks.ts";
import { programsOf } from "../hooks/_scripts.ts";

// A POSIX shell reads this as a bare `exit`, which keeps the last code too.
const ENDING = "; exit $LASTEXITCODE";
const COMMAND = 'node "${CLAUDE_PLUGIN_ROOT}/hooks/check.mjs"';
const SCRIPT = {
  "hooks/check.mjs": 'import { exit, stderr } from "process";\n\nstderr.write("Not during the freeze.");\nexit(2);\n',
};

export const hookCodeLostOnWindows: Rule<HookSite> = {
  id: "hook-code-lost-on-windows",
  title: "PowerShell loses a hook's exit code 2",
  severity: "warning",
  platforms: ["windows"],
  summary: "A hook that blocks with exit code 2, on a release where PowerShell turns that code into 1.",
  why: "Without Git Bash, PowerShell runs a hook's command, and on older releases ends with 1 whenever the program " +
    `fails. Code 1 blocks nothing. A command that ends in \`${ENDING}\` keeps the code, in a POSIX shell too.`,
  bad: guarded(COMMAND, SCRIPT),
  good: guarded(COMMAND + ENDING, SCRIPT),
  subjects: hookSites,
  *check(site, release) {
    const { extent, rewrite } = hooksAt(site, release);
    for (const { isInline, exits, hooks } of programsOf(site, release)) {
      if (isInline || !exits.some(({ code }) => code === 2)) continue;
      for (const { group, handler, line, linePath } of hooks) {
        if (!blockedByExitTwo(group.event) || handler.args !== undefined) continue;
        // One that does not start there has a finding of its own.
        if (!losesExitCode(handler, release) || posixObstacles(line).length > 0) continue;
        const edit = rewrite(linePath, line.replace(/[\s;]*$/, ENDING));
        yield {
          file: site.file,
          extent: extent(linePath),
          message: "This hook blocks nothing: PowerShell runs it, and turns its script's exit code 2 into 1",
          help: `end the command with \`${ENDING}\``,
          fix: edit && unsafeFix(edit),
        };
      }
    }
  },
};
