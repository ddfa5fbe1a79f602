import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import path from "node:path";
import { agent, MANIFEST, markdown, plugin } from "../../core/lint/rules/_examples.ts";
import { RELEASES } from "../../mod.ts";
import { folderWith, muster, ROOT } from "../support/cli.ts";

const checked = (folder, ...flags) => {
  const { code, stdout } = muster(["check", folder, "--format", "json", ...flags]);
  return { code, ...JSON.parse(stdout) };
};

Deno.test("a fresh init of each preset passes check --strict, and so does this repository's plugin", () => {
  for (const preset of ["team", "review", "minimal", "orchestrator"]) {
    const folder = path.join(folderWith(), "my kit");
    strictEqual(muster(["init", folder, "--preset", preset, "--deny", "Agent(my-kit:review:*)"]).code, 0);
    const { code, target } = checked(folder, "--strict");
    const platforms = ["linux", "macos", "windows"];
    deepStrictEqual([code, target], [0, { query: ">=2.1.85", from: "2.1.85", to: RELEASES.at(-1), platforms }]);
  }
  strictEqual(checked(path.join(ROOT, "plugin"), "--strict").code, 0);
  strictEqual(checked(ROOT, "--strict", "--ignore=team-kit").code, 0);
});

Deno.test("check prints a finding with its place and releases, and exits with 1", () => {
  const folder = folderWith({ [`tools/kit/${MANIFEST}`]: { name: "kit", keywords: "k" } });
  const { code, findings: [{ rule, severity, file, line, column, releases }] } = checked(
    folder,
    "--target",
    ">=2.1.85",
  );
  deepStrictEqual({ code, rule, severity, file, line, column, releases }, {
    code: 1,
    rule: "plugin-lost",
    severity: "error",
    file: `tools/kit/${MANIFEST}`,
    line: 3,
    column: 15,
    releases: [{ from: "2.1.85", to: "2.1.325" }],
  });
  strictEqual(checked(folder).code, 0);
});

Deno.test("a warning fails only with --strict", () => {
  const folder = folderWith(plugin({ "agents/README.md": "# Agents\n" }));
  deepStrictEqual([checked(folder).code, checked(folder, "--strict").code], [0, 1]);
});

Deno.test("each plugin of a tree is judged for the target that it states", () => {
  const manifest = (name, more) => ({ name, author: "text", ...more });
  const folder = folderWith({
    [`old/${MANIFEST}`]: manifest("old", { engines: { "claude-code": ">=2.1.300" } }),
    [`new/${MANIFEST}`]: manifest("new"),
  });
  deepStrictEqual(checked(folder).findings.map(({ file }) => file), [`old/${MANIFEST}`]);
});

Deno.test("wrong usage exits with 2, says why on stderr and prints no result", () => {
  const kit = folderWith(plugin({}));
  for (
    const [args, reason] of [
      [["check", folderWith({ "notes.md": "" })], /nothing to check.*plugin\.json.*marketplace\.json.*\.claude\//],
      [["check", "no such folder"], /there is no file or folder no such folder/],
      [["check", kit, "--target", "soon"], /cannot read the target "soon"/],
      [["check", kit, "--format", "xml"], /Allowed choices/],
      [["check", folderWith({ "muster.yaml": "format: 1\nnme: kit\n" })], /muster\.yaml.*2.*name/s],
      [["agents", kit, "--agents", '{"a":{}}'], /needs a "description"/],
      [["agents", kit, "--settings", "{,}"], /--settings is not JSON/],
      [["chek"], /Did you mean check/],
    ]
  ) {
    const { code, stdout, stderr } = muster(args);
    deepStrictEqual([code, stdout], [2, ""], args.join(" "));
    match(stderr, reason);
  }
});

Deno.test("a terminal escape in a name stays text", () => {
  const folder = folderWith(
    plugin({ "agents/a.md": markdown('name: "a\\e[2Jb"'), "agents/\x1b[2J.md": agent("b") + "---" }),
  );
  for (const command of ["check", "agents"]) {
    const { stdout } = muster([command, folder]);
    ok(stdout.includes("a\\u001b[2Jb") && !stdout.includes("\x1b"), stdout);
  }
});
