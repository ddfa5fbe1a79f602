import { deepStrictEqual } from "node:assert";
import process from "node:process";
import { runOnRelease } from "../../../generator/harness/run.ts";
import { ROOT } from "../../support/cli.ts";
import { NEWEST } from "./support.ts";

Deno.test("a hook sees only loopback, a throwaway home, and none of this machine's variables or files", async () => {
  process.env.MUSTER_TEST_MARK = "outside";
  const command = `cd /case/out; echo "$HOME:$MUSTER_TEST_MARK" > env; tail -n +3 /proc/net/dev | cut -d: -f1 > net; ` +
    `test -e '${ROOT}deno.json'; echo $? > repository; cat /proc/*/environ | grep -ac MUSTER_TEST_MARK > processes`;
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command }] }] };
  const { out } = await runOnRelease(NEWEST, { files: { "project/.claude/settings.json": { hooks } } });
  deepStrictEqual([out.env, out.net.trim(), out.repository, out.processes], ["/case/home:\n", "lo", "1\n", "0\n"]);
});

Deno.test("a session at a terminal gets its keys as written, and ends at the first step that does not match", async () => {
  const { screens, requests, hung } = await runOnRelease(NEWEST, {
    script: [{ when: "-x; y;", replies: ["answered"] }],
    terminal: [
      { wait: "for shortcuts", type: "-x; y;", key: "Enter" },
      { wait: "answered", type: "/exit", key: "Enter" },
      { wait: "never shown" },
      { wait: "" },
    ],
  });
  deepStrictEqual([screens.map(({ matched }) => matched), hung], [[true, true, false], true]);
  deepStrictEqual(requests.some(({ rule }) => rule !== null), true);
});
