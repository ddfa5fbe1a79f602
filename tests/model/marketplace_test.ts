import { sessionHooks } from "../../core/model/hooks/session_hooks.ts";
import { entryFlaws, marketplaceFlaws } from "../../core/model/marketplaces/flaws.ts";
import { marketplaceIn } from "../../core/model/marketplaces/marketplace.ts";
import { pluginMcpServers } from "../../core/model/mcp/servers.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

/** The marketplaces of a case, in the order of its files. */
function marketplacesOf(spec) {
  const root = caseFolder(spec);
  return Object.keys(spec.files).filter((path) => path.endsWith("/marketplace.json"))
    .map((path) => marketplaceIn(root.at(`${path}/../..`)));
}

const refused = (marketplaces, release) => marketplaces.filter((each) => marketplaceFlaws(each, release).length > 0);

for (const name of ["marketplace-tolerance", "marketplace-shapes"]) {
  replay(`plugins/${name}`, (spec) => {
    const marketplaces = marketplacesOf(spec);
    return (release) => refused(marketplaces, release).map(({ folder }) => folder.name);
  });
}

replay("plugins/marketplace-entries", (spec) => {
  const [{ entries }] = marketplacesOf(spec);
  return (release) =>
    entries.filter((entry) => entryFlaws(entry, release).length > 0 || !entry.folder.stat)
      .map(({ name }) => `${name}@team`);
});

replay("plugins/entries-and-paths", (spec) => {
  const options = caseSession(spec);
  const marketplaces = marketplacesOf(spec).filter(({ folder }) => folder.parent.name === "m");
  const root = marketplaces[0].folder.at("/case");
  const isAboutName = ({ folder }) => /^\d+$/.test(folder.name);
  return (release) => {
    const session = resolveSession(root, options, release);
    const { plugins, agents } = session;
    const ids = [
      ...agents.map(({ id }) => id),
      ...session.skills().loaded.map(({ id }) => id),
      ...plugins.flatMap((plugin) =>
        pluginMcpServers(plugin, release).loaded.map(({ name }) => `${plugin.name}:${name}`)
      ),
      ...sessionHooks(session, release).loaded.flatMap(({ handlers }) => handlers)
        .map(({ command }) => command.split("/").at(-1)),
    ];
    return {
      refused: refused(marketplaces.filter((each) => !isAboutName(each)), release).map(({ folder }) => folder.name),
      loaded: agents.filter(({ id }) => id.endsWith(":own")).map(({ plugin }) => plugin).sort(),
      names: refused(marketplaces.filter(isAboutName), release).map(({ name }) => name),
      dropped: options.pluginDirs.map((path) => root.at(path).name)
        .filter((name) => !plugins.some((plugin) => plugin.name === name)),
      components: ids.filter((id) => /:(agent|command|skill|hook|server)-/.test(id)).sort(),
    };
  };
});

// A type that Muster does not know may be a newer release's, so it is no flaw.
replay("plugins/source-types", (spec) => {
  const [{ entries }] = marketplacesOf(spec);
  return (release) => entries.filter((entry) => entryFlaws(entry, release).length > 0).map(({ name }) => name);
}, (refused) => refused.filter((name) => name !== "nonesuch"));
