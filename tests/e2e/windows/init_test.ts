import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { join } from "node:path";
import { folderWith, muster } from "../../support/cli.ts";
import { onWindows } from "./support.ts";

const REPORT = Array.from({ length: 14 }, (_, n) => `Finding ${n}: src/größe${n}.ts drops 日本語 when count > ${n}.`);

const spawn = (role, prompt) => ({ tool: "Agent", input: { subagent_type: `kit:${role}`, description: "d", prompt } });

/** The setup of a session with a fresh plugin in a path with a space, applied to the project. */
function withFreshPlugin(...commands) {
  const cwd = folderWith({ "project/README.md": "" });
  for (const args of [["init", "my kit", "--name", "kit", "--yes"], ...commands, ["apply", "project", "my kit"]]) {
    strictEqual(muster(args, { cwd }).code, 0);
  }
  return {
    copy: { "my kit": join(cwd, "my kit"), project: join(cwd, "project") },
    args: ["--include-hook-events", "--plugin-dir", "Z:\\case\\my kit"],
    timeoutSec: 600,
  };
}

Deno.test("without Git Bash, a fresh plugin denies a forced push, guards relays and gives a shell", async () => {
  const { requests, events } = await onWindows({
    ...withFreshPlugin(["add", "hook", "SubagentStart", "my kit"]),
    mode: "bypassPermissions",
    env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" },
    prompt: "@go",
    script: [{ when: "@find;", replies: [REPORT.join("\n")] }, { when: "@digest;", replies: ["Fixed."] }, {
      when: "@go",
      replies: [
        { tool: "PowerShell", input: { command: "git push origin main --force" } },
        spawn("research:investigator", "@find; Look for faults."),
        spawn("build:implementer", `@paste; Fix these.\n${REPORT.join("\n")}`),
        spawn("build:implementer", `@digest; Fix the sizes under src/. The worst:\n${REPORT[0]}`),
      ],
    }],
  });
  const main = requests.findLast(({ rule }) => rule === "@go");
  const [push, , paste, digest] = main.results;
  match(push.text, /git push origin main --force has been denied/);
  ok(paste.error);
  match(paste.text, /report/);
  match(digest.text, /Fixed\./);
  match(main.text, /kit:build:implementer: /);
  const shells = (role) => requests.find(({ rule }) => rule === role).tools.filter((name) => /Bash|Shell/.test(name));
  deepStrictEqual([shells("@digest;"), shells("@find;")], [["PowerShell"], []]);
  const hooks = events.filter(({ subtype }) => subtype === "hook_response");
  ok(hooks.some(({ hook_event }) => hook_event === "SubagentStart"));
  deepStrictEqual(hooks.filter(({ exit_code, stderr }) => exit_code !== 0 || stderr !== ""), []);
});

Deno.test("without Git Bash, the doctor command tests the guard", async () => {
  const { requests, events } = await onWindows({ ...withFreshPlugin(), prompt: "/kit:doctor" });
  match(requests.at(-1)?.text ?? JSON.stringify(events), /ok +runtime +The guard runs on node[^]*ok +self-test/);
});
