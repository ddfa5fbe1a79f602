import { applyEdits, replace, unsafeFix } from "../../../base/edit.ts";
import { belowHome } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { commandHooks, withHandler } from "./_hooks.ts";

const SCRIPT = { ".claude/guard.js": "// Allows every call.\n" };

export const hookPathPersonal: Rule<HookSite> = {
  id: "hook-path-personal",
  title: "Hook path exists on one machine only",
  severity: "warning",
  summary: "A shared hook that names its script by the full path on its author's machine.",
  why: "The hook works for its author and never starts for anyone else. The call then goes ahead unchecked or, " +
    "under Python and some shells, is blocked. Local settings and files that Git ignores are not reported.",
  bad: { ...withHandler({ command: "node /Users/me/app/.claude/guard.js" }), ...SCRIPT },
  good: { ...withHandler({ command: 'node "$CLAUDE_PROJECT_DIR/.claude/guard.js"' }), ...SCRIPT },
  subjects: (workspace) =>
    hookSites(workspace).filter(({ plugin, config, file }) =>
      plugin || (config?.scope === "project" && file.name !== "settings.local.json")
    ),
  *check(site, release) {
    const { extent, rewrite } = hooksAt(site, release);
    for (const { absolute, line, linePath } of commandHooks(site, release)) {
      for (const word of absolute) {
        const inHome = belowHome(word.path);
        // A full path outside a home folder may be the same on every machine, unless it is to a checkout on a drive.
        if (inHome === undefined && word.path.startsWith("/")) continue;
        const meant = shippedAs(word.path, site);
        // A repository of dotfiles looks like a project, and its `.claude/` is the one in the home folder.
        const isDotfile = !site.plugin && meant !== undefined && inHome?.startsWith(".claude/");
        if ((inHome ?? meant) === undefined || isDotfile || isGitIgnored(site.file)) continue;
        const edit = meant && word.extent && rewrite(linePath, applyEdits(line, [replace(word.extent, meant)]));
        yield {
          file: site.file,
          extent: extent(linePath),
          message: `This hook starts only on a machine that has ${code(word.path)}`,
          help: meant
            ? `write ${code(meant)}`
            : `add the file to the ${site.plugin ? "plugin" : "project"}, or move the hook to your own settings`,
          fix: edit ? unsafeFix(edit) : undefined,
        };
      }
    }
  },
};

/** The word that names the plugin's or project's own copy of a file, if a path ends in the path of one. */
function shippedAs(path: string, { plugin, config }: HookSite): string | undefined {
  const [folder, root] = plugin ? [plugin.folder, "CLAUDE_PLUGIN_ROOT"] : [config!.project!, "CLAUDE_PROJECT_DIR"];
  const steps = path.split(/[\\/]+/);
  const tail = steps.slice(1, -1).map((_, index) => steps.slice(index + 1).join("/"))
    .find((tail) => /^[\w ./@+-]+$/.test(tail) && folder.at(tail).isFile);
  return tail && `"\${${root}}/${tail}"`;
}
