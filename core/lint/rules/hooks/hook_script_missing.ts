import { applyEdits, replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { commandHooks, guarded, isInCheckout, SOUND_COMMAND, SOUND_SCRIPT, startedScripts } from "./_hooks.ts";

const BUILT = /(?:^|\/)(?:dist|build|out|target|node_modules|\.?venv)\//;
const HANDWRITTEN = /\.(?:sh|bash|py|rb|pl)$/;

export const hookScriptMissing: Rule<HookSite> = {
  id: "hook-script-missing",
  title: "Hook script is not found",
  severity: "error",
  summary: "A hook whose script is not where the command looks for it.",
  why: "A hook that cannot start checks nothing. Hooks run in the user's project, so a plugin finds its own files " +
    "only through `${CLAUDE_PLUGIN_ROOT}`, and only a plugin's hooks have that variable. A file that a build step " +
    "may make is a warning.",
  bad: guarded("sh ./hooks/check.sh", SOUND_SCRIPT),
  good: guarded(SOUND_COMMAND, SOUND_SCRIPT),
  subjects: hookSites,
  check: (site, release) => [...absent(site, release), ...wronglyRooted(site, release)],
};

function owner({ plugin }: HookSite): string {
  return plugin ? "plugin" : "skill";
}

function* absent(site: HookSite, release: Release): Generator<Problem> {
  for (const { hook, script: { root, path, interpreter }, file } of startedScripts(site, release)) {
    if (!root && site.pluginRoot?.at(path).isFile) continue;
    if (file.stat || (interpreter === "node" && file.parent?.at(`${file.name}.js`).isFile)) continue;
    if (!interpreter && file.parent?.at(`${file.name}.exe`).isFile && isOnWindows(release)) continue;
    const meant = nearest(file.name, file.parent?.children.map(({ name }) => name) ?? []);
    const certain = HANDWRITTEN.test(path) && !BUILT.test(path) && file.parent?.isFolder && root !== "HOME" &&
      isInCheckout(site.file);
    const help = meant ? `did you mean ${code(meant)}?` : "add the file, or correct the path";
    yield {
      file: site.file,
      extent: hooksAt(site, release).extent(hook.linePath),
      message: `This hook cannot start: there is no ${code(path)} in the ${
        root === "HOME" ? "user's configuration" : root === "CLAUDE_PLUGIN_ROOT" ? owner(site) : "project"
      }`,
      help: certain || meant ? help : `${help}; if a build makes it, make sure that users get it`,
      severity: certain ? "error" : "warning",
      isAbsence: true,
    };
  }
}

function* wronglyRooted(site: HookSite, release: Release): Generator<Problem> {
  for (const { scripts, line, linePath } of commandHooks(site, release)) {
    for (const { root, path, extent } of scripts) {
      const own = root || site.config?.project?.at(path).isFile
        ? undefined
        : [site.pluginRoot, site.kind === "skill" ? site.file.parent : undefined].map((folder) => folder?.at(path))
          .find((file) => file?.isFile);
      if (own) {
        const rooted = `"\${CLAUDE_PLUGIN_ROOT}/${relative(site.pluginRoot!.path, own.path)}"`;
        const edit = extent && !/["`]/.test(path) &&
          hooksAt(site, release).rewrite(linePath, applyEdits(line, [replace(extent, rooted)]));
        yield {
          file: site.file,
          extent: hooksAt(site, release).extent(linePath),
          message: `This hook cannot start: ${code(path)} is looked for in the user's project, not in the ${
            owner(site)
          }`,
          help: `write ${code(rooted)}`,
          fix: edit ? unsafeFix(edit) : undefined,
        };
      } else if (
        !site.pluginRoot && site.kind !== "command" && root === "CLAUDE_PLUGIN_ROOT" &&
        hooksAt(site, release).value(["env", root]) === undefined
      ) {
        yield {
          file: site.file,
          extent: hooksAt(site, release).extent(linePath),
          message: "This hook cannot start: only a plugin's hooks have `CLAUDE_PLUGIN_ROOT`",
          help: 'start the path with `"$CLAUDE_PROJECT_DIR"`, or move the hook into the plugin',
        };
      }
    }
  }
}
