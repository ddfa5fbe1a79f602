import { replace, safeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { textAt } from "../../../base/values.ts";
import type { Marketplace } from "../../../model/marketplaces/marketplace.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import type { Rule } from "../../rule.ts";
import { marketplaceExample } from "./_marketplaces.ts";

export const listingDiffers: Rule<Marketplace> = {
  id: "listing-differs",
  title: "Marketplace entry disagrees with plugin.json",
  severity: "warning",
  summary: "A marketplace entry whose name or version is not that of the plugin's manifest.",
  why:
    "The manifest's version always wins, so nobody gets an update when only the entry's is raised. With two names, " +
    "people install and enable the plugin by the entry's, while its agents' ids start with the manifest's.",
  bad: marketplaceExample({ plugins: [{ name: "team-kit", source: "./kit", version: "1.2.0" }] }),
  good: marketplaceExample(),
  subjects: ({ marketplaces }) => marketplaces,
  *check({ file, json, entries }) {
    for (const { index, name, folder } of entries) {
      const manifest = folder && readManifest(folder).json?.value;
      const ownName = textAt(manifest, "name");
      if (name !== undefined && ownName !== undefined && name !== ownName) {
        yield {
          file,
          extent: json.valueExtent(["plugins", index, "name"]),
          message: `The plugin is installed as ${code(name)}, but the names of its agents and skills start with ${
            code(`${ownName}:`)
          }`,
          help: "use one name here and in plugin.json",
          severity: "note",
        };
      }
      const listed = textAt(json.value, "plugins", index, "version");
      const own = textAt(manifest, "version");
      if (listed === undefined || own === undefined || listed === own) continue;
      const extent = json.valueExtent(["plugins", index, "version"]);
      const isAhead = listed.localeCompare(own, "en", { numeric: true }) > 0;
      yield {
        file,
        extent,
        message: `The version ${code(listed)} is ignored: Claude Code uses the one in plugin.json, which has ${
          code(own)
        }`,
        help: isAhead
          ? "raise the version in plugin.json, and keep it only there"
          : "keep the version only in plugin.json",
        // An entry that lags behind holds no update back.
        severity: isAhead ? "warning" : "note",
        fix: isAhead ? undefined : safeFix(replace(extent, JSON.stringify(own))),
      };
    }
  },
};
