import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./cli.ts";

/** The TypeScript files below these folders of the repository, as [path, text]. */
export function sourcesIn(...folders) {
  return folders.flatMap((folder) =>
    fs.readdirSync(path.join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(".ts"))
      .map((
        name,
      ) => [`${folder}/${name.replaceAll("\\", "/")}`, fs.readFileSync(path.join(ROOT, folder, name), "utf8")])
  );
}

/** Source text without its comments, where examples may name anything. */
export function withoutComments(text) {
  return text.replace(/^\s*\/\*\*[^]*?\*\/|^\s*\/\/.*/gm, "");
}
