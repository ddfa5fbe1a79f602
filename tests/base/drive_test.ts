import { deepStrictEqual, throws } from "node:assert";
import { resolve } from "../../core/base/path.ts";
import { Entry } from "../../core/source/entry.ts";
import { forCore } from "../../generator/disk.ts";

Deno.test("a drive's root is the top of its paths", () => {
  const rows = [[["/", "C:/"], "C:/"], [["C:/a", ".."], "C:/"], [["C:/a", "../.."], "C:/"], [["C:/", "a"], "C:/a"], [[
    "/a",
    "..",
  ], "/"]];
  for (const [parts, expected] of rows) deepStrictEqual(resolve(...parts), expected);
  const folder = Entry.open({}, "C:/shop");
  deepStrictEqual([...folder.upwards()].map((one) => one.at("CLAUDE.md").path), ["C:/shop/CLAUDE.md", "C:/CLAUDE.md"]);
  deepStrictEqual(folder.at("../kit").path, "C:/kit");
  deepStrictEqual(folder.at("../../kit").path, "C:/kit");
});

Deno.test("a long path keeps its drive, and a network path is refused", () => {
  deepStrictEqual(forCore(String.raw`\\?\c:\my kit`), "C:/my kit");
  throws(() => forCore(String.raw`\\server\share\kit`), /is a network path. Map the share to a drive letter/);
});
