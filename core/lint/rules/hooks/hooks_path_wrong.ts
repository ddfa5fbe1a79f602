import { safeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { declaredItems } from "../../../model/plugins/declared.ts";
import type { Problem, Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "../plugins/_plugins.ts";
import { guarded, isInCheckout } from "./_hooks.ts";

export const hooksPathWrong: Rule<PluginSubject> = {
  id: "hooks-path-wrong",
  title: "Manifest names a missing or default hooks file",
  severity: "error",
  summary: "A `hooks` path in a manifest that names no file, or the file that is read anyway.",
  why: "The hooks of a file that is not there never run, and the plugin loads without them. `hooks/hooks.json` needs " +
    "no mention: its hooks still run once, but some releases list the plugin as having a load error.",
  bad: guarded("true", { [MANIFEST]: json({ name: "kit", hooks: ["./hooks/hooks.json", "./hooks/audit.json"] }) }),
  good: guarded("true"),
  subjects: pluginSubjects,
  *check({ plugin }): Generator<Problem> {
    const { folder } = plugin;
    for (const { file, json, value: name, path } of declaredItems(plugin, "hooks")) {
      // A path of another form costs the whole plugin, which is reported as such.
      if (typeof name !== "string" || !name.startsWith("./") || !name.endsWith(".json")) continue;
      const extent = json.valueExtent(path);
      if (!folder.at(name).isFile) {
        yield {
          file,
          extent,
          message: `The hooks of ${code(name)} never run: there is no such file`,
          help: "write the path from the plugin's folder, or remove it",
          severity: isInCheckout(file) ? "error" : "warning",
          isAbsence: true,
        };
      } else if (folder.at(name) === folder.at("hooks/hooks.json")) {
        yield {
          file,
          extent,
          message: `${code(name)} is read anyway, and some releases show a load error when it is named`,
          help: "remove it from `hooks`",
          severity: "note",
          fix: safeFix(...json.removal(path)),
        };
      }
    }
  },
};
