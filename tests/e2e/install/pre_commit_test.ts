import { equal, match } from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { scaffold } from "../../../mod.ts";
import { folderWith } from "../../support/cli.ts";
import { coldCaches, commitAll, FAILING_TEST, freshClone, run, succeed, which } from "./support.ts";

Deno.test("The pre-commit hooks pass a sound plugin and stop a broken one, with empty caches and no Deno", () => {
  const repo = freshClone();
  const rev = succeed("git", ["rev-parse", "HEAD"], { cwd: repo }).trim();
  // Otherwise pre-commit may download a Node of its own.
  const hooks = ["muster-check", "muster-test", "muster-sync"].map((id) => ({ id, language_version: "system" }));
  const config = { repos: [{ repo, rev, hooks }] };
  const cwd = commitAll(folderWith({ ...scaffold({ name: "kit" }).files, ".pre-commit-config.yaml": config }));
  const options = { cwd, env: { ...coldCaches(), PRE_COMMIT_HOME: folderWith() } };
  const args = ["run", "--all-files"];
  match(
    succeed(which("pre-commit"), args, options),
    /muster check\.+Passed\nmuster test\.+Passed\nmuster sync --check\.+Passed/,
  );

  fs.writeFileSync(path.join(cwd, "muster.test.yaml"), FAILING_TEST);
  match(run(which("pre-commit"), args, options).stdout, /muster test\.+Failed[^]*should be denied/);

  fs.writeFileSync(path.join(cwd, ".claude-plugin/plugin.json"), '{ "name": "kit", "author": "Platform team" }');
  const { code, stdout } = run(which("pre-commit"), args, options);
  equal(code, 1);
  match(stdout, /muster check\.+Failed[^]*plugin-lost[^]*muster sync --check\.+Failed/);
});
