import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { pluginHookFiles } from "../../../model/hooks/hooks.ts";
import { optionNames } from "../../../model/plugins/declared.ts";
import { hasManifest } from "../../../model/plugins/plugin_folder.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

const using = (option: string): Record<string, string> => ({
  [MANIFEST]: json({
    name: "kit",
    userConfig: { api_token: { type: "string", title: "Token", description: "For the chat service", sensitive: true } },
  }),
  "hooks/hooks.json": json({
    hooks: { Stop: [{ hooks: [{ type: "command", command: "notify", args: [`\${user_config.${option}}`] }] }] },
  }),
});

export const userConfigUndeclared: Rule<PluginSubject> = {
  id: "user-config-undeclared",
  title: "Hook uses an option that its plugin does not declare",
  severity: "warning",
  summary: "A `${user_config.NAME}` in a plugin's hooks, with no such option under `userConfig`.",
  why: "Claude Code asks the user only for the options that `plugin.json` declares, so this one never gets a value.",
  bad: using("apiToken"),
  good: using("api_token"),
  subjects: pluginSubjects,
  *check({ plugin }) {
    if (readManifest(plugin.folder).json?.fault) return;
    for (const { file, json, inlineAt } of pluginHookFiles(plugin)) {
      const hooks = json.valueExtent(inlineAt ?? []);
      for (
        const { 0: whole, 1: name, index } of json.text.slice(hooks.start, hooks.end).matchAll(
          /\$\{user_config\.([\w-]+)\}/g,
        )
      ) {
        const names = optionNames(plugin);
        if (names.includes(name)) continue;
        const meant = nearest(name, names);
        const end = hooks.start + index + whole.length - "}".length;
        const extent = { start: end - name.length, end };
        yield {
          file,
          extent,
          message: `${code(whole)} never gets a value: the plugin declares no option of that name`,
          help: `${meant ? `use the option ${code(meant)}, or ` : ""}declare ${
            code(name)
          } under \`userConfig\` in plugin.json`,
          fix: meant ? unsafeFix(replace(extent, meant)) : undefined,
          isAbsence: !hasManifest(plugin.folder),
        };
      }
    }
  },
};
