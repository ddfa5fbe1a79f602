// Writes plugin/ and the marketplace file that offers it.
import { marketplaceManifest } from "../core/generate/derived/manifests.ts";
import { jsonFile } from "../core/generate/files.ts";
import { scaffold } from "../core/generate/scaffold.ts";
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
