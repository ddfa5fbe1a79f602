import type { ConfigFolder } from "../config_folder.ts";
import type { NotLoaded } from "../not_loaded.ts";
import { DROP_IN_FOLDER } from "./files.ts";

const OTHER_FORMAT = /\.(jsonc|json5|ya?ml|toml)$/;
const MISNAMED =
  /^(settings(\.local)?\.(jsonc|json5|ya?ml|toml)|setting(\.local)?\.json|settings[-_]local\.json|local\.settings\.json)$/;

/** The files in or beside a folder that look like settings, and that no release reads. */
export function straySettingsFiles({ scope, folder, project }: ConfigFolder): NotLoaded<"stray">[] {
  const kind = "stray";
  if (scope === "managed") {
    return folder.at(DROP_IN_FOLDER).children.filter(({ name }) => OTHER_FORMAT.test(name)).map((file) => ({
      file,
      kind,
      reason: `only \`.json\` files are read from ${DROP_IN_FOLDER}/`,
      help: "save it as strict JSON, with a name that ends in `.json`",
    }));
  }
  const misnamed = folder.children.filter(({ name }) => MISNAMED.test(name)).flatMap((file) => {
    const meant = file.name.includes("local") ? "settings.local.json" : "settings.json";
    // Beside the real file, it is more likely what that is generated from.
    if (folder.at(meant).isFile) return [];
    return [
      {
        file,
        kind,
        reason: "its name is not that of a settings file",
        help: `save it as strict JSON in ${meant}`,
      } as const,
    ];
  });
  const ignoreFile = project?.at(".claudeignore");
  if (!ignoreFile?.isFile) return misnamed;
  const help = "to keep Claude from a file, add `Read(PATTERN)` to `permissions.deny`, and delete this file";
  return [...misnamed, {
    file: ignoreFile,
    kind,
    reason: "`.claudeignore` is not a feature, so it hides nothing",
    help,
  }];
}
