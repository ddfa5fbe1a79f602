import { deepStrictEqual, match, strictEqual } from "node:assert";
import { PLAIN } from "../../core/base/palette.ts";
import { faultsOf } from "../../core/queries/verify/hook_outcome.ts";
import { subjectIn } from "../../core/queries/verify/subject.ts";
import { MAIN } from "../../core/queries/verify/trial.ts";
import { verifyOn } from "../../core/queries/verify/verify.ts";
import { renderConclusion } from "../../core/render/verify_pretty.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { Entry } from "../../core/source/entry.ts";
import { parseTarget, RELEASES } from "../../mod.ts";
import { sourceOf } from "../support/findings.ts";

const NEWEST = RELEASES.at(-1);
const hook = (matcher = undefined) => [{ matcher, hooks: [{ type: "command", command: "true" }] }];

/** Verifies a plugin on a stand-in release, which starts with `init` and lets every call through. */
async function verified(files, { init = {}, out = {}, system = "", strict = false } = {}) {
  const source = sourceOf(Object.fromEntries(
    Object.entries({ ".claude-plugin/plugin.json": { name: "kit" }, ...files }).map((
      [at, body],
    ) => [`kit/${at}`, body]),
  ));
  let sessions = 0;
  const run = (_version, { script }) => {
    sessions++;
    const results = script.at(-1).replies.map(() => ({ error: false, text: "" }));
    const requests = [{ rule: MAIN, tools: ["Bash"], results, system, text: "" }];
    return Promise.resolve({ init: { agents: [], plugins: [{ name: "kit" }], ...init }, requests, out });
  };
  const result = await verifyOn(NEWEST, subjectIn(Entry.open(source, "/kit"), parseTarget(NEWEST)), run, { strict });
  const lines = result.verdicts.filter(({ topic }) => topic !== "ids").map(({ status, promise }) =>
    `${status}: ${promise}`
  );
  return { result, lines, sessions };
}

Deno.test("a skill, server, hook or style that a release lacks is broken, and one session tests them all", async () => {
  const { lines, sessions } = await verified({
    "commands/here.md": "Go.",
    "skills/gone/SKILL.md": "Go.",
    ".mcp.json": { $schema: "x", here: { command: "a" }, gone: { command: "b" } },
    "hooks/hooks.json": {
      hooks: { PreToolUse: [...hook("Bash"), ...hook("WebFetch")], Stop: hook(), PreCompact: hook() },
    },
    "output-styles/terse.md": "Be brief.",
  }, { init: { slash_commands: ["help", "kit:here", "kit:stray"], mcp_servers: [{ name: "plugin:kit:here" }] } });
  deepStrictEqual(lines.sort(), [
    "broken: the MCP server plugin:kit:gone is listed",
    "broken: the PreToolUse hook `true` for `Bash` runs",
    "broken: the Stop hook `true` runs",
    "broken: the output style kit:terse applies",
    "broken: the skill kit:gone loads",
    "held: kit has no other MCP server",
    "held: the MCP server plugin:kit:here is listed",
    "held: the command kit:here loads",
    "mispredicted: kit has no other skill or command",
    "untried: the PreCompact hook `true` runs",
    "untried: the PreToolUse hook `true` for `WebFetch` runs",
  ]);
  strictEqual(sessions, 2);
});

Deno.test("a file of hooks or servers that is not JSON fails", async () => {
  deepStrictEqual((await verified({ "hooks/hooks.json": "{,}" })).result.ok, false);
  deepStrictEqual((await verified({ ".mcp.json": "{,}" })).result.ok, false);
});

Deno.test("what could not be tested fails only a strict run, which says so", async () => {
  const files = { "hooks/hooks.json": { hooks: { PreCompact: hook() } } };
  strictEqual((await verified(files)).result.ok, true);
  const { result } = await verified(files, { strict: true });
  strictEqual(result.ok, false);
  match(renderConclusion([result], PLAIN), /help: with `--strict`/);
});

Deno.test("a hook's exit code and error output tell its own faults from what the sandbox lacks", () => {
  for (
    const [codes, errors, status] of [
      ["0\n0", "checking", undefined],
      ["0\n2", "a.sh: line 3: syntax error: unexpected end of file", "broken"],
      ["1", '  File "a.py", line 1\nSyntaxError: invalid syntax', "broken"],
      ["1", "Traceback (most recent call last):\nKeyError: 'tool'", "broken"],
      ["1", "Error: Cannot find module '/case/plugins/kit/a.js'", "broken"],
      ["2", "python3: can't open file '/case/plugins/kit/a.py'", "broken"],
      ["2", "a.sh: 2: set: Illegal option -o pipefail", "broken"],
      ["2", "", "broken"],
      ["126", "sh: 3: /case/plugins/kit/a.sh: Permission denied", "broken"],
      ["127", "sh: 3: /case/plugins/kit/a.sh: not found", "broken"],
      ["127", "/usr/bin/env: 'bash\\r': No such file or directory", "broken"],
      ["127", "/usr/bin/env: 'bun': No such file or directory", "untried"],
      ["127", "sh: 3: npx: not found", "untried"],
      ["0", "a.sh: line 2: jq: command not found", "untried"],
      ["1", "Traceback (most recent call last):\nModuleNotFoundError: No module named 'yaml'", "untried"],
      ["2", "Write a plan first.", "untried"],
      ["2", "Error: write a plan first.", "untried"],
      [undefined, "", "untried"],
    ]
  ) {
    const out = { "hook-0.codes": codes, "hook-0.errors": errors };
    strictEqual(Object.keys(faultsOf({ out }, {}, 0, releaseAt("2.1.358")))[0], status, `${codes}: ${errors}`);
  }
});
