import { deepStrictEqual, match, strictEqual } from "node:assert";
import { folderWith, muster } from "../support/cli.ts";

const cwd = folderWith({
  ".claude-plugin/plugin.json": { name: "kit" },
  "agents/review/security.md": "---\ndescription: D\ntools: Read, Write\ndisallowedTools: Write\n---\n",
});
const explain = (...args) => muster(["explain", ...args, "--home", cwd, "--managed", cwd], { cwd });

Deno.test("explain prints each value with its reason, and what differs on earlier releases", () => {
  const { code, stdout } = explain("kit:review:security", "--target", "2.1.77 - 2.1.78");
  strictEqual(code, 0);
  match(stdout, /^kit:review:security on 2\.1\.78\n[^]*not Write {2}\(in `disallowedTools`\)/);
  match(stdout, /\ntools\n {2}2\.1\.77 [^]*the release ignores its `disallowedTools`/);
});

Deno.test("explain gives spans as JSON", () => {
  const { id, spans } = JSON.parse(explain("security", "--target", "2.1.77 - 2.1.78", "--format", "json").stdout);
  strictEqual(id, "kit:review:security");
  deepStrictEqual(spans.map(({ agent }) => agent.foreground.tools.value), [["Read", "Write"], ["Read"]]);
});

Deno.test("explain exits with 2 and the nearest full id when the id misses", () => {
  const { code, stdout, stderr } = explain("securty");
  deepStrictEqual([code, stdout], [2, ""]);
  match(stderr, /did you mean `kit:review:security`/);
});
