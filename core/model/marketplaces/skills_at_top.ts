import type { Entry } from "../../source/entry.ts";
import { declarationsOf } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { SKILL_FILE, skillFilesIn } from "../skills/folders.ts";

/** The skills whose folders lie directly in that of a plugin with no other skills. No release looks there. */
export function skillsAtTop(plugin: Plugin): Entry[] {
  const { folder } = plugin;
  const hasOthers = folder.children.some(({ name }) => name === "skills" || name === SKILL_FILE) ||
    declarationsOf(plugin, "skills").length > 0;
  return hasOthers
    ? []
    : skillFilesIn(folder).filter(({ parent }) => !/^(?:[._]|commands$)|template/.test(parent!.name));
}
