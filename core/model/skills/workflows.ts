import type { Entry } from "../../source/entry.ts";
import { workflowsAreCommands } from "../../tables/gates/skills.ts";
import { declaredPaths } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { skillFile } from "./file.ts";
import type { SkillFile, SkillSource } from "./skill.ts";

/** The commands that a plugin's workflow scripts give. The manifest's `workflows` replaces the default folder. */
export function pluginWorkflows(plugin: Plugin): SkillFile[] {
  const declared = declaredPaths(plugin, "workflows");
  return (declared.length > 0 ? declared : [plugin.folder.at("workflows")])
    .flatMap((entry) => workflowsAt(entry, { scope: "plugin", plugin }));
}

/** The commands that a workflow script, or a folder of them, gives. Each is named by the script's `meta`. */
export function workflowsAt(entry: Entry, source: Pick<SkillSource, "scope" | "plugin">): SkillFile[] {
  return (entry.isFile ? [entry] : entry.children).filter(({ name }) => name.endsWith(".js")).flatMap((file) => {
    const start = file.text?.search(/\bexport\s+const\s+meta\s*=/) ?? -1;
    const meta = start < 0 ? "" : file.text!.slice(start);
    const [name, description, when] = ["name", "description", "whenToUse"].map((key) => stringAt(meta, key));
    if (!name) return [];
    const overrides = new Map([["description", description], ["when_to_use", when]]);
    const content = { text: "", extent: { start, end: start } };
    return skillFile(
      { ...source, kind: "command", file, content, overrides },
      (release) =>
        release.read(workflowsAreCommands) ? name : { kind: "unsupported", reason: "this release has no workflows" },
    );
  });
}

// The string after the first mention of a key. `meta` is a plain literal, so the script need not be parsed.
function stringAt(meta: string, key: string): string | undefined {
  return new RegExp(String.raw`\b${key}["']?\s*:\s*(["'\x60])((?:\\.|(?!\1)[^\\])*)\1`).exec(meta)?.[2];
}
