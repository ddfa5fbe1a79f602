// Writes plugin/ and the marketplace file that offers it.
import { jsonFile } from "../core/scaffold/files.ts";
import { marketplaceManifest } from "../core/scaffold/manifests.ts";
import { scaffold } from "../core/scaffold/scaffold.ts";
import { keepGenerated } from "./generated.ts";

const FOLDER = "plugin";

const { spec, files } = scaffold({
  owner: "Muster",
  description: "Four agents and a guard that keeps delegation cheap",
});
keepGenerated("plugin", {
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`${FOLDER}/${path}`, text])),
  ".claude-plugin/marketplace.json": jsonFile(marketplaceManifest(spec, "muster", `./${FOLDER}`)),
}, FOLDER);
