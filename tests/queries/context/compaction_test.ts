import { deepStrictEqual, match } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { CONFIG_FILE } from "../../../core/guard/config.ts";
import { resolveContext } from "../../../core/queries/context/context.ts";
import { renderContext } from "../../../core/render/context_pretty.ts";
import { memorySource } from "../../../core/source/memory.ts";
import { parseTarget } from "../../../core/tables/releases/target.ts";
import { readCase } from "../../support/cases.ts";
import { ROOT } from "../../support/cli.ts";

const spec = readCase("terminal/compaction");
const texts = Object.entries(spec.files).filter(([, body]) => typeof body === "string");
const source = memorySource(Object.fromEntries(texts));

/** The marks of the case that `context` says are there after a compaction. */
function marksAfter({ files, parts, later }) {
  const lasts = ({ afterCompaction }) => ["stays", "reloaded", "capped"].includes(afterCompaction);
  const file = (end) => [...files, ...later].filter(({ file }) => file?.endsWith(end));
  const kind = (wanted) => parts.filter(({ kind }) => kind === wanted);
  const [root] = file("project/CLAUDE.md");
  const items = {
    [root.afterCompaction === "reloaded" ? "ROOT-NEW" : "ROOT-OLD"]: [root],
    "ALWAYS-RULE": file("always.md"),
    "LATE-FOLDER": file("late/CLAUDE.md"),
    "LATE-RULE": file("ts.md"),
    "SKILL-LISTED": kind("skills"),
    "SKILL-INVOKED": file("used/SKILL.md"),
    "SKILL-PRELOADED": kind("preloaded"),
    "AGENT-LISTED": kind("agents"),
    "AGENT-PROMPT": kind("prompt"),
  };
  return Object.keys(items).filter((mark) => items[mark].some(lasts));
}

Deno.test("context says what terminal/compaction recorded, in the main conversation and in a subagent", () => {
  const recorded = (marks) => marks.split(" ").filter((mark) => !mark.startsWith("HOOK"));
  for (const { to, value } of spec.seen) {
    const after = (subagent) => marksAfter(resolveContext(source, parseTarget(to), { cwd: "/project", subagent })[0]);
    deepStrictEqual(after(), recorded(value.after), to);
    // The record leaves out which recent files a subagent gets, and before some release it lists no skills at all.
    const comparable = (marks) => marks.filter((mark) => !/LATE|INVOKED/.test(mark));
    deepStrictEqual(comparable(after("a")), comparable(recorded(value.subagentAfter)), to);
  }
});

Deno.test("an older range that differs only in what a compaction drops says so", () => {
  const spans = resolveContext(source, parseTarget(">=2.1.303"), { cwd: "/project" });
  match(renderContext(spans, { cwd: "/project" }), /2\.1\.303: .*a compaction drops the skill descriptions/);
});

Deno.test("the guard's rules come back after a compaction only if its hook matches one", () => {
  const fate = (matcher) => {
    const hooks = [{ type: "command", command: "sh ${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh" }];
    const plugin = memorySource({
      "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
      "kit/hooks/hooks.json": JSON.stringify({ hooks: { SessionStart: [{ matcher, hooks }] } }),
      [`kit/hooks/${CONFIG_FILE}`]: fs.readFileSync(path.join(ROOT, "plugin/hooks", CONFIG_FILE), "utf8"),
      "kit/delegation.md": "Delegate.",
    });
    const [{ parts }] = resolveContext(plugin, parseTarget("latest"), { pluginDirs: ["/kit"] });
    return parts.find(({ kind }) => kind === "hooks").afterCompaction;
  };
  deepStrictEqual([undefined, "startup|compact", "startup"].map(fate), ["reloaded", "reloaded", "summarised"]);
});
