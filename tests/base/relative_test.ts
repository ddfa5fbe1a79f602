import { strictEqual } from "node:assert";
import { relative as wayBetween } from "pathe";
import { relative } from "../../core/base/path.ts";

Deno.test("relative gives what pathe gives, also for paths that are not in their normal form", () => {
  const paths = [
    "/",
    "/a",
    "/a/",
    "/ab",
    "/a/b",
    "/a/b/",
    "/a//b",
    "/a/../b",
    "/a/./b",
    "/a/.b/..c",
    "/a/b\\c",
    "C:/a",
    "C:/a/b",
  ];
  for (const folder of paths) {
    for (const path of paths) strictEqual(relative(folder, path), wayBetween(folder, path), `${folder} to ${path}`);
  }
});
