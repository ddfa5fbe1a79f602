import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith } from "../../support/cli.ts";
import { assertMainJob, freshClone, succeed } from "./support.ts";

Deno.test("npm builds and installs muster from a git repository, on a machine without Deno", () => {
  const clone = freshClone();
  const cwd = folderWith({ "package.json": {} });
  succeed("npm", ["install", `git+${pathToFileURL(clone)}`], { cwd });
  fs.rmSync(clone, { recursive: true });
  assertMainJob(path.join(cwd, "node_modules/.bin/muster"));
});
