import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { entriesOf, textAt, valueAt } from "../../../base/values.ts";
import { type Marketplace, marketplaceIn } from "../../../model/marketplaces/marketplace.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { reservedMarketplaceNames } from "../../../tables/gates/marketplace.ts";
import type { Problem, Rule } from "../../rule.ts";
import { json, SETTINGS } from "../_examples.ts";
import { marketplaceExample } from "./_marketplaces.ts";

// Claude Code's own names for plugins that come from no marketplace.
const NO_MARKETPLACE = ["skills-dir", "inline", "builtin", "synced"];

const enabling = (...ids: string[]): Record<string, string> => ({
  ...marketplaceExample(),
  [SETTINGS]: json({
    extraKnownMarketplaces: { team: { source: { source: "directory", path: "./" } } },
    enabledPlugins: Object.fromEntries(ids.map((id) => [id, true])),
  }),
});

export const enabledPluginMisses: Rule<SettingsFile> = {
  id: "enabled-plugin-misses",
  title: "Enabled plugin cannot be found",
  severity: "error",
  summary: "A plugin in `enabledPlugins` that teammates will not get.",
  why: "`name@marketplace` gives a plugin only to those who have that marketplace, so shared settings should name it " +
    "under `extraKnownMarketplaces`. The first part is the name of an entry there, which need not be the manifest's.",
  bad: enabling("kits@team", "lint@tools"),
  good: enabling("kit@team"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json, project }, _, { marketplaces, settingsFiles }) {
    const siblings = project ? settingsFiles.filter((other) => other.project === project) : [];
    for (const [id, enabled] of entriesOf(valueAt(json.value, "enabledPlugins"))) {
      if (enabled !== true) continue;
      const place = { file, extent: json.keyExtent(["enabledPlugins", id]) };
      const [name, from] = id.split("@");
      if (!from) {
        const message = `${code(id)} may not enable the plugin, because it does not name a marketplace`;
        yield { ...place, message, help: `write ${code(`${name}@MARKETPLACE`)}`, severity: "warning" };
        continue;
      }
      // A person's own file can serve that person, but not the shared one.
      const isPersonal = file.name === "settings.local.json";
      const declared = [json, ...isPersonal ? siblings.map((other) => other.json) : []]
        .flatMap(({ value }) =>
          ["extraKnownMarketplaces", "additionalMarketplaces"].map((key) => valueAt(value, key, from))
        )
        .find((value) => value !== undefined);
      const path = textAt(declared, "source", "source") === "directory"
        ? textAt(declared, "source", "path")
        : undefined;
      const pointedAt = project && path !== undefined ? marketplaceIn(project.at(path)) : undefined;
      const marketplace = pointedAt ?? marketplaces.find((each) => each.name === from);
      const lack = marketplace && unlisted(marketplace, name, from);
      // A marketplace that only shares the name may be another, or an older copy.
      if (lack) yield { ...place, ...lack, severity: pointedAt ? "error" : "warning" };
      else if (!declared && !isPersonal && !NO_MARKETPLACE.includes(from) && !reservedMarketplaceNames.has(from)) {
        yield {
          ...place,
          message: `Teammates who have not added the marketplace ${code(from)} do not get ${code(name)}`,
          help: "name the marketplace under `extraKnownMarketplaces` in this file",
          severity: "warning",
        };
      }
    }
  },
};

function unlisted(
  { json, entries }: Marketplace,
  name: string,
  from: string,
): Pick<Problem, "message" | "help"> | undefined {
  const names = entries.flatMap((entry) => entry.name ?? []);
  if (json.fault || names.includes(name) || valueAt(json.value, "renames", name)) return undefined;
  const meant = nearest(name, names);
  return {
    message: `The plugin ${code(name)} never loads: the marketplace ${code(from)} in these files does not list it`,
    help: meant ? `did you mean ${code(`${meant}@${from}`)}?` : "list it in marketplace.json, or remove this entry",
  };
}
