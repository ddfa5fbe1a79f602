import { deepStrictEqual, match } from "node:assert";
import { folderWith, muster } from "../support/cli.ts";

const cwd = folderWith({ ".claude/settings.json": { permissions: { deny: ["Read(.env)", "Agent(model:opus)"] } } });
const empty = folderWith();
const can = (...args) => muster(["can", ...args, "-t", "2.1.358", "--home", empty, "--managed", empty], { cwd });

Deno.test("can gives spans as JSON, and exits with 0 for a denial", () => {
  const { code, stdout } = can("Read(api/.env)", "--format", "json");
  const [{ from, to, decision, rule, file }] = JSON.parse(stdout).spans;
  deepStrictEqual([code, from, to, decision, rule, file], [
    0,
    "2.1.358",
    "2.1.358",
    "deny",
    "Read(.env)",
    ".claude/settings.json",
  ]);
});

Deno.test("can passes on the mode and the parameters", () => {
  match(
    can("Agent(Plan)", "--parameter", "model=opus", "--permission-mode", "plan").stdout,
    /^deny on 2\.1\.358 in plan mode\n/,
  );
});

Deno.test("can exits with 2 for a text that is no call", () => {
  const { code, stderr } = can("git push");
  deepStrictEqual(code, 2);
  match(stderr, /such as `Bash\(git push\)`/);
});
