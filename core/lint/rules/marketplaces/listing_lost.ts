import { once } from "../../../base/once.ts";
import { code } from "../../../base/text.ts";
import { entryFlaws } from "../../../model/marketplaces/flaws.ts";
import type { Marketplace, MarketplaceEntry } from "../../../model/marketplaces/marketplace.ts";
import { SOURCE_TYPES_HELP, unknownSourceType } from "../../../model/marketplaces/source.ts";
import { pluginOfEntry } from "../../../model/plugins/plugin.ts";
import { skillsAtTop } from "../../../model/marketplaces/skills_at_top.ts";
import { marketplaceBadSourceTolerated } from "../../../tables/gates/marketplace.ts";
import type { Rule } from "../../rule.ts";
import { marketplaceExample } from "./_marketplaces.ts";

const unreadSkills = once((entry: MarketplaceEntry) => skillsAtTop(pluginOfEntry(entry, entry.folder!)));

export const listingLost: Rule<Marketplace> = {
  id: "listing-lost",
  title: "Marketplace entry cannot be installed",
  severity: "error",
  summary: "An entry of a marketplace that cannot be installed.",
  why: "The marketplace is added without complaint, and the fault shows only when someone installs this plugin: its " +
    "folder is missing, its source or another value is invalid, or an earlier entry has the same name. An entry " +
    "whose source is the folder of skills itself installs, and has none of them.",
  bad: marketplaceExample({
    plugins: [{ name: "kit", source: "./kit" }, { name: "kit", source: "./kit" }, { name: "lint", source: "./lint" }],
  }),
  good: marketplaceExample(),
  subjects: ({ marketplaces }) => marketplaces,
  *check({ file, json, entries }, release) {
    const seen = new Set<string | undefined>();
    for (const entry of entries) {
      const { path, name, folder } = entry;
      const plugin = name ? `The plugin ${code(name)}` : "This plugin";
      const flaws = entryFlaws(entry, release);
      const type = unknownSourceType(entry);
      if (name !== undefined && seen.has(name)) {
        yield {
          file,
          extent: json.valueExtent([...path, "name"]),
          message: `Only one entry named ${code(name)} can be installed`,
          help: "remove one, or give each its own name",
          severity: "warning",
        };
      } else if (flaws.length > 0) {
        // Until then the whole marketplace is refused, which has a rule of its own.
        if (!release.read(marketplaceBadSourceTolerated)) continue;
        for (const { reason, ...rest } of flaws) {
          yield { ...rest, file, message: `${plugin} cannot be installed: ${reason}` };
        }
      } else if (type !== undefined) {
        yield {
          file,
          extent: json.valueExtent([...path, "source", "source"]),
          message: `${plugin} probably cannot be installed: Muster knows no source of the type ${code(type)}`,
          help: SOURCE_TYPES_HELP,
          severity: "warning",
        };
      } else if (folder && !folder.isFolder) {
        yield {
          file,
          extent: json.valueExtent([...path, "source"]),
          message: `${plugin} cannot be installed: its source ${
            folder.stat ? "is not a folder" : "folder does not exist"
          }`,
          help: "write the path of the plugin's folder from the one that holds .claude-plugin/, or remove the entry",
          isAbsence: !folder.stat,
        };
      } else if (folder) {
        const unread = unreadSkills(entry);
        if (unread.length > 0) {
          const paths = unread.map(({ parent }) => `./${parent!.name}`);
          yield {
            file,
            extent: json.valueExtent([...path, "source"]),
            message: `${plugin} installs with no skill: its skills are not in a folder skills/ below its source`,
            help: `move them into one, or list their folders in the entry, as in ${
              code(`"skills": ${JSON.stringify(paths.slice(0, 3))}`)
            }`,
            severity: "warning",
          };
        }
      }
      seen.add(name);
    }
  },
};
