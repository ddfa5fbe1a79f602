import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith } from "../../support/cli.ts";
import { assertMainJob, coldCaches, freshClone, succeed } from "./support.ts";

for (
  const [place, flags, bin] of [
    ["a project", ["-D"], "node_modules/.bin/muster"],
    ["the machine", ["-g", "--install-links"], "prefix/bin/muster"],
  ]
) {
  Deno.test(`npm installs muster from git for ${place}, with empty caches and no Deno`, () => {
    const clone = freshClone();
    const cwd = folderWith({ "package.json": {}, "prefix/lib/.keep": "" });
    const env = { ...coldCaches(), npm_config_prefix: path.join(cwd, "prefix") };
    succeed("npm", ["install", ...flags, `git+${pathToFileURL(clone)}`], { cwd, env });
    for (const folder of [clone, env.npm_config_cache, env.DENO_DIR]) fs.rmSync(folder, { recursive: true });
    assertMainJob(path.join(cwd, bin));
  });
}
