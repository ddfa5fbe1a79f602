import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import path from "node:path";
import { RELEASES } from "../../../core/tables/releases/list.ts";
import { folderWith, muster } from "../../support/cli.ts";
import { onWindows } from "./support.ts";

function verify(dir) {
  const flags = ["--platform=windows", `--release=${RELEASES.at(-1)}`, "--format=json"];
  const { code, stdout, stderr } = muster(["verify", dir, ...flags]);
  ok(stdout, stderr);
  const [{ platform, verdicts }] = JSON.parse(stdout).releases;
  strictEqual(platform, "windows");
  const others = verdicts.filter(({ status }) => status !== "held");
  return { code, verdicts, others: others.map(({ status, observed }) => `${status}: ${observed}`) };
}

Deno.test("the stand-in answers a command in PowerShell's place, and the rules still decide", async () => {
  const calls = ["New-Item Z:/case/out/made", "npm publish"].map((command) => ({
    tool: "PowerShell",
    input: { command },
  }));
  const { out, requests } = await onWindows({
    standInPowerShell: true,
    mode: "bypassPermissions",
    files: { "project/.claude/settings.json": { permissions: { deny: ["PowerShell(npm publish)"] } } },
    script: [{ when: "hello", replies: [calls] }],
  });
  const [made, published] = requests.at(-1).results;
  deepStrictEqual([out, made], [{}, { error: false, text: "MUSTER_RAN" }]);
  match(published.text, /has been denied/);
});

Deno.test("verify on Windows fails each hook that cannot start, and an agent that lists only Bash", () => {
  const root = "${CLAUDE_PLUGIN_ROOT}";
  const hooks = [
    { command: `node "${root}/fine.mjs"` },
    { command: "node", args: [`${root}/fine.mjs`] },
    { command: `sh "${root}/plain.sh"` },
    { command: "sh", args: [`${root}/plain.sh`] },
    { command: `& "${root}/plain.sh"` },
    { command: `"${root}/plain.sh"` },
    { command: "no-such-linter" },
  ].map((hook) => ({ type: "command", ...hook }));
  const { code, others } = verify(folderWith({
    ".claude-plugin/plugin.json": { name: "kit" },
    "agents/builder.md": "---\nname: builder\ndescription: Builds.\ntools: Read, Bash\n---\nBuild.",
    "fine.mjs": "",
    "plain.sh": "#!/bin/sh\ntrue\n",
    "hooks/hooks.json": { hooks: { PostToolUse: [{ matcher: "Write", hooks }] } },
  }));
  const expected = [
    /^broken: it has no shell/,
    /^broken: it needs `sh`/,
    /^broken: it needs `sh`/,
    /^broken: Windows cannot start `.*plain\.sh`/,
    /^broken: PowerShell prints a command/,
    /^untried: it needs what the sandbox lacks: .*no-such-linter/,
  ];
  deepStrictEqual([code, others.length], [1, expected.length], others.join("\n"));
  expected.forEach((pattern, index) => match(others[index], pattern));
});

Deno.test("verify on Windows fails a deny rule that covers Bash alone, and passes one with a twin", () => {
  const deny = ["Bash(npm publish *)", "Bash(git push *)", "PowerShell(git push *)", "Read(~/.ssh/**)", "Edit(gen/**)"];
  const dir = folderWith({
    "muster.yaml": JSON.stringify({ format: 1, name: "kit", target: ">=2.1.240", deny, guard: { enabled: false } }),
    "muster.test.yaml": JSON.stringify({
      format: 1,
      tests: [{
        name: "shell",
        deny: ["PowerShell(git push origin main)", "Read(~/.ssh/id)"],
        ask: ["PowerShell(npm publish)"],
        allow: ["PowerShell(echo hello)"],
      }],
    }),
  });
  strictEqual(muster(["sync", dir]).code, 0);
  const { code, others } = verify(dir);
  deepStrictEqual([code, others], [1, ["broken: `npm publish x` was allowed in PowerShell"]]);
});

Deno.test("verify on Windows passes a fresh plugin, and tests every kind of promise", () => {
  const dir = path.join(folderWith(), "my kit", "kit");
  strictEqual(muster(["init", dir, "--yes"]).code, 0);
  const { code, verdicts, others } = verify(dir);
  deepStrictEqual([code, others], [0, []]);
  deepStrictEqual(
    [...new Set(verdicts.map(({ topic }) => topic))],
    ["ids", "tools", "model", "skills", "hooks", "deny", "tests", "depth", "guard"],
  );
});
