import { deepStrictEqual, match } from "node:assert";
import { agent, hook, markdown, plugin } from "../../../core/lint/rules/_examples.ts";
import { check } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const settings = (permissions) => ({ ".claude/settings.json": { permissions } });

/** A rule, files with its fault, and the advice that fits them. */
const ROWS = [
  [
    "hook-needs-run-bit",
    plugin({
      "hooks/hooks.json": { hooks: hook("Stop", '"${CLAUDE_PLUGIN_ROOT}/a.py"') },
      "a.py": { text: "#!/usr/bin/env -S uv run --script\nprint(1)\n", executable: false },
    }),
    /^start it through `uv run --script`,/,
  ],
  [
    "hooks-lost",
    { [MANIFEST]: { name: "kit", hooks: [{ event: "SessionStart", script: "a.py" }] } },
    /^write the event as the key, as in `\{"SessionStart"/,
  ],
  ["plugin-field-ignored", plugin({ "agents/a.md": agent("a", "permissionMode: acceptEdits") }), /allow its calls/],
  ["tool-unknown", { ".claude/agents/a.md": agent("a", "tools: Read, Ls") }, /^take it out/],
  ["setting-unknown", settings({ bash: { allow: ["ls"] } }), /^list rules such as `Bash`/],
  ["file-unreadable", { ".claude/agents/a.md": { link: "../gone.md" } }, /^point the link/],
  [
    "skill-not-loaded",
    plugin({ "skills/docs/tidy/SKILL.md": markdown("description: D") }),
    /or add `\.\/skills\/docs` to the plugin's `skills`$/,
  ],
];

for (const [rule, files, advice] of ROWS) {
  Deno.test(`the advice of ${rule} fits what was written`, () => {
    match(check(sourceOf(files), { target: "2.1.358" }).findings.find((each) => each.rule === rule).help, advice);
  });
}

Deno.test("a rule for icacls stands for one that names a mode of chmod", () => {
  const options = { rule: "permission-misses-powershell", platforms: ["windows"] };
  const amounts = [[], ["PowerShell(icacls *)"]].map((twins) =>
    found(settings({ deny: ["Bash(chmod 777 *)", ...twins] }), options).length
  );
  deepStrictEqual(amounts, [1, 0]);
});

Deno.test("the plugins that Claude Code fetched into a copy of ~/.claude are not checked", () => {
  const fetched = { [`plugins/cache/shop/kit/1.0.0/${MANIFEST}`]: { name: "a b" } };
  deepStrictEqual(found({ ...fetched, "settings.json": { enabledPlugins: {} } }), []);
  deepStrictEqual(found(fetched).length, 1);
});
