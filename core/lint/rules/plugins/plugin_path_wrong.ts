import { isWithin, relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { declaredItems, isRefusedOutside } from "../../../model/plugins/declared.ts";
import { repositoryOf } from "../../../source/repository.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST, markdown } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

const WHAT_IS_LOST = {
  agents: "No agent",
  commands: "No command",
  skills: "No skill",
  hooks: "No hook",
  mcpServers: "No MCP server",
  lspServers: "No language server",
  outputStyles: "No output style",
};

/** Their own rules say more about a file that is missing. */
const REPORTED_ELSEWHERE = ["agents", "hooks"];

/** Those that a release was seen to refuse from outside the plugin, wherever that runs. */
const CONFINED = ["agents", "commands", "skills"];

const naming = (command: string, styles: string): Record<string, string> => ({
  [`kit/${MANIFEST}`]: json({ name: "kit", commands: [command], outputStyles: styles }),
  "kit/tasks/review.md": markdown("description: Reviews a change."),
  "kit/styles/brief.md": markdown("description: Answers briefly."),
  "common/deploy.md": markdown("description: Deploys."),
});

export const pluginPathWrong: Rule<PluginSubject> = {
  id: "plugin-path-wrong",
  title: "Component path is missing or outside the plugin",
  severity: "error",
  summary: "A path in `plugin.json` or a marketplace entry that leads nowhere, or out of the plugin's folder.",
  why: "The plugin loads without that component. Paths start from the plugin's folder, not from `.claude-plugin/`, " +
    "and globs are not expanded. An install copies only the plugin's folder, so nothing outside it arrives.",
  bad: naming("./../common/deploy.md", "./style/"),
  good: naming("./tasks/review.md", "./styles/"),
  subjects: pluginSubjects,
  *check({ plugin }, release) {
    for (const [key, lost] of Object.entries(WHAT_IS_LOST)) {
      for (const { file, json, path, value, inEntry } of declaredItems(plugin, key)) {
        // A path of another form keeps the whole plugin from loading, which is reported as such.
        if (typeof value !== "string" || !value.startsWith("./")) continue;
        const named = plugin.folder.at(value);
        const at = (reason: string) => ({
          file,
          extent: json.valueExtent(path),
          message: `${lost} is loaded from ${code(value)}${reason}`,
        });
        if (value.includes("..") && !isWithin(plugin.folder.path, named.path)) {
          const help = "move it into the plugin's folder, or put a symbolic link to it there";
          yield CONFINED.includes(key) && isRefusedOutside(plugin, named, release)
            ? { ...at(": it lies outside the plugin's folder"), help }
            : { ...at(" in an installed copy: it lies outside the plugin's folder"), help, severity: "warning" };
        } else if (!named.stat && !REPORTED_ELSEWHERE.includes(key)) {
          // An entry's author may have started from the marketplace's folder, as `source` does.
          const meant = inEntry ? file.parent?.parent?.at(value) : undefined;
          const isInside = meant?.stat && isWithin(plugin.folder.path, meant.path);
          yield {
            ...at(value.includes("*") ? ": globs are not expanded" : ": there is no such file or folder"),
            help: isInside
              ? `write ${code(`./${relative(plugin.folder.path, meant.path)}`)}: it starts from the plugin's folder`
              : "write the path from the plugin's folder, or remove it",
            // A build may make it, and outside a checkout the files may be only part of the plugin.
            severity: !repositoryOf(file) || isGitIgnored(named) ? "warning" : "error",
            isAbsence: !value.includes("*"),
          };
        }
      }
    }
  },
};
