import { deepStrictEqual, match, strictEqual } from "node:assert";
import { manyPlugins } from "../queries/compat/trees.ts";
import { folderWith, muster } from "../support/cli.ts";

const cwd = folderWith(manyPlugins(1));

Deno.test("compat prints each format, and exits with 0 although some releases fail", () => {
  const starts = {
    pretty: /^Works on .*2\.1\.326 to/,
    markdown: /^\*\*Works on /,
    html: /^<!doctype html>/,
    json: /^\{/,
  };
  for (const [format, start] of Object.entries(starts)) {
    const { code, stdout, stderr } = muster(["compat", "--format", format], { cwd });
    deepStrictEqual([code, stderr], [0, ""]);
    match(stdout, start);
  }
});

Deno.test("compat lists errors outside the stated target with --all-releases or --target, and always in JSON", () => {
  const manifest = { name: "kit", author: "A team", engines: { "claude-code": ">=2.1.326" } };
  const cwd = folderWith({ ".claude-plugin/plugin.json": JSON.stringify(manifest) });
  const flags = [[], ["--all-releases"], ["--all-releases", "--format", "markdown"], ["-t", "*"], ["--format", "json"]];
  const showsError = (args) => muster(["compat", ...args], { cwd }).stdout.includes("author");
  deepStrictEqual(flags.map(showsError), [false, true, true, true, true]);
});

Deno.test("compat --target narrows the releases", () => {
  const { stdout } = muster(["compat", cwd, "--target", "2.1.325 - 2.1.326", "--format", "json"]);
  deepStrictEqual(JSON.parse(stdout).releases, ["2.1.325", "2.1.326"]);
});

Deno.test("diff lists a downgrade's losses, and refuses a range", () => {
  match(muster(["diff", "latest", "2.1.325", cwd]).stdout, /lost +plugin p0/);
  const { code, stdout, stderr } = muster(["diff", ">=2.1.300", "latest", cwd]);
  deepStrictEqual([code, stdout], [2, ""]);
  match(stderr, /give one version/);
  strictEqual(
    JSON.parse(muster(["diff", "2.1.325", "2.1.326", cwd, "--format", "json"]).stdout).changes[0].change,
    "gained",
  );
});
