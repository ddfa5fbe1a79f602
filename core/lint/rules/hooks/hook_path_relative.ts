import { applyEdits, replace, unsafeFix } from "../../../base/edit.ts";
import { normalize } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { isStartEvent } from "../../../tables/hook_events.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { commandHooks, withHandler } from "./_hooks.ts";

const SCRIPT = { ".claude/guard.js": "// Allows every call.\n" };

export const hookPathRelative: Rule<HookSite> = {
  id: "hook-path-relative",
  title: "Hook path depends on the working directory",
  severity: "warning",
  summary: "A hook outside a plugin that names its script by a relative path.",
  why: "Hooks run in the directory that Claude last changed to. After a `cd` the script is not found, so a guard " +
    "stops blocking. Python and some shells exit with code 2 when a script is missing, which blocks every call instead.",
  bad: { ...withHandler({ command: "node .claude/guard.js" }), ...SCRIPT },
  good: { ...withHandler({ command: 'node "$CLAUDE_PROJECT_DIR/.claude/guard.js"' }), ...SCRIPT },
  subjects: (workspace) => hookSites(workspace).filter(({ plugin }) => !plugin),
  *check(site, release, workspace) {
    const { extent, rewrite } = hooksAt(site, release);
    const { scope, project, folder } = site.config ?? {};
    for (const { group, scripts, line, linePath } of commandHooks(site, release)) {
      for (const script of scripts.filter(({ root }) => !root)) {
        const path = normalize(script.path);
        const isUsers = scope === "user" && folder!.at(path.replace(/^\.claude\//, "")).isFile;
        // A script that is not in the project has a rule of its own.
        if (!isUsers && (isStartEvent(group.event) || project?.at(path).isFile === false && !workspace.partial)) {
          continue;
        }
        const rooted = isUsers ? `$HOME/.claude/${path.replace(/^\.claude\//, "")}` : `\${CLAUDE_PROJECT_DIR}/${path}`;
        const edit = script.extent && /^[\w ./@+-]+$/.test(path) &&
          rewrite(linePath, applyEdits(line, [replace(script.extent, `"${rooted}"`)]));
        yield {
          file: site.file,
          extent: extent(linePath),
          message: `This hook does not find ${code(script.path)} ${
            isUsers ? "in a project" : "after Claude runs `cd`"
          }: the path is relative`,
          help: `write ${code(`"${rooted}"`)}`,
          fix: edit ? unsafeFix(edit) : undefined,
        };
      }
    }
  },
};
