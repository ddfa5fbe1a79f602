import { code } from "../../../base/text.ts";
import { sourceFlaw } from "../../../model/marketplaces/flaws.ts";
import type { Marketplace } from "../../../model/marketplaces/marketplace.ts";
import { marketplaceBadSourceTolerated } from "../../../tables/gates/marketplace.ts";
import type { Rule } from "../../rule.ts";
import { marketplaceExample } from "./_marketplaces.ts";

export const listingLost: Rule<Marketplace> = {
  id: "listing-lost",
  title: "Marketplace entry cannot be installed",
  severity: "error",
  summary: "An entry of a marketplace that cannot be installed.",
  why: "The marketplace is added without complaint, and the fault shows only when someone installs this plugin: its " +
    "folder is missing, its source cannot be read, or an earlier entry has the same name.",
  bad: marketplaceExample({
    plugins: [{ name: "kit", source: "./kit" }, { name: "kit", source: "./kit" }, { name: "lint", source: "./lint" }],
  }),
  good: marketplaceExample(),
  subjects: ({ marketplaces }) => marketplaces,
  *check({ file, json, entries }, release) {
    const seen = new Set<string>();
    for (const { index, name, folder } of entries) {
      if (name === undefined) continue;
      const lost = `The plugin ${code(name)} cannot be installed`;
      const flaw = sourceFlaw(json, index, release);
      if (seen.has(name)) {
        yield {
          file,
          extent: json.valueExtent(["plugins", index, "name"]),
          message: `Only one entry named ${code(name)} can be installed`,
          help: "remove one, or give each its own name",
          severity: "warning",
        };
      } else if (flaw) {
        const { reason, ...rest } = flaw;
        if (release.read(marketplaceBadSourceTolerated)) yield { ...rest, file, message: `${lost}: ${reason}` };
      } else if (folder && !folder.stat) {
        yield {
          file,
          extent: json.valueExtent(["plugins", index, "source"]),
          message: `${lost}: its source folder does not exist`,
          help: "write the path from the folder that holds .claude-plugin/, or remove the entry",
        };
      }
      seen.add(name);
    }
  },
};
